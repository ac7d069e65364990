"""Answers a game's calls during one move: it hands out the draws, and collects what is told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from teban.engine.draws import Draw
from teban.engine.plain import plain, to_struct
from teban.engine.rules import Setup
from teban.engine.values import Refusal
from teban.game.v1.game_pb2 import Note

MAX_BOUNDS = 1_024
# A step's effects may take 8 KiB.
MAX_LISTED_ACTIONS = 32


@dataclass
class Report:
    """What one step tells."""

    draw_text: str = ""
    announcements: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    effects: dict[str, Any] = field(default_factory=dict)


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
            self.used += 1
        return draw.result(values)

    def require_all_used(self) -> None:
        if self.used != len(self.draws or ()):
            raise wrong_draw()

    def tell(self, seats: list[int], detail: Mapping[str, Any]) -> None:
        self.require("secrets", self.setup.has_secrets, "tells a seat something")
        if self.report:
            self.report.notes.append(Note(seats=seats, detail=to_struct(detail, "a note")))

    def announce(self, text: str) -> None:
        if self.report and text:
            self.report.announcements.append(text)

    def add_effects(self, effects: Mapping[str, Any] | None) -> None:
        if self.report and effects is not None:
            if not isinstance(effects, Mapping):
                raise TypeError(f"effects must be a dict or None, not a {type(effects).__name__}")
            self.report.effects.update(plain(effects))

    def add_leavers_action(self, seat: int, action: str, effects: Mapping[str, Any] | None) -> None:
        if self.report:
            played = {"seat": seat, "effects": plain(effects or {})}
            listed = self.report.effects.setdefault("played_for_withdrawn", [])
            if len(listed) < MAX_LISTED_ACTIONS:
                listed.append(played if self.setup.has_secrets else played | {"action": action})

    def require(self, trait: str, is_declared: bool, deed: str) -> None:
        if not is_declared:
            name = self.setup.rules.game.__name__
            raise TypeError(f"{name} {deed}, so it must declare `{trait} = True`")
        if self.draws is None and not self.random:
            raise TypeError(f"a game {deed} only in `start`, `apply` or `withdraw`")


def fits(values: Sequence[int], bounds: Sequence[int]) -> bool:
    pairs = zip(values, bounds, strict=False)
    return len(values) == len(bounds) and all(0 <= value < bound for value, bound in pairs)


def wrong_draw() -> Refusal:
    return Refusal("INVALID_LINE", "the draws are not those that the rules ask for")
