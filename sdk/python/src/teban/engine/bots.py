"""Chooses a bot's action from what its seat knows."""

import json
from functools import cached_property
from random import Random

from teban.engine.game import Game
from teban.engine.judge import require_seat
from teban.engine.plain import from_struct
from teban.engine.rules import LEVELS, Setup
from teban.engine.search import Search
from teban.engine.states import States
from teban.engine.table import Table
from teban.engine.values import Knowledge, Refusal
from teban.engine.views import view_of
from teban.rules.v1.rules_pb2 import ChooseActionRequest


class Bot:
    """A bot at its turn. In a variant with secrets it holds no table, so it cannot cheat."""

    def __init__(self, table: Table, request: ChooseActionRequest) -> None:
        self.setup: Setup = table.setup
        self.seat, self.level, self.random = request.seat, request.level, Random(request.seed)
        self.withdrawn = tuple(sorted({*table.withdrawn, *request.withdrawn_seats}))
        for seat in self.seat, *self.withdrawn:
            require_seat(self.setup, seat)
        if not 1 <= self.level <= len(LEVELS):
            raise Refusal("INVALID_BOT_LEVEL", f"a bot's level is from 1 to {len(LEVELS)}")
        self.table, self.view = None if self.setup.has_secrets else table, request.view
        if self.table is None:
            self.legal = list(request.legal_actions)
        elif table.is_over():
            raise Refusal("GAME_OVER", "the game is over")
        elif self.seat in table.to_move():
            self.legal = table.legal(self.seat)
        else:
            raise Refusal("NOT_YOUR_TURN", "the bot's seat is not to move")

    @classmethod
    def asked(cls, states: States, request: ChooseActionRequest) -> "Bot":
        return cls(states.table_at(request.point), request)

    def must_think(self) -> bool:
        rules = self.setup.rules
        can_think = self.table is not None or rules.defines("sample") or rules.defines("policy")
        return can_think and len(self.legal) > 1

    def guess(self) -> str:
        return self.random.choice(self.legal) if self.legal else ""

    def choose(self, deadline: float) -> str:
        if not self.must_think():
            return self.guess()
        rules = self.setup.rules
        action = (
            rules.game.policy(self.knowledge(), self.level) if rules.defines("policy") else None
        )
        if action is not None:
            if action not in self.legal:
                raise ValueError(f"`policy` chose {action!r}, which is not legal")
            return action
        if self.table is None and not rules.defines("sample"):
            return self.guess()
        search = Search(self.seat, self.legal, self.random, deadline)
        return search.best(self.new_table, LEVELS[self.level - 1])

    def new_table(self) -> Table:
        table = Table(self.setup, self.random)
        table.has_started, table.withdrawn = True, self.withdrawn
        if self.table:
            table.game = table.copy_of(self.table.game)
            return table
        game = table.rules.sample(self.knowledge())
        if not isinstance(game, Game):
            raise TypeError("`sample` must return a game; begin with `cls.blank(known)`")
        table.game = table.adopt(game, getattr(game, "_turn", self.seat))
        return table

    @cached_property
    def detail_text(self) -> str:
        view = view_of(self.table, self.seat)[0] if self.table else self.view
        return json.dumps(from_struct(view.detail))

    def knowledge(self) -> Knowledge:
        """A new one each time, since a sample may keep its lists and then change them."""
        return Knowledge(
            seat=self.seat,
            detail=json.loads(self.detail_text),
            legal=self.legal.copy(),
            random=self.random,
            withdrawn=self.withdrawn,
            **self.setup.attributes,
        )
