"""Plays random Blokus against a bot. The server may restart at any moment."""

import os
import random
import time
import uuid
from collections.abc import Callable
from typing import TypeVar

import grpc
from teban.game.v1.game_pb2 import Action
from teban.gateway.v1 import match_pb2 as pb
from teban.gateway.v1.match_pb2_grpc import MatchServiceStub
from teban.gateway.v1.player_pb2 import CreateGuestRequest
from teban.gateway.v1.player_pb2_grpc import PlayerServiceStub
from teban.log.v1.event_pb2 import Seat

T = TypeVar("T")
Code = grpc.StatusCode
TRANSIENT = {Code.UNAVAILABLE, Code.DEADLINE_EXCEEDED, Code.RESOURCE_EXHAUSTED}
# A connection that breaks in mid-call may show as any of these.
TRANSIENT |= {Code.CANCELLED, Code.INTERNAL, Code.UNKNOWN}


def retrying(call: Callable[[], T]) -> T:
    for _ in range(60):
        try:
            return call()
        except grpc.RpcError as error:
            if error.code() not in TRANSIENT:
                raise
        time.sleep(0.5 + random.random())
    return call()


class Player:
    def __init__(self, channel: grpc.Channel) -> None:
        players, self.matches = PlayerServiceStub(channel), MatchServiceStub(channel)
        guest = retrying(lambda: players.CreateGuest(CreateGuestRequest(), timeout=10)).guest
        self.token = (("authorization", f"Bearer {guest.token}"),)
        seats = [Seat(player_id=guest.player_id), Seat(bot_level=1)]
        # The id is made once, so a repeat gets the first answer and makes no second match.
        new = pb.CreateMatchRequest(
            request_id=str(uuid.uuid4()), game="blokus", variant="duo", seats=seats
        )
        created = retrying(lambda: self.matches.CreateMatch(new, timeout=10, metadata=self.token))
        self.match_id, self.cursor = created.match.match_id, ""

    def follow(self) -> None:
        watch = pb.WatchMatchRequest(match_id=self.match_id, cursor=self.cursor)
        for page in self.matches.WatchMatch(watch, metadata=self.token):
            for event in page.events:
                print(event.version, event.WhichOneof("kind"), flush=True)
            if page.events and 0 in page.events[-1].seats_to_move:
                self.move()
            # A broken stream resumes after the last page that was dealt with.
            self.cursor = page.cursor

    def move(self) -> None:
        request = pb.ListLegalActionsRequest(match_id=self.match_id, seat=0)
        legal = retrying(
            lambda: self.matches.ListLegalActions(request, timeout=10, metadata=self.token)
        )
        if legal.actions:
            move = pb.SubmitActionRequest(
                match_id=self.match_id,
                request_id=str(uuid.uuid4()),
                expected_version=legal.version,
                action=Action(text=random.choice(legal.actions).text),
            )
            retrying(lambda: self.matches.SubmitAction(move, timeout=10, metadata=self.token))


if __name__ == "__main__":
    address = os.environ.get("TEBAN_URL", "localhost:7700").removeprefix("http://")
    retrying(Player(grpc.insecure_channel(address)).follow)
