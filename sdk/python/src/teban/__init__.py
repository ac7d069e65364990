"""A client for teban, the referee for turn-based games, and a way to write games for it.

`Client` and `AsyncClient` call a gateway. A subclass of `Game` is a game: `serve` offers it to a
gateway, and `Playtest` and `check` test it. The API's messages are in generated modules, such as
`teban.gateway.v1.match_pb2`.
"""

from teban.board import Color, button, card, cell, die, disc, grid, label, row
from teban.client.clients import AsyncClient, Client
from teban.client.clock import Clock, TimeLeft
from teban.client.errors import Error
from teban.client.play import Turn
from teban.client.streams import AsyncStream, Stream
from teban.engine.check import CheckFailed, check
from teban.engine.game import Game
from teban.engine.playtest import Playtest
from teban.engine.program import serve
from teban.engine.server import Server
from teban.engine.values import Knowledge, Option, Outcome, Refusal, Variant, View
from teban.game.v1.game_pb2 import Action, Item, Section
from teban.log.v1.clock_pb2 import TimeControl
from teban.log.v1.event_pb2 import Event, Seat

__all__ = [
    "Action", "AsyncClient", "AsyncStream", "CheckFailed", "Client", "Clock", "Color", "Error",
    "Event", "Game", "Item", "Knowledge", "Option", "Outcome", "Playtest", "Refusal", "Seat",
    "Section", "Server", "Stream", "TimeControl", "TimeLeft", "Turn", "Variant", "View", "button",
    "card", "cell", "check", "die", "disc", "grid", "label", "row", "serve",
]  # fmt: skip
