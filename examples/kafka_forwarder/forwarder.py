"""Delivers teban's feed to a Kafka topic, at least once, and in order for each match."""

import argparse
import os
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import teban
from confluent_kafka import KafkaError, KafkaException, Producer
from google.protobuf.json_format import MessageToJson
from google.protobuf.message import Message
from teban.gateway.v1.feed_pb2 import ReadFeedResponse
from teban.log.v1.event_pb2 import MatchesRemoved, Notice, PlayerErased

MAX_BACKOFF_SECS = 30
PRODUCER_SETTINGS = {
    # The producer retries for ever, with back-off, and no record overtakes one that failed.
    "message.timeout.ms": "0",
    "enable.idempotence": "true",
    "enable.gapless.guarantee": "true",
    # Only one page is ever queued.
    "queue.buffering.max.messages": "0",
    # The same key goes to the same partition as with Java's clients.
    "partitioner": "murmur2_random",
}


class Record(NamedTuple):
    position: int
    key: str
    type: str
    value: Message


def split(notice: Notice) -> Iterator[tuple[str, Notice]]:
    """Gives each match its own part of a notice, which then follows that match's events."""
    part = partial(Notice, position=notice.position, time=notice.time)
    erased = partial(PlayerErased, pseudonym=notice.player_erased.pseudonym)
    for match_id in notice.matches_removed.match_ids:
        yield match_id, part(matches_removed=MatchesRemoved(match_ids=[match_id]))
    for mention in notice.player_erased.mentions:
        yield mention.match_id, part(player_erased=erased(mentions=[mention]))
    if notice.player_erased.done:
        yield notice.player_erased.pseudonym, part(player_erased=erased(done=True))


def records(page: ReadFeedResponse) -> Iterator[Record]:
    for position, event in zip(page.positions, page.events, strict=True):
        yield Record(position, event.match_id, "event", event)
    for result in page.kept_results:
        yield Record(result.position, result.match_id, "kept_result", result)
    for notice in page.notices:
        for key, part in split(notice):
            yield Record(notice.position, key, "notice", part)


def deliver(producer: Producer, topic: str, page: ReadFeedResponse) -> None:
    """Returns once Kafka has acknowledged the whole page."""

    def require_delivered(error: KafkaError | None, _: object) -> None:
        if error:
            raise KafkaException(error)

    for record in sorted(records(page), key=lambda record: record.position):
        producer.produce(
            topic,
            MessageToJson(record.value, preserving_proto_field_name=True, indent=None).encode(),
            record.key,
            headers={"type": record.type, "position": str(record.position)},
            on_delivery=require_delivered,
        )
    while pending := producer.flush(10):
        print(f"waiting for Kafka to take {pending} records", file=sys.stderr)


def check(page: ReadFeedResponse) -> None:
    # Going on would move the checkpoint past events that were never delivered.
    if page.left_out:
        sys.exit(
            f"{page.left_out} events are too new for this forwarder; "
            "upgrade its teban package, and run it again"
        )
    if page.missing:
        print(f"warning: {page.missing} events are missing from the log", file=sys.stderr)


def save(checkpoint: Path, cursor: str) -> None:
    draft = checkpoint.with_name(f"{checkpoint.name}.draft")
    with draft.open("w") as file:
        print(cursor, file=file, flush=True)
        os.fsync(file.fileno())
    draft.replace(checkpoint)


def forward(client: teban.Client, producer: Producer, args: argparse.Namespace) -> None:
    backoff = 1
    while True:
        cursor = args.checkpoint.read_text().strip() if args.checkpoint.exists() else ""
        try:
            for page in client.read_feed(
                cursor=cursor, from_now=args.from_now, follow=not args.once
            ):
                check(page)
                deliver(producer, args.topic, page)
                save(args.checkpoint, page.cursor)
                backoff = 1
            return
        except teban.Error as error:
            # The client resumes a broken stream for a while. This outlasts a longer outage.
            if args.once or not error.is_transient:
                raise
            print(f"trying again in {backoff} s: {error}", file=sys.stderr)
        time.sleep(backoff)
        backoff = min(2 * backoff, MAX_BACKOFF_SECS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("topic", help="the Kafka topic")
    add("--checkpoint", type=Path, required=True, help="the file that keeps the feed's cursor")
    add("--address", default="localhost:7700", help="the gateway's HOST:PORT")
    add("--brokers", default="localhost:9092", help="Kafka's bootstrap servers")
    add("-X", action="append", default=[], metavar="NAME=VALUE", help="a setting of librdkafka")
    add("--from-now", action="store_true", help="with no checkpoint, skip the log so far")
    add("--once", action="store_true", help="stop at the end of the log")
    args = parser.parse_args()
    token = os.environ.get("TEBAN_TOKEN", "").strip()
    if not token:
        parser.error("set TEBAN_TOKEN to a token with the scope `feed`")
    given = {name: value for name, _, value in (setting.partition("=") for setting in args.X)}
    try:
        producer = Producer({"bootstrap.servers": args.brokers, **PRODUCER_SETTINGS, **given})
        with teban.Client(args.address, token) as client:
            forward(client, producer, args)
    except (teban.Error, KafkaException, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
