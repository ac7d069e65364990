"""examples/kafka_forwarder, between a real teban and librdkafka's mock cluster."""

# ruff: noqa: F811

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from confluent_kafka import KafkaError
from google.protobuf.json_format import MessageToDict
from mock_kafka import TOPIC, MockKafka
from own_server import server, wait_for  # noqa: F401
from teban.gateway.v1.feed_pb2 import ReadFeedResponse

EXAMPLE = Path(__file__).parents[2] / "examples/kafka_forwarder"


@pytest.fixture
def kafka():
    with MockKafka() as kafka:
        yield kafka


class Forwarder:
    def __init__(self, server, kafka, folder):
        self.checkpoint, self.log = folder / "cursor", folder / "log"
        self.env = os.environ | {"TEBAN_TOKEN": server.feed_token}
        self.command = [sys.executable, EXAMPLE / "forwarder.py", TOPIC, "--from-now"]
        self.command += ["--checkpoint", self.checkpoint]
        self.command += ["--address", server.address, "--brokers", kafka.brokers]

    def once(self):
        command = [*self.command, "--once"]
        return subprocess.run(
            command, env=self.env, capture_output=True, text=True, check=False, timeout=60
        )

    @contextmanager
    def running(self):
        """It follows the feed until SIGKILL."""
        with (
            self.log.open("w") as log,
            subprocess.Popen(self.command, env=self.env, stderr=log) as process,
        ):
            try:
                yield
                assert process.poll() is None, self.log.read_text()
            finally:
                process.kill()


@pytest.fixture
def forwarder(server, kafka, tmp_path):
    """One whose checkpoint is at the end of a log that is not empty."""
    server.play("too", "early")
    forwarder = Forwarder(server, kafka, tmp_path)
    assert forwarder.once().returncode == 0
    return forwarder


def by_key(records):
    """Each key's values, without the repeats, which are dropped as the README says."""
    values, last = defaultdict(list), defaultdict(int)
    for record in records:
        key, position = record.key().decode(), int(dict(record.headers())["position"])
        if position > last[key]:
            values[key].append(json.loads(record.value()))
            last[key] = position
    return values


def events_after(server, cursor):
    events = defaultdict(list)
    for page in server.host.with_token(server.feed_token).read_feed(cursor=cursor):
        for event in page.events:
            events[event.match_id].append(MessageToDict(event, preserving_proto_field_name=True))
    return events


def test_a_kill_in_mid_page_loses_nothing_and_keeps_each_matchs_order(server, kafka, forwarder):
    cursor = forwarder.checkpoint.read_text().strip()
    # With this many, each broker is all but certain to get some.
    matches = [server.play("ann", "bo") for _ in range(40)]
    kafka.call("broker_set_down", 3)
    with forwarder.running():
        wait_for(lambda: kafka.read([1, 2]))
    assert forwarder.checkpoint.read_text().strip() == cursor

    sent = len(kafka.read([1, 2]))
    with forwarder.running():
        wait_for(lambda: len(kafka.read([1, 2])) > sent)
        kafka.fail_next_writes(KafkaError.NOT_ENOUGH_REPLICAS, KafkaError.REQUEST_TIMED_OUT)
        kafka.call("broker_set_up", 3)
        matches.append(server.play("ann", "bo"))
        expected = events_after(server, cursor)
        assert list(expected) == matches
        wait_for(lambda: by_key(kafka.read()) == expected)
    assert len(kafka.read()) > sum(map(len, expected.values())), "nothing was sent again"


def test_a_notice_follows_the_events_of_each_match_that_it_names(server, kafka, forwarder):
    kept, old = server.play("cy", "forget-me"), server.play("cy", "di", labels={"age": "old"})
    assert forwarder.once().returncode == 0
    unread = server.play("cy", "di", labels={"age": "old"}, rated=True)
    server.expire("age=old")
    pseudonym = server.erase("forget-me")
    assert forwarder.once().returncode == 0

    records = kafka.read()
    values = by_key(records)
    assert sum(map(len, values.values())) == len(records), "something was sent again"
    assert values.keys() == {kept, old, unread, pseudonym}
    (mention,) = values[kept][-1]["player_erased"]["mentions"]
    assert (mention["match_id"], mention["seats"]) == (kept, [1])
    assert "match_ended" in values[old][-2]
    assert values[old][-1]["matches_removed"] == {"match_ids": [old]}
    assert values[unread][0]["player_ids"] == ["cy", "di"]
    types = [
        dict(record.headers())["type"] for record in records if record.key() == unread.encode()
    ]
    assert types == [b"kept_result", b"notice"]
    assert values[pseudonym][0]["player_erased"] == {"pseudonym": pseudonym, "done": True}


def test_a_record_that_kafka_refuses_stops_it_before_the_checkpoint_moves(server, kafka, forwarder):
    cursor = forwarder.checkpoint.read_text()
    server.play("ann", "bo")
    kafka.fail_next_writes(KafkaError.TOPIC_AUTHORIZATION_FAILED)
    stopped = forwarder.once()
    assert stopped.returncode == 1 and "Traceback" not in stopped.stderr
    assert "authorization failed" in stopped.stderr
    assert forwarder.checkpoint.read_text() == cursor


def test_lost_events_are_a_warning_and_too_new_ones_stop_it_before_the_checkpoint_moves(
    tmp_path, capsys
):
    pages = [ReadFeedResponse(cursor="a", missing=2), ReadFeedResponse(cursor="b", left_out=3)]
    client = SimpleNamespace(read_feed=lambda **_: pages)
    producer = SimpleNamespace(flush=lambda _: 0)
    args = SimpleNamespace(checkpoint=tmp_path / "cursor", topic=TOPIC, from_now=False, once=True)
    with pytest.raises(SystemExit, match="3 events are too new"):
        runpy.run_path(EXAMPLE / "forwarder.py")["forward"](client, producer, args)
    assert "2 events are missing" in capsys.readouterr().err
    assert args.checkpoint.read_text() == "a\n"


def test_it_waits_for_teban_with_back_off(server, kafka, forwarder):
    match_id = server.play("ann", "bo")
    server.stop()
    with forwarder.running():
        try:
            wait_for(lambda: "trying again in 2 s" in forwarder.log.read_text())
        finally:
            server.start(server.address)
        wait_for(lambda: match_id in by_key(kafka.read()))


def test_the_readmes_commands_deliver_the_whole_log(server, kafka, tmp_path):
    server.play("ann", "bo")
    (commands,) = re.findall(r"```sh\n(.*?)```", (EXAMPLE / "README.md").read_text(), re.DOTALL)
    # The packages are already there.
    commands = commands.split("requirements.txt\n")[1].replace("localhost:7700", server.address)
    commands = commands.replace("localhost:9092", kafka.brokers)
    shutil.copy(EXAMPLE / "forwarder.py", tmp_path)
    env = os.environ | {"TEBAN_DATA_DIR": str(server.here[1])}
    subprocess.run(["bash", "-euc", commands], cwd=tmp_path, env=env, check=True, timeout=60)
    values = by_key(kafka.read())
    for match_id, events in events_after(server, "").items():
        assert values[match_id][: len(events)] == events
