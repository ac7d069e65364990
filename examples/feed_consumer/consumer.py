"""Keeps a SQLite table of matches up to date from teban's feed."""

import argparse
import os
import sqlite3
import sys
import time
from collections import deque
from collections.abc import Iterable

import teban
from teban.gateway.v1.feed_pb2 import ReadFeedResponse
from teban.log.v1.event_pb2 import Event, Notice, Seat

# The feed stops with an error at any event of a newer format.
NEWEST_FORMAT = 2
RETRY_WINDOW_SECS = 30
SCHEMA = """
-- Without this, an erased id could stay in the file's free space.
PRAGMA secure_delete = ON;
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


def apply_notice(db: sqlite3.Connection, notice: Notice) -> None:
    for match_id in notice.matches_removed.match_ids:
        db.execute("DELETE FROM matches WHERE match_id = ?", (match_id,))
        db.execute("DELETE FROM seats WHERE match_id = ?", (match_id,))
    # A notice never has the old id, only the seats that had it.
    for mention in notice.player_erased.mentions:
        db.executemany(
            "UPDATE seats SET player_id = ? WHERE match_id = ? AND seat = ? AND player_id NOTNULL",
            [(notice.player_erased.pseudonym, mention.match_id, seat) for seat in mention.seats],
        )


def store(db: sqlite3.Connection, cursor: str, page: ReadFeedResponse) -> None:
    """One transaction holds a page and its cursor, so a crash neither loses nor doubles it."""
    with db:
        moved = db.execute("UPDATE progress SET cursor = ? WHERE cursor = ?", (page.cursor, cursor))
        if moved.rowcount == 0:
            sys.exit("another consumer is writing to this database")
        # The order matters, since another player may take a seat after a notice has named it.
        notices = deque(page.notices)
        for index, event in enumerate(page.events):
            while notices and notices[0].position < page.positions[index]:
                apply_notice(db, notices.popleft())
            apply(db, event)
        for notice in notices:
            apply_notice(db, notice)


def consume(db: sqlite3.Connection, client: teban.Client, follow: bool) -> None:
    (cursor,) = db.execute("SELECT cursor FROM progress").fetchone()
    last_page = time.monotonic()
    while True:
        try:
            for page in client.read_feed(cursor=cursor, follow=follow, max_format=NEWEST_FORMAT):
                store(db, cursor, page)
                cursor, last_page = page.cursor, time.monotonic()
            return
        except teban.Error as error:
            # The client resumes a broken stream. This also waits for a server that is not up yet.
            may_wait = follow or time.monotonic() - last_page < RETRY_WINDOW_SECS
            if not (error.is_transient and may_wait):
                raise
            print(f"resuming after: {error}", file=sys.stderr)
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
        with teban.Client(args.address, token, retry_window=RETRY_WINDOW_SECS) as client:
            consume(db, client, args.follow)
    except teban.Error as error:
        sys.exit(str(error))
    except sqlite3.Error as error:
        sys.exit(f"{args.database}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
