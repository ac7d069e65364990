"""Keeps a SQLite table of matches up to date from teban's feed."""

import argparse
import os
import sqlite3
import sys
import time
from collections.abc import Iterable

import grpc
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_status import rpc_status
from teban.gateway.v1.feed_pb2 import ReadFeedRequest, ReadFeedResponse
from teban.gateway.v1.feed_pb2_grpc import FeedServiceStub
from teban.log.v1.event_pb2 import Event, Seat

NEWEST_FORMAT = 2
RETRY_WINDOW_SECS = 30
CHANNEL_OPTIONS = [
    ("grpc.max_receive_message_length", 8 << 20),
    ("grpc.max_reconnect_backoff_ms", 2_000),
    # Pings turn a connection that has silently died into an error.
    ("grpc.keepalive_time_ms", 20_000),
    ("grpc.http2.max_pings_without_data", 0),
]
SCHEMA = """
CREATE TABLE IF NOT EXISTS matches (
    match_id TEXT PRIMARY KEY, game TEXT NOT NULL, steps INTEGER NOT NULL, moves INTEGER NOT NULL,
    outcome TEXT);
CREATE TABLE IF NOT EXISTS seats (
    match_id TEXT NOT NULL, seat INTEGER NOT NULL, player_id TEXT, PRIMARY KEY (match_id, seat));
CREATE TABLE IF NOT EXISTS progress (cursor TEXT NOT NULL);
INSERT INTO progress SELECT '' WHERE NOT EXISTS (SELECT * FROM progress);
"""


def set_seats(db: sqlite3.Connection, match_id: str, seats: Iterable[Seat]) -> None:
    for number, seat in enumerate(seats):
        holder = seat.player_id if seat.player_id and not seat.invited else None
        db.execute("REPLACE INTO seats VALUES (?, ?, ?)", (match_id, number, holder))


def apply(db: sqlite3.Connection, event: Event) -> None:
    match_id = event.match_id
    if event.format > NEWEST_FORMAT:
        sys.exit(
            f"match {match_id}, version {event.version}: the event has format {event.format}, "
            f"and this consumer reads up to {NEWEST_FORMAT}"
        )
    match event.WhichOneof("kind"):
        case "match_created":
            db.execute("INSERT INTO matches VALUES (?, ?, 0, 0, NULL)", (match_id, event.game))
            set_seats(db, match_id, event.match_created.seats)
        case "seat_taken":
            set_seats(db, match_id, event.seat_taken.seats)
        case "bot_changed":
            set_seats(db, match_id, event.bot_changed.seats)
        case "seat_left":
            set_seats(db, match_id, event.seat_left.seats)
        case "action_accepted":
            change = "UPDATE matches SET steps = steps + 1, moves = moves + 1 WHERE match_id = ?"
            db.execute(change, (match_id,))
        case "seat_withdrew" | "position_set" | "chance_drawn":
            db.execute("UPDATE matches SET steps = steps + 1 WHERE match_id = ?", (match_id,))
        case "taken_back":
            # Of all steps, only moves are ever taken back.
            db.execute(
                "UPDATE matches SET moves = moves - steps + :kept, steps = :kept"
                " WHERE match_id = :id",
                {"kept": event.taken_back.steps_kept, "id": match_id},
            )
        case "match_ended":
            outcome = event.match_ended.outcome.reason
            db.execute("UPDATE matches SET outcome = ? WHERE match_id = ?", (outcome, match_id))


def store(db: sqlite3.Connection, cursor: str, page: ReadFeedResponse) -> None:
    """One transaction holds a page and its cursor, so a crash neither loses nor doubles it."""
    with db:
        moved = db.execute("UPDATE progress SET cursor = ? WHERE cursor = ?", (page.cursor, cursor))
        if moved.rowcount == 0:
            sys.exit("another consumer is writing to this database")
        for event in page.events:
            apply(db, event)


def reason_of(error: grpc.RpcError) -> str:
    """teban's name for a refusal. A broken connection has none."""
    status = rpc_status.from_call(error) if isinstance(error, grpc.Call) else None
    info = ErrorInfo()
    return info.reason if status and any(detail.Unpack(info) for detail in status.details) else ""


def consume(db: sqlite3.Connection, channel: grpc.Channel, token: str, follow: bool) -> None:
    feed = FeedServiceStub(channel)
    metadata = (("authorization", f"Bearer {token}"),)
    (cursor,) = db.execute("SELECT cursor FROM progress").fetchone()
    last_page = time.monotonic()
    while True:
        request = ReadFeedRequest(cursor=cursor, follow=follow, max_format=NEWEST_FORMAT)
        try:
            for page in feed.ReadFeed(request, metadata=metadata):
                store(db, cursor, page)
                cursor, last_page = page.cursor, time.monotonic()
            if not follow:
                return
        except grpc.RpcError as error:
            reason = reason_of(error)
            problem = f"{error.details()} ({reason or error.code().name})"
            is_refusal = reason and error.code() != grpc.StatusCode.UNAVAILABLE
            if is_refusal or (not follow and time.monotonic() - last_page > RETRY_WINDOW_SECS):
                sys.exit(problem)
            print(f"resuming after: {problem}", file=sys.stderr)
        time.sleep(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", help="the SQLite file, which is created if need be")
    parser.add_argument("--address", default="localhost:7700", help="the gateway's HOST:PORT")
    parser.add_argument("--follow", action="store_true", help="go on with live events")
    args = parser.parse_args()
    token = os.environ.get("TEBAN_TOKEN", "").strip()
    if not token:
        parser.error("set TEBAN_TOKEN to a token with the scope `feed`")
    try:
        db = sqlite3.connect(args.database)
        db.executescript(SCHEMA)
        with grpc.insecure_channel(args.address, CHANNEL_OPTIONS) as channel:
            consume(db, channel, token, args.follow)
    except sqlite3.Error as error:
        sys.exit(f"{args.database}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
