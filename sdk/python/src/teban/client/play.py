"""Plays the caller's seats in one match, to its end."""

import asyncio
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from teban.client.connection import Connection
from teban.client.errors import Error, no_answer
from teban.client.subscription import MatchWatch
from teban.client.transport import AsyncTransport
from teban.game.v1.game_pb2 import Action
from teban.gateway.v1 import match_pb2 as api
from teban.gateway.v1.player_pb2 import GetPlayersRequest
from teban.log.v1.event_pb2 import MATCH_STATUS_ACTIVE, Event, Seat

# Another event came first. The watch brings it, and the turn is then looked at again.
OVERTAKEN = ("TURN_ENDED", "NOT_YOUR_TURN", "GAME_OVER", "ALREADY_WITHDRAWN")
OVERTAKEN_BY_STATUS = ("MATCH_PAUSED", "MATCH_NOT_STARTED")


@dataclass(frozen=True)
class Turn:
    """A seat that is to move, its legal actions, and the match as that seat sees it."""

    seat: int
    legal: list[str]
    match: api.Match


class Player:
    def __init__(
        self,
        connection: Connection,
        match_id: str,
        choose: Callable[[Turn], Any],
        on_event: Callable[[Event], Any] | None,
    ) -> None:
        self.connection, self.match_id = connection, match_id
        self.choose, self.on_event = choose, on_event
        self.watch = MatchWatch(connection, api.WatchMatchRequest(match_id=match_id))
        self.seats: list[Seat] = []
        self.last = Event()
        # A read that began while an async `choose` was thinking.
        self.reading: asyncio.Future[Any] | None = None

    async def play(self) -> api.Match:
        call, player_id = self.connection.call, self.connection.token.player_id
        player_id = player_id or (await call(GetPlayersRequest())).players[0].player_id
        answered = self.last
        try:
            while not self.last.HasField("match_ended"):
                if self.last is answered or self.watch.items:
                    await self.read_event()
                    continue
                answered = self.last
                for seat in answered.seats_to_move if is_active(answered) else ():
                    if self.seats[seat].player_id == player_id and not self.seats[seat].bot_level:
                        await self.take_turn(seat)
        finally:
            self.watch.finish()
            if self.reading:
                self.reading.cancel()
        match: api.Match = (await call(api.GetMatchRequest(match_id=self.match_id))).match
        return match

    async def read_event(self) -> None:
        reading, self.reading = self.reading, None
        transport = self.connection.transport
        if not (event := await (reading or self.watch.receive())):
            raise no_answer(transport.url, "the watch ended before the match did")
        self.last, kind = event, event.WhichOneof("kind")
        if kind in ("match_created", "seat_taken", "seat_left", "bot_changed"):
            self.seats = getattr(event, kind).seats
        if self.on_event:
            await transport.resolve(self.on_event(event))

    async def take_turn(self, seat: int) -> None:
        call, match_id, transport = self.connection.call, self.match_id, self.connection.transport
        try:
            match = (await call(api.GetMatchRequest(match_id=match_id, seat=seat))).match
            is_due = is_active(match) and seat in match.seats_to_move
            if not is_due or match.seats[seat].bot_level:
                return
            legal = await call(api.ListLegalActionsRequest(match_id=match_id, seat=seat))
            if not legal.actions:
                return
            turn = Turn(seat, [action.text for action in legal.actions], match)
            choice = self.choose(turn)
            if isinstance(transport, AsyncTransport) and inspect.isawaitable(choice):
                choice = asyncio.ensure_future(choice)
                if not await self.watch_until(choice, turn):
                    return
            action = Action(text=await transport.resolve(choice))
            await call(
                api.SubmitActionRequest(
                    match_id=match_id, seat=seat, action=action, turn_version=match.version
                )
            )
        except Error as error:
            if error.reason not in OVERTAKEN + OVERTAKEN_BY_STATUS:
                raise

    async def watch_until(self, choice: "asyncio.Future[Any]", turn: Turn) -> bool:
        """Reads events until the choice is made. It is cancelled if the turn ends first."""
        try:
            while not self.has_ended(turn):
                self.reading = self.reading or asyncio.ensure_future(self.watch.receive())
                await asyncio.wait([choice, self.reading], return_when=asyncio.FIRST_COMPLETED)
                if choice.done():
                    return True
                await self.read_event()
            return False
        finally:
            choice.cancel()

    def has_ended(self, turn: Turn) -> bool:
        event, seat = self.last, turn.seat
        if event.version <= turn.match.version:
            return False
        has_acted = event.HasField("action_accepted") and event.action_accepted.seat == seat
        return has_acted or seat not in event.seats_to_move or self.seats[seat].bot_level > 0


def is_active(subject: Event | api.Match) -> bool:
    return subject.status == MATCH_STATUS_ACTIVE
