"""Plays the caller's seats in one match, to its end."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from teban.client.connection import Connection
from teban.client.errors import Error, no_answer
from teban.client.subscription import MatchWatch
from teban.game.v1.game_pb2 import Action
from teban.gateway.v1 import match_pb2 as api
from teban.gateway.v1.player_pb2 import GetPlayersRequest
from teban.log.v1.event_pb2 import MATCH_STATUS_ACTIVE, Event, MatchEnded, Seat

# Another event came first. The watch brings it, and the turn is then looked at again.
OVERTAKEN = ("TURN_ENDED", "NOT_YOUR_TURN", "GAME_OVER", "ALREADY_WITHDRAWN")
OVERTAKEN_BY_STATUS = ("MATCH_PAUSED", "MATCH_NOT_STARTED")


@dataclass(frozen=True)
class Turn:
    """A seat that is to move, its legal actions, and the match as that seat sees it."""

    seat: int
    legal: list[str]
    match: api.Match


async def play(
    connection: Connection,
    match_id: str,
    choose: Callable[[Turn], Any],
    on_event: Callable[[Event], Any] | None,
) -> MatchEnded:
    player_id = connection.token.player_id
    player_id = player_id or (await connection.call(GetPlayersRequest())).players[0].player_id
    watch = MatchWatch(connection, api.WatchMatchRequest(match_id=match_id))
    seats: list[Seat] = []
    try:
        while event := await watch.receive():
            if on_event:
                await connection.transport.resolve(on_event(event))
            kind = event.WhichOneof("kind")
            if kind == "match_ended":
                ended: MatchEnded = event.match_ended
                return ended
            if kind in ("match_created", "seat_taken", "seat_left", "bot_changed"):
                seats = getattr(event, kind).seats
            if event.status == MATCH_STATUS_ACTIVE and not watch.items:
                for seat in event.seats_to_move:
                    if seats[seat].player_id == player_id and not seats[seat].bot_level:
                        await take_turn(connection, match_id, seat, choose)
    finally:
        watch.finish()
    raise no_answer(connection.transport.url, "the watch ended before the match did")


async def take_turn(
    connection: Connection, match_id: str, seat: int, choose: Callable[[Turn], Any]
) -> None:
    try:
        match = (await connection.call(api.GetMatchRequest(match_id=match_id, seat=seat))).match
        is_due = match.status == MATCH_STATUS_ACTIVE and seat in match.seats_to_move
        if not is_due or match.seats[seat].bot_level:
            return
        legal = await connection.call(api.ListLegalActionsRequest(match_id=match_id, seat=seat))
        if not legal.actions:
            return
        turn = Turn(seat, [action.text for action in legal.actions], match)
        action = Action(text=await connection.transport.resolve(choose(turn)))
        await connection.call(
            api.SubmitActionRequest(
                match_id=match_id, seat=seat, action=action, turn_version=match.version
            )
        )
    except Error as error:
        if error.reason not in OVERTAKEN + OVERTAKEN_BY_STATUS:
            raise
