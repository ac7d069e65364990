"""The example's games with leaks that a test can plant, and with dice that it can load."""

import dataclasses
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import rules
import teban
from teban.engine.rules import Catalog
from teban.engine.server import handlers
from teban.engine.service import Service
from teban.rules.v1 import rules_pb2 as pb

TICKETS = (1 << 32) - 1
# The outcomes of the next draws, and those that have been used, by ticket.
script, outcomes = deque(), {}


class Leaky(rules.Spiel):
    leaks = ()

    def apply(self, seat, action):
        if "text" in self.leaks:
            self.announce(action)
        super().apply(seat, action)

    def play(self, move, text):
        super().play(move, text)
        if "text" in self.leaks:
            self.announce(str(move))
        if "notes" in self.leaks:
            self.tell(range(len(self.seats)), {"last": move})

    def refusal(self, seat, action):
        leak = f" after {self.moves}" if "refusal" in self.leaks else ""
        return teban.Refusal("ILLEGAL_ACTION", f"that is not a legal action{leak}")

    def view(self, seat):
        view = super().view(seat)
        if "view" in self.leaks:
            view = dataclasses.replace(view, text=self.position())
        if "scores" in self.leaks:
            scores = [hash(tuple(self.moves)) % 1000] * len(self.seats)
            view = dataclasses.replace(view, scores=scores)
        return view


class Loaded(Leaky):
    # Twins must stay alike after the end too.
    reveal_at_end = False

    def draw(self):
        """It draws a ticket, which stands for the script's next outcome from then on."""
        ticket = self.roll(TICKETS)
        if script and ticket not in outcomes:
            outcomes[ticket] = script.popleft()
        return outcomes.get(ticket, self.state.chance_outcomes()[0][0])

    def refusal(self, seat, action):
        """Its words are as careless as the contract allows."""
        if action == "crash":
            raise ValueError(f"for nobody: {self.state}")
        message = (
            f"{super().refusal(seat, action).message}; for the seat only: {self.seen_by(seat)!r}"
        )
        return teban.Refusal("ILLEGAL_ACTION", message)


def variation(base, game_id):
    return type(game_id, (base, rules.game_class(game_id)), {})


class WithRecords(Service):
    """A record holds the whole line, so an export that got through would leak it."""

    def WriteRecord(self, request, context):
        return pb.WriteRecordResponse(content=request.line.SerializeToString())

    def ReadRecords(self, request, context):
        return pb.ReadRecordsResponse(violation={"reason": "UNKNOWN_FORMAT"})


@contextmanager
def loaded_service(ids):
    """Gives the service's address."""
    service = WithRecords(Catalog(variation(Loaded, game_id) for game_id in ids))
    for game in service.listing.games:
        game.record_formats.append("txt")
    server = grpc.server(ThreadPoolExecutor(4), [handlers(service)])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    yield f"127.0.0.1:{port}"
    server.stop(0)
