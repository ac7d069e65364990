"""Answers a game's calls during one move: it hands out the draws, and collects what is told."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from teban.engine.draws import Draw
from teban.engine.plain import plain, to_struct
from teban.engine.report import Report
from teban.engine.rules import Setup
from teban.engine.shapes import optional_text, read_seats
from teban.engine.values import Refusal
from teban.game.v1.game_pb2 import Note

MAX_BOUNDS = 1_024


class DrawDue(BaseException):
    """Interrupts the author's method. Their `except Exception` does not catch it."""

    def __init__(self, draw: Draw, bounds: list[int]) -> None:
        self.draw, self.bounds = draw, bounds


@dataclass
class Dealer:
    """With neither stored `draws` nor `random`, no move is under way."""

    setup: Setup
    draws: list[list[int]] | None = None
    is_start: bool = False
    report: Report | None = None
    random: Random | None = None
    used: int = 0
    has_told: bool = False
    leaver: int | None = None
    """The seat that is being played for, until its action draws."""

    def draw(self, draw: Draw) -> Any:
        self.require("chance", self.setup.has_chance, "draws")
        if self.random:
            return draw.result([self.random.randrange(bound) for bound in draw.bounds])
        values: list[int] = []
        for at in range(0, len(draw.bounds), MAX_BOUNDS):
            bounds = draw.bounds[at : at + MAX_BOUNDS]
            if not self.draws or self.used == len(self.draws):
                raise DrawDue(draw, bounds)
            if not fits(self.draws[self.used], bounds):
                raise wrong_draw()
            values += self.draws[self.used]
            # What came before was told with an earlier step. Only the start has no such step.
            if self.report and (self.used or not self.is_start):
                self.report = Report()
            if self.report and not self.setup.has_secrets:
                self.report.draw_text = draw.describe(values)
            self.used, self.leaver = self.used + 1, None
        return draw.result(values)

    def finish(self) -> None:
        if self.used != len(self.draws or ()):
            raise wrong_draw()
        if self.is_start and self.has_told and not self.used:
            raise TypeError(
                "`start` makes no draw, so no step can carry what it tells or announces; "
                "put that in `view`"
            )

    def tell(self, seats: Iterable[int], detail: Mapping[str, Any]) -> None:
        self.require("secrets", self.setup.has_secrets, "tells a seat something")
        self.has_told = True
        if self.report and (named := read_seats(seats, "the seats of `tell`", self.setup.seats)):
            told = self.report.own if self.leaver is None else self.report.for_leavers
            told.notes.append(Note(seats=named, detail=to_struct(detail, "a note")))

    def announce(self, text: str) -> None:
        if not optional_text(text, "the text of `announce`"):
            return
        self.has_told = True
        if self.report and self.leaver is None:
            self.report.own.announcements.append(text)
        elif self.report and self.leaver is not None:
            name = self.setup.variant.seats[self.leaver]
            self.report.for_leavers.announcements.append(f"played for {name}: {text}")

    def add_effects(self, effects: Mapping[str, Any] | None) -> None:
        if self.report:
            self.report.own_effects.update(read_effects(effects))

    def add_leavers_action(self, seat: int, action: str, effects: Mapping[str, Any] | None) -> None:
        if self.report:
            played: dict[str, Any] = {"seat": seat}
            if not self.setup.has_secrets:
                played["action"] = action
            if effects := read_effects(effects):
                played["effects"] = effects
            self.report.played.append(played)

    def require(self, trait: str, is_declared: bool, deed: str) -> None:
        if not is_declared:
            name = self.setup.rules.game.__name__
            raise TypeError(f"{name} {deed}, so it must declare `{trait} = True`")
        if self.draws is None and not self.random:
            raise TypeError(f"a game {deed} only in `start`, `apply` or `withdraw`")


def read_effects(effects: Mapping[str, Any] | None) -> dict[str, Any]:
    if effects is not None and not isinstance(effects, Mapping):
        raise TypeError(f"effects must be a dict or None, not a {type(effects).__name__}")
    return dict(plain(effects or {}))


def fits(values: Sequence[int], bounds: Sequence[int]) -> bool:
    pairs = zip(values, bounds, strict=False)
    return len(values) == len(bounds) and all(0 <= value < bound for value, bound in pairs)


def wrong_draw() -> Refusal:
    return Refusal("INVALID_LINE", "the draws are not those that the rules ask for")
