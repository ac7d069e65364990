"""examples/feed_consumer, across an erasure and an expiry."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from own_server import server  # noqa: F401

CONSUMER = Path(__file__).parents[2] / "examples/feed_consumer/consumer.py"


def consume(server, database):  # noqa: F811
    """Runs the consumer, and gives the players of each match that it has."""
    command = [sys.executable, CONSUMER, database, "--address", server.address]
    env = os.environ | {"TEBAN_TOKEN": server.feed_token}
    subprocess.run(command, env=env, check=True, timeout=60)
    with closing(sqlite3.connect(database)) as db:
        players = {match_id: [] for (match_id,) in db.execute("SELECT match_id FROM matches")}
        for match_id, player in db.execute("SELECT match_id, player_id FROM seats ORDER BY seat"):
            players[match_id].append(player)
    return players


def test_it_erases_and_removes_what_the_log_does(server, tmp_path):  # noqa: F811
    database = tmp_path / "matches.db"
    kept = server.play("bo", "forget-me")
    old = server.play("forget-me", "bo", labels={"age": "old"}, rated=True)
    assert consume(server, database) == {kept: ["bo", "forget-me"], old: ["forget-me", "bo"]}

    unread = server.play("forget-me", "cy")
    server.play("bo", "cy", labels={"age": "old"}, rated=True)
    server.expire("age=old")
    pseudonym = server.erase("forget-me")
    later = server.play("cy", "bo")

    expected = {kept: ["bo", pseudonym], unread: [pseudonym, "cy"], later: ["cy", "bo"]}
    assert consume(server, database) == expected
    assert b"forget-me" not in database.read_bytes()
    assert consume(server, tmp_path / "fresh.db") == expected


def test_whoever_takes_an_erased_players_seat_keeps_their_own_id(server, tmp_path):  # noqa: F811
    database = tmp_path / "matches.db"
    table = server.host.create_match(game="shogi", seats=[{}, {}]).match.match_id
    server.host.join_match(match_id=table, player_id="forget-me-too")
    assert consume(server, database)[table] == ["forget-me-too", None]
    server.erase("forget-me-too")
    server.host.join_match(match_id=table, player_id="cy")
    assert consume(server, database)[table] == ["cy", None]
