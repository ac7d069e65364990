"""Plays random Blokus against a bot. The server may restart at any moment."""

import os
import random
import sys

import teban


def choose(turn: teban.Turn) -> str:
    return random.choice(turn.legal)


def show(event: teban.Event) -> None:
    print(event.version, event.WhichOneof("kind"), flush=True)


try:
    with teban.Client.guest(os.environ.get("TEBAN_URL", "localhost:7700")) as client:
        seats = [teban.Seat(player_id=client.player_id), teban.Seat(bot_level=1)]
        match = client.create_match(game="blokus", variant="duo", seats=seats).match
        client.play(match.match_id, choose, on_event=show)
except teban.Error as error:
    sys.exit(str(error))
