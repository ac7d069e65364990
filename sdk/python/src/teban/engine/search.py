"""Open-loop information-set Monte Carlo tree search, which knows no game."""

import math
import time
from collections.abc import Callable
from random import Random

from teban.engine.plain import in_order
from teban.engine.standing import result_of
from teban.engine.table import Move, Table

MAX_PLAYOUT_STEPS = 400
EXPLORATION = 0.7
# The part of a finished playout's reward that comes from the score.
SCORE_WEIGHT = 0.1


class Node:
    """One seat's action after some others, whatever was drawn on the way."""

    __slots__ = ("available", "children", "lead", "lead_weight", "visits", "wins")

    def __init__(self) -> None:
        self.children: dict[tuple[int, str], Node] = {}
        self.visits, self.available = 0, 1
        self.wins = self.lead = self.lead_weight = 0.0


class Search:
    def __init__(self, seat: int, legal: list[str], random: Random, deadline: float) -> None:
        self.seat, self.legal, self.random, self.deadline = seat, legal, random, deadline
        self.root = Node()
        # A game's scale of scores is not known, so leads count within the range seen so far.
        self.lowest, self.highest = math.inf, -math.inf

    def best(self, new_table: Callable[[], Table], simulations: int) -> str:
        for _ in range(simulations):
            if time.monotonic() >= self.deadline:
                break
            self.simulate(new_table())
        tried = self.root.children
        if not tried:
            return self.random.choice(self.legal)
        return max(tried, key=lambda key: (tried[key].visits, self.mean(tried[key])))[1]

    def simulate(self, table: Table) -> None:
        node, path, is_new = self.root, list[tuple[int, Node]](), False
        while not is_new and not (path and table.is_over()):
            seat, legal = self.mover(table) if path else (self.seat, self.legal)
            untried = [action for action in legal if (seat, action) not in node.children]
            action = self.select(node, seat, legal, untried)
            is_new, node = bool(untried), node.children.setdefault((seat, action), Node())
            path.append((seat, node))
            table.carry_out(Move("action", seat, action))
        for _ in range(MAX_PLAYOUT_STEPS):
            if table.is_over() or time.monotonic() >= self.deadline:
                break
            seat, legal = self.mover(table)
            table.carry_out(Move("action", seat, self.random.choice(legal)))
        self.back_up(table, path)

    def mover(self, table: Table) -> tuple[int, list[str]]:
        to_move = table.turn()
        seat = self.seat if self.seat in to_move else to_move[0]
        if not (legal := in_order(table.rules.legal(table.game, seat))):
            raise ValueError(f"seat {seat} is to move, with no legal action")
        return seat, legal

    def select(self, node: Node, seat: int, legal: list[str], untried: list[str]) -> str:
        best, best_value = "", -math.inf
        for action in legal:
            if child := node.children.get((seat, action)):
                child.available += 1
                doubt = math.sqrt(math.log(child.available) / child.visits)
                if (value := self.mean(child) + EXPLORATION * doubt) > best_value:
                    best, best_value = action, value
        return self.random.choice(untried) if untried else best

    def mean(self, node: Node) -> float:
        span = self.highest - self.lowest
        by_score = (
            (node.lead - node.lead_weight * self.lowest) / span if span else node.lead_weight / 2
        )
        return (node.wins + by_score) / node.visits

    def back_up(self, table: Table, path: list[tuple[int, Node]]) -> None:
        outcome, scores = result_of(table)
        seats = table.setup.seats
        weight = SCORE_WEIGHT if outcome and (len(seats) > 1 or not scores) else 1.0
        # In a draw, all the seats share the win. A lone seat has nobody to share with.
        winners = (outcome.winners or (seats if len(seats) > 1 else ())) if outcome else ()
        leads = {seat: lead_of(seat, scores) for seat, _ in path}
        self.lowest = min(self.lowest, *leads.values())
        self.highest = max(self.highest, *leads.values())
        for seat, node in path:
            node.visits += 1
            node.wins += (1 - weight) / len(winners) if seat in winners else 0
            node.lead += weight * leads[seat]
            node.lead_weight += weight


def lead_of(seat: int, scores: list[float]) -> float:
    return scores[seat] - max(scores[:seat] + scores[seat + 1 :], default=0) if scores else 0
