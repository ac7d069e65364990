"""The example's games with leaks that a test can plant, and with dice that it can load."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pyspiel
import rules

TICKETS = (1 << 32) - 1
# The outcomes of the next draws, and those that have been used, by ticket.
script, outcomes = deque(), {}


class LeakyTable(rules.Table):
    leaks = ()

    def rule(self, step):
        ruling = super().rule(step)
        if "text" in self.leaks:
            ruling.public_text = f"{step.action.text} {self.moves[-1:]}"
        if "notes" in self.leaks:
            ruling.notes.add(seats=range(len(self.seats))).detail["last"] = str(self.moves[-1:])
        return ruling

    def refusal(self, step):
        if (refusal := super().refusal(step)) and "refusal" in self.leaks:
            refusal.message += f" after {self.moves}"
        return refusal


class LeakyRules(rules.Rules):
    table = LeakyTable

    def View(self, request, context):
        view = super().View(request, context)
        if "view" in self.table.leaks:
            view.position.text = view.standing.position
        if "scores" in self.table.leaks and view.HasField("standing"):
            table = self.table(request.point)
            view.standing.scores[:] = [hash(tuple(table.moves)) % 1000] * len(table.seats)
        return view


class LoadedTable(LeakyTable):
    """Each draw also asks for a ticket, which stands for the script's next outcome from then on."""

    def bounds(self):
        return [*bounds, TICKETS] if (bounds := super().bounds()) else []

    def apply(self, step):
        if not step.HasField("chance"):
            return super().apply(step)
        ticket, first = step.chance.values[-1], self.state.chance_outcomes()[0][0]
        if script and ticket not in outcomes:
            outcomes[ticket] = script.popleft()
        outcome = outcomes.get(ticket, first)
        name = self.state.action_to_string(pyspiel.PlayerId.CHANCE, outcome)
        self.advance(outcome)
        return name

    def refusal(self, step):
        """Its words are as careless as the contract allows."""
        if step.action.text == "crash":
            raise ValueError(f"for nobody: {self.state}")
        if refusal := super().refusal(step):
            refusal.message += f"; for the seat only: {self.seen_by(step.seat)!r}"
        return refusal


class LoadedRules(LeakyRules):
    table = LoadedTable

    def __init__(self, ids):
        super().__init__(ids)
        for game in self.listing.games:
            # Twins must stay alike after the end too.
            game.variants[0].traits.reveal_at_end = False
            game.record_formats.append("txt")

    def WriteRecord(self, request, context):
        return rules.pb.WriteRecordResponse(content=request.line.SerializeToString())

    def ReadRecords(self, request, context):
        return rules.pb.ReadRecordsResponse(violation={"reason": "UNKNOWN_FORMAT"})


@contextmanager
def serving(service):
    """Gives the service's address."""
    server = grpc.server(ThreadPoolExecutor(4))
    rules.service.add_RulesServiceServicer_to_server(service, server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    yield f"127.0.0.1:{port}"
    server.stop(0)
