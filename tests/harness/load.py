"""Players who never retry a call, and watchers who resume from their cursors."""

import itertools
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import grpc
from processes import MOVES, token
from teban.game.v1.game_pb2 import Action
from teban.gateway.v1 import match_pb2 as api
from teban.gateway.v1.match_pb2_grpc import MatchServiceStub
from teban.gateway.v1.simulation_pb2 import RunPlayoutsRequest, Subject
from teban.gateway.v1.simulation_pb2_grpc import SimulationServiceStub
from teban.log.v1.event_pb2 import Event, Seat


class Load:
    def __init__(self, target: str) -> None:
        channel = grpc.insecure_channel(target, [("grpc.enable_retries", 0)])
        self.matches = MatchServiceStub(channel)
        self.simulation = SimulationServiceStub(channel)
        self.stop = threading.Event()
        self.latencies: list[float] = []
        self.watched: list[Event] = []
        self.resumes: list[str] = []

    def play(self, table: int) -> None:
        """Plays and watches one match after another. Any failure is raised.

        Table 0 pauses before its last move until the end, so one watch meets every restart.
        """
        with ThreadPoolExecutor(1) as watcher:
            for number in itertools.count():
                if self.stop.is_set():
                    return
                player = f"host-{table}-{number}"
                auth = (("authorization", f"Bearer {token(player, 'host')}"),)
                seats = [Seat(player_id=f"{player}-{seat}") for seat in (0, 1)]
                create = api.CreateMatchRequest(game="shogi", seats=seats)
                match = self.matches.CreateMatch(create, metadata=auth, timeout=60).match
                watch = watcher.submit(self.watch, match.match_id, auth)
                stored = [event for move in MOVES[:-1] for event in self.act(match, move, auth)]
                if table == 0:
                    self.stop.wait()
                stored += self.act(match, MOVES[-1], auth)
                first, *rest = seen = watch.result()
                assert first.HasField("match_created") and rest == stored
                self.watched.extend(seen)
                playouts = RunPlayoutsRequest(subject=Subject(game="shogi"), playouts=1)
                self.simulation.RunPlayouts(playouts, metadata=auth, timeout=60)

    def act(self, match: api.Match, move: str, auth: tuple[tuple[str, str]]) -> list[Event]:
        request = api.SubmitActionRequest(
            match_id=match.match_id, request_id=str(uuid.uuid4()), action=Action(text=move)
        )
        began = time.monotonic()
        response = self.matches.SubmitAction(request, metadata=auth, timeout=60)
        self.latencies.append(time.monotonic() - began)
        return list(response.events)

    def watch(self, match_id: str, auth: tuple[tuple[str, str]]) -> list[Event]:
        events: list[Event] = []
        request = api.WatchMatchRequest(match_id=match_id)
        for _ in range(20):
            try:
                for page in self.matches.WatchMatch(request, metadata=auth, timeout=180):
                    events += page.events
                    request.cursor = page.cursor or request.cursor
                return events
            except grpc.RpcError as error:
                if error.code() != grpc.StatusCode.UNAVAILABLE:
                    raise
                self.resumes.append(match_id)
        raise AssertionError("a watch broke 20 times")
