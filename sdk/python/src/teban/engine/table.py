"""A game in progress, and how a step is carried out on it."""

from collections.abc import Mapping
from random import Random
from typing import Any, Literal, NamedTuple

from teban.engine.dealer import Dealer, DrawDue, wrong_draw
from teban.engine.draws import Draw
from teban.engine.game import Game
from teban.engine.plain import holds_set
from teban.engine.report import Report
from teban.engine.rules import Setup
from teban.engine.shapes import optional_text, read_actions
from teban.engine.values import Outcome

MAX_LEAVER_ACTIONS = 1_000
# A gateway makes no more than these.
MAX_DRAWS_IN_A_ROW = 256


class Move(NamedTuple):
    """A call of the author's code that may draw, and so may take several steps."""

    kind: Literal["start", "action", "withdrawal"]
    seat: int = 0
    action: str = ""


class Pending(NamedTuple):
    """A move that waits for a draw below `bounds`, and the draws that it has had."""

    move: Move
    draws: list[list[int]]
    bounds: list[int]


class Table:
    """The author's methods are found on the class, where no attribute of a state can hide them."""

    def __init__(self, setup: Setup, random: Random | None = None) -> None:
        """With `random`, draws come from it at once, as they do in a search."""
        self.setup, self.rules = setup, setup.rules.game
        self.game = self.adopt(self.rules(), 0)
        self.has_started = False
        self.withdrawn: tuple[int, ...] = ()
        self.pending: Pending | None = None
        self.due: Draw | None = None
        self.dealer = Dealer(setup, random=random)

    def adopt(self, game: Game, turn: Any) -> Game:
        game._table, game._turn = self, turn.copy() if isinstance(turn, list) else turn
        vars(game).update(self.setup.attributes | vars(game))
        return game

    def copy_of(self, game: Game) -> Game:
        other = self.adopt(self.rules(), game._turn)
        self.rules.copy_state(game, other)
        return other

    def run(
        self, move: Move, draws: list[list[int]], may_wait: bool = True, is_told: bool = False
    ) -> Report | None:
        """Carries out a move with the draws so far. If it needs another, it becomes `pending`."""
        before, is_start = (self.game, self.withdrawn), move.kind == "start"
        if is_start:
            self.game = self.adopt(self.rules(), 0)
        elif may_wait and self.setup.has_chance and self.has_started:
            self.game = self.copy_of(self.game)
        self.pending, idle = None, self.dealer
        self.dealer = dealer = Dealer(self.setup, draws, is_start, Report() if is_told else None)
        try:
            self.carry_out(move)
            dealer.finish()
        except DrawDue as due:
            if not may_wait:
                raise wrong_draw() from None
            self.game, self.withdrawn = before
            self.pending, self.due = Pending(move, draws, due.bounds), due.draw
        finally:
            self.dealer = idle
        return dealer.report

    def carry_out(self, move: Move) -> None:
        if move.kind == "start":
            self.rules.start(self.game)
            self.has_started = True
        elif move.kind == "action":
            self.dealer.add_effects(self.act(move.seat, move.action))
        else:
            self.withdrawn += (move.seat,)
            if not self.is_abandoned():
                self.dealer.add_effects(self.rules.withdraw(self.game, move.seat))
        if self.withdrawn and not self.is_abandoned():
            self.pass_over_leavers()

    def act(self, seat: int, action: str) -> Mapping[str, Any] | None:
        game = self.game
        game._has_set_turn = False
        effects = self.rules.apply(game, seat, action)
        if not game._has_set_turn:
            if isinstance(game._turn, list):
                game._turn = [other for other in game._turn if other != seat]
            else:
                game._turn = (seat + 1) % len(self.setup.seats)
        return effects

    def pass_over_leavers(self) -> None:
        game = self.game
        if not self.setup.rules.can_withdraw:
            self.play_for_leavers()
        elif isinstance(game._turn, list):
            game._turn = [seat for seat in game._turn if seat not in self.withdrawn]
        else:
            while game._turn in self.withdrawn:
                game._turn = (game._turn + 1) % len(self.setup.seats)

    def play_for_leavers(self) -> None:
        count = 0
        while not self.is_over() and (due := [s for s in self.turn() if s in self.withdrawn]):
            if count == MAX_LEAVER_ACTIONS:
                raise self.endless_turn(f"{count} actions")
            try:
                self.play_for(due[0])
            except DrawDue:
                if self.dealer.used >= MAX_DRAWS_IN_A_ROW:
                    raise self.endless_turn(f"{self.dealer.used} draws") from None
                raise
            count += 1

    def play_for(self, seat: int) -> None:
        action = self.default_action(seat) or next(iter(self.legal(seat)), None)
        if action is None or action not in self.actions(seat):
            raise ValueError(f"seat {seat} has no legal action, or an illegal `default_action`")
        self.dealer.leaver = seat
        self.dealer.add_leavers_action(seat, action, self.act(seat, action))

    def endless_turn(self, after: str) -> RuntimeError:
        return RuntimeError(
            f"a seat that withdrew still has the turn after {after}; "
            f"give {self.rules.__name__} a `default_action` that ends a turn, or `withdraw`"
        )

    def is_abandoned(self) -> bool:
        return bool(self.withdrawn) and len(self.setup.seats) - len(self.withdrawn) <= 1

    def is_over(self) -> bool:
        return self.is_abandoned() or self.own_outcome() is not None

    def own_outcome(self) -> Outcome | None:
        outcome = None if self.pending else self.rules.outcome(self.game)
        if outcome is not None and not isinstance(outcome, Outcome):
            raise TypeError(f"`outcome` must return a teban.Outcome or None, not {outcome!r}")
        return outcome

    def turn(self) -> list[int]:
        """The seats to move, in a game that is not over and waits for no draw."""
        seats = self.game._turn if isinstance(self.game._turn, list) else [self.game._turn]
        if not seats or any(seat not in self.setup.seats for seat in seats):
            raise ValueError(
                f"the game has no outcome, and `turn` is {self.game._turn!r}; "
                f"assign it a seat from 0 to {self.setup.seats[-1]}, or a list of seats"
            )
        return seats

    def to_move(self) -> list[int]:
        return [] if self.pending or self.is_over() else self.turn()

    def actions(self, seat: int) -> list[str]:
        """The legal actions, where their order does not matter."""
        return read_actions(self.rules.legal(self.game, seat))

    def legal(self, seat: int) -> list[str]:
        """If the state holds a set, the author's order may be that set's, which is arbitrary."""
        actions = self.actions(seat)
        return sorted(actions) if holds_set(vars(self.game)) else actions

    def default_action(self, seat: int) -> str | None:
        action = self.rules.default_action(self.game, seat)
        return optional_text(action, "what `default_action` returns")
