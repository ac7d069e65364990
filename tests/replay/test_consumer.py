"""examples/feed_consumer, on the real feed and on one that misbehaves. These tests play Blokus."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import grpc
import pytest
from teban.gateway.v1 import feed_pb2 as feed

ROOT = Path(__file__).parents[2]
ADDRESS = os.environ["TEBAN_ADDRESS"]


def run_readme(folder):
    (commands,) = re.findall(r"```sh\n(.*?)```", (folder / "README.md").read_text(), re.DOTALL)
    # The folder and the packages are already there.
    commands = commands.split("requirements.txt\n")[1].replace("localhost:7700", ADDRESS)
    subprocess.run(["bash", "-euc", commands], cwd=folder, check=True, timeout=60)


@pytest.fixture
def folder(tmp_path, teban, monkeypatch):
    """A copy of the example, in which its README's commands have been run."""
    folder = tmp_path / "examples/feed_consumer"
    folder.mkdir(parents=True)
    for name in ["consumer.py", "README.md"]:
        shutil.copy(ROOT / "examples/feed_consumer" / name, folder)
    run_readme(folder)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("TEBAN_TOKEN", teban("token", "reader", "--scope=feed")["token"])
    return folder


def command(database, address):
    return [sys.executable, "consumer.py", database, "--address", address]


def consume(database, address=ADDRESS):
    return subprocess.run(
        command(database, address), capture_output=True, text=True, check=False, timeout=60
    )


def sql(statement, database="matches.db"):
    with closing(sqlite3.connect(database)) as db, db:
        return db.execute(statement).fetchall()


def row(match_id):
    return sql(f"SELECT game, moves, outcome FROM matches WHERE match_id = '{match_id}'")


@contextmanager
def serving(read_feed):
    """A feed whose pages are given as (cursor, events)."""

    def pages(request, context):
        for cursor, events in read_feed(request.cursor, context):
            yield feed.ReadFeedResponse(cursor=cursor, events=events)

    method = grpc.unary_stream_rpc_method_handler(
        pages, feed.ReadFeedRequest.FromString, feed.ReadFeedResponse.SerializeToString
    )
    service = grpc.method_handlers_generic_handler(
        "teban.gateway.v1.FeedService", {"ReadFeed": method}
    )
    server = grpc.server(ThreadPoolExecutor(1), [service])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        yield f"127.0.0.1:{port}"
    finally:
        server.stop(0)


CREATED = {"match_id": "m", "format": 1, "match_created": {}}
MOVED = {"match_id": "m", "format": 1, "action_accepted": {}}


def test_a_later_run_adds_only_what_is_new(folder, play, teban):
    first = play("blokus", "e10", "--variant=duo")
    run_readme(folder)
    assert row(first) == [("blokus", 1, None)]

    teban("match", "act", first, "j5")
    Path("short.blksgf").write_text("(;GM[Blokus Duo];B[e10])")
    second = teban("match", "import", str(folder / "short.blksgf"))["matches"][0]["match_id"]
    run_readme(folder)
    assert row(first) == [("blokus", 2, None)]
    assert row(second) == [("blokus", 1, "UNFINISHED")]


def test_follow_stores_live_events(folder, play):
    with subprocess.Popen([*command("matches.db", ADDRESS), "--follow"]) as follower:
        try:
            # The second match begins after the follower has caught up.
            for _ in range(2):
                match_id = play("blokus", "e10 j5", "--variant=duo")
                deadline = time.monotonic() + 60
                while row(match_id) != [("blokus", 2, None)]:
                    assert follower.poll() is None and time.monotonic() < deadline
                    time.sleep(0.02)
        finally:
            follower.kill()


def test_a_refused_cursor_stops_it_with_the_reason(folder):
    sql("UPDATE progress SET cursor = 'damaged'")
    stopped = consume("matches.db")
    assert stopped.returncode == 1
    assert "(INVALID_CURSOR)" in stopped.stderr and "resuming" not in stopped.stderr


def test_a_broken_stream_resumes_from_the_last_page(folder):
    def read_feed(cursor, context):
        if cursor == "":
            yield "2", [CREATED, MOVED]
            context.abort(grpc.StatusCode.UNAVAILABLE, "cut")
        yield "3", [MOVED]

    with serving(read_feed) as address:
        assert consume("mock.db", address).returncode == 0
    assert sql("SELECT moves, cursor FROM matches, progress", "mock.db") == [(2, "3")]


def test_a_newer_format_stops_it_and_none_of_that_page_is_stored(folder):
    pages = [("1", [CREATED]), ("3", [MOVED, MOVED | {"format": 3}])]
    with serving(lambda *_: pages) as address:
        stopped = consume("mock.db", address)
    assert stopped.returncode == 1 and "has format 3" in stopped.stderr
    assert sql("SELECT moves, cursor FROM matches, progress", "mock.db") == [(0, "1")]


def test_takebacks_and_seat_changes_are_followed(folder):
    ann, bo, invited = (
        {"player_id": "ann"},
        {"player_id": "bo"},
        {"player_id": "cy", "invited": True},
    )
    kinds = [
        {"match_created": {"seats": [ann, {}, invited]}},
        {"seat_taken": {"seats": [ann, bo, invited]}},
        {"seat_left": {"seats": [{}, bo, invited]}},
        {"action_accepted": {}},
        {"seat_withdrew": {}},
        *[{"action_accepted": {}}] * 3,
        {"taken_back": {"steps_kept": 3}},
    ]
    events = [{"match_id": "m", "format": 1} | kind for kind in kinds]
    with serving(lambda *_: [("9", events)]) as address:
        assert consume("mock.db", address).returncode == 0
    assert sql("SELECT moves FROM matches", "mock.db") == [(2,)]
    seats = sql("SELECT player_id FROM seats ORDER BY seat", "mock.db")
    assert seats == [(None,), ("bo",), (None,)]
