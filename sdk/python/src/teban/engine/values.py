"""The values that a game declares, returns and is given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from teban.engine.plain import in_order
from teban.game.v1.game_pb2 import Section, Violation

# One for each seat, in order or by the seat's number.
Scores = Sequence[float] | Mapping[int, float]


@dataclass(frozen=True)
class Outcome:
    """How a game ended, such as `Outcome([seat], "CHECKMATE")`. A draw has no winners."""

    winners: Sequence[int] = ()
    reason: str = "FINISHED"
    scores: Scores | None = None
    """One for each seat, in place of those of `Game.scores`."""


@dataclass(frozen=True)
class View:
    """What one viewer sees of a position."""

    sections: Section | Iterable[Section | str] = ()
    text: str | None = None
    """The position as text. It is `Game.position` by default, or empty if there are secrets."""
    diagram: str = ""
    """A drawing for a monospaced font. The gateway makes one from the sections by default."""
    detail: Mapping[str, Any] | None = None
    """Data for a front end of your own. With secrets, it is all that a bot sees."""
    scores: Scores | None = None
    """The scores that this viewer may see before the end of a game with secrets."""


@dataclass(frozen=True)
class Variant:
    """One way to play a game. What is left out is as the game's class declares it."""

    id: str
    title: str = ""
    seats: Sequence[str] | None = None
    chance: bool | None = None
    secrets: bool | None = None
    reveal_at_end: bool | None = None


@dataclass(frozen=True)
class Option:
    """A setting of a match. Its values have the type of its default."""

    default: bool | int | float | str
    description: str = ""
    choices: Sequence[bool | int | float | str] = ()
    min: float | None = None
    max: float | None = None


@dataclass(frozen=True)
class Knowledge:
    """All that a bot knows at its turn."""

    seat: int
    detail: dict[str, Any]
    """The `detail` of the seat's view, as JSON values."""
    legal: list[str]
    variant: str
    options: Mapping[str, Any]
    seats: Sequence[str]
    random: Random
    """Use only this generator, so that the same request gets the same action."""
    withdrawn: Sequence[int] = ()
    """The seats that have withdrawn."""


class Refusal(Exception):
    """Why an action is not legal, such as `Refusal("COLUMN_FULL", "column 3 is full")`.

    `malformed` says that no position would accept it. The reason `MALFORMED_ACTION` implies that.
    """

    def __init__(
        self, reason: str, message: str, locations: Iterable[str] = (), malformed: bool = False
    ) -> None:
        super().__init__(reason, message)
        self.reason, self.message = reason, message
        self.locations = [locations] if isinstance(locations, str) else in_order(locations)
        self.malformed = malformed or reason == "MALFORMED_ACTION"

    def __str__(self) -> str:
        return f"{self.message} ({self.reason})"

    def violation(self) -> Violation:
        """The refusal as the contract has it. A message may quote an action of any length."""
        return Violation(
            reason=self.reason,
            message=self.message[:2000],
            locations=self.locations,
            malformed=self.malformed,
        )
