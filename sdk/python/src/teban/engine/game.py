"""The class that a game's author fills in."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

from teban.engine.draws import Choice, Dice, Shuffle
from teban.engine.plain import deep_copy, in_order
from teban.engine.shapes import read_seats, read_weights
from teban.engine.values import Knowledge, Outcome, Refusal, Scores, Variant, View
from teban.game.v1.game_pb2 import Section
from typing_extensions import Self

if TYPE_CHECKING:
    from teban.engine.table import Table

T = TypeVar("T")


class Game(ABC):
    """A game's rules. An instance's attributes are its state, and seats are numbered from 0.

        class Nim(teban.Game):
            id, title, seats = "nim_21", "Nim", ["first", "second"]

            def start(self):
                self.left, self.last = 21, None

            def legal(self, seat):
                return [str(count) for count in (1, 2, 3) if count <= self.left]

            def apply(self, seat, action):
                self.left, self.last = self.left - int(action), seat

            def outcome(self):
                return None if self.left else teban.Outcome([self.last], "TOOK_THE_LAST")

    Only `start`, `apply` and `withdraw` may change the state. No method may depend on anything but
    the state, such as the time or the module `random`.
    """

    __slots__ = ("_has_set_turn", "_table", "_turn")
    _has_set_turn: bool
    _table: Table
    _turn: Any

    id: str
    title: str = ""
    seats: Sequence[str] = ()
    """A name for each seat. In an instance, they are those of the match's variant."""
    chance: bool = False
    secrets: bool = False
    reveal_at_end: bool = False
    version: str = "1"
    """Change it when a rule changes, and serve the old class as `earlier`."""
    variants: Sequence[Variant] = (Variant("standard"),)
    options: Mapping[str, Any] = {}
    """A default or an `Option` for each name. In an instance, they are the match's values."""
    variant: str
    """The id of the match's variant."""

    @abstractmethod
    def start(self) -> None:
        """Sets the state's attributes."""

    @abstractmethod
    def legal(self, seat: int) -> Collection[str]:
        """The actions of a seat that is to move. There must be at least one."""

    @abstractmethod
    def apply(self, seat: int, action: str) -> Mapping[str, Any] | None:
        """Carries out a legal action. It may return effects, which everyone sees."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """How the game ended, once it has."""

    def view(self, seat: int | None) -> View | Section | Iterable[Section | str] | str:
        """What a seat sees, or a spectator if `seat` is None."""
        return View()

    def scores(self) -> Scores | None:
        """A score for each seat; higher is better. By default a winner has 1, and others 0."""
        return None

    def position(self) -> str | None:
        """The state as canonical text, with all its secrets. By default it is JSON."""
        return None

    def canonical(self, seat: int, text: str) -> str:
        """Turns text that is not a legal action as it was typed into the form that `legal` has."""
        return text

    def refusal(self, seat: int, action: str) -> Refusal | None:
        """Explains why an action is not legal. By default the reason is `ILLEGAL_ACTION`."""
        return None

    def default_action(self, seat: int) -> str | None:
        """The action to play for a seat whose flag falls, or that has withdrawn."""
        return None

    def withdraw(self, seat: int) -> Mapping[str, Any] | None:
        """Takes a seat out while two or more play on. Without this, its turns are played for it."""
        return None

    @classmethod
    def sample(cls, known: Knowledge) -> Game | None:
        """For a bot in a game with secrets: a random whole state that fits what it knows."""
        return None

    @classmethod
    def policy(cls, known: Knowledge, level: int) -> str | None:
        """A bot's action, in place of a search. None leaves the choice to the search."""
        return None

    def save_state(self) -> Any:
        """The state as plain data. Override it and `load_state` for a foreign object."""
        given = self._table.setup.attributes
        return {k: v for k, v in vars(self).items() if k not in given or v is not given[k]}

    def load_state(self, saved: Any) -> None:
        """Sets a new instance's attributes from what `save_state` gave."""
        vars(self).update(saved)

    def copy_state(self, other: Any) -> None:
        """Gives the new instance `other` a copy of the state. Override it only for speed."""
        other.load_state(deep_copy(self.save_state(), {id(self): other}))

    @classmethod
    def blank(cls, known: Knowledge) -> Self:
        """An instance for `sample` to fill in, with the match's variant, options and seats."""
        game = cls()
        vars(game).update(variant=known.variant, options=known.options, seats=known.seats)
        game._turn = known.seat
        return game

    @property
    def turn(self) -> Any:
        """The seat to move, or a list of seats. It begins at 0.

        Unless `apply` assigns it, it passes to the next seat, or the acting seat leaves the list.
        """
        return self._turn

    @turn.setter
    def turn(self, seats: int | Iterable[int]) -> None:
        if isinstance(seats, Iterable):
            self._turn = read_seats(seats, "a `turn` that is not one seat")
        else:
            self._turn = int(seats) if isinstance(seats, bool) else seats
        self._has_set_turn = True

    @overload
    def roll(self, sides: int = 6) -> int: ...
    @overload
    def roll(self, sides: int, count: int) -> list[int]: ...
    def roll(self, sides: int = 6, count: int | None = None) -> Any:
        """A die's face, from 1 to `sides`, or a list of `count` faces from one draw."""
        return self._table.dealer.draw(Dice(sides, count))

    def choice(
        self, items: Iterable[T], weights: Iterable[float] | Mapping[T, float] | None = None
    ) -> T:
        """One of the items, each equally likely or as likely as its weight."""
        listed = in_order(items)
        item: T = self._table.dealer.draw(Choice(listed, read_weights(weights, items, listed)))
        return item

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """A new list of the items, in random order."""
        result: list[T] = self._table.dealer.draw(Shuffle(in_order(items)))
        return result

    def shuffle(self, items: list[T]) -> None:
        """Shuffles a list of the state in place."""
        items[:] = self.shuffled(items)

    def tell(self, seats: int | Iterable[int], detail: Mapping[str, Any]) -> None:
        """Adds a note to this step's event, which only these seats see."""
        self._table.dealer.tell(seats if isinstance(seats, Iterable) else [seats], detail)

    def announce(self, text: str) -> None:
        """Tells everyone of a draw, a withdrawal, or an action in a game with secrets."""
        self._table.dealer.announce(text)
