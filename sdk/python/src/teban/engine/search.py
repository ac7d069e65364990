"""Open-loop information-set Monte Carlo tree search, which knows no game. See docs/search.md."""

import math
import time
from collections.abc import Callable
from random import Random

from teban.engine.standing import result_of
from teban.engine.table import Move, Table
from teban.engine.values import Outcome

# A longer simulation is judged by the scores.
MAX_STEPS = 400
EXPLORATION = 0.7
# The part of a finished simulation's reward that comes from the scores.
SCORE_SHARE = 0.2


class Node:
    """One seat's action after some others, whatever was drawn on the way."""

    __slots__ = ("available", "children", "reward", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, str], Node] = {}
        self.visits, self.available, self.reward = 0, 1, 0.0

    def mean(self) -> float:
        return self.reward / self.visits


class Search:
    def __init__(self, seat: int, legal: list[str], random: Random, deadline: float) -> None:
        self.seat, self.legal, self.random, self.deadline = seat, legal, random, deadline
        self.root = Node()
        # A lone seat's reward has no known scale, so rewards count within the range seen so far.
        self.lowest, self.highest = math.inf, -math.inf

    def best(self, new_table: Callable[[], Table], simulations: int) -> str:
        for _ in range(simulations):
            if time.monotonic() >= self.deadline:
                break
            self.simulate(new_table())
        tried = {key[1]: node for key, node in self.root.children.items() if key[0] == self.seat}
        if not tried:
            return self.random.choice(self.legal)
        return max(tried, key=lambda action: (tried[action].visits, tried[action].mean()))

    def simulate(self, table: Table) -> None:
        """Seats that move at once all choose at one node, so none answers a hidden choice."""
        path, waiting = list[tuple[int, Node]](), list[int]()
        # The node of the present turn, and that of the next. Each is None beyond the tree.
        parent: Node | None = None
        below: Node | None = self.root
        for step in range(MAX_STEPS):
            if step and (table.is_over() or time.monotonic() >= self.deadline):
                break
            to_move = table.turn()
            seat, legal = self.mover(table, to_move) if step else (self.seat, self.legal)
            if is_first := seat not in waiting:
                parent, waiting = below, to_move
            waiting = [other for other in waiting if other != seat and other in to_move]
            if parent:
                action = self.select(parent, seat, legal)
                child = parent.children.setdefault((seat, action), Node())
                path.append((seat, child))
                if is_first:
                    below = child if child.visits else None
            else:
                action = self.random.choice(legal)
            table.carry_out(Move("action", seat, action))
        self.back_up(table, path)

    def mover(self, table: Table, to_move: list[int]) -> tuple[int, list[str]]:
        seat = self.seat if self.seat in to_move else to_move[0]
        if not (legal := table.actions(seat)):
            raise ValueError(f"seat {seat} is to move, with no legal action")
        return seat, legal

    def select(self, node: Node, seat: int, legal: list[str]) -> str:
        best, best_value, untried = "", -math.inf, []
        for action in legal:
            if child := node.children.get((seat, action)):
                child.available += 1
                if (value := self.upper_bound(child)) > best_value:
                    best, best_value = action, value
            else:
                untried.append(action)
        return self.random.choice(untried) if untried else best

    def upper_bound(self, node: Node) -> float:
        span = self.highest - self.lowest
        mean = (node.mean() - self.lowest) / span if span else 0
        return mean + EXPLORATION * math.sqrt(math.log(node.available) / node.visits)

    def back_up(self, table: Table, path: list[tuple[int, Node]]) -> None:
        outcome, scores = result_of(table)
        rewards = {seat: reward(outcome, scores, seat) for seat in {seat for seat, _ in path}}
        self.lowest = min(self.lowest, *rewards.values())
        self.highest = max(self.highest, *rewards.values())
        for seat, node in path:
            node.visits += 1
            node.reward += rewards[seat]


def reward(outcome: Outcome | None, scores: list[float], seat: int) -> float:
    if len(scores) == 1:
        return scores[0]
    winners = outcome.winners if outcome else ()
    share = (seat in winners) / len(winners) if winners else 1 / max(len(scores), 2)
    if len(set(scores)) < 2:
        return share
    lead = (scores[seat] - min(scores)) / (max(scores) - min(scores))
    return share + SCORE_SHARE * (lead - share) if outcome else lead
