"""Constructors for a board, which the web page and `teban play` draw without knowing the game.

def view(self, seat):
    cards = [teban.card(name, action=f"play {name}") for name in self.hands[seat]]
    return [teban.row(cards, "Your hand"), teban.row([teban.button("Pass", action="pass")])]
"""

from collections.abc import Iterable
from typing import Literal, Protocol

from teban.game.v1 import game_pb2 as pb
from teban.game.v1.game_pb2 import Item, Section

Color = Literal["black", "white", "red", "yellow", "green", "blue", "purple", "orange"]
COLORS = {name.removeprefix("COLOR_").lower(): value for name, value in pb.Color.items() if value}


def grid(
    rows: Iterable[Iterable[Item | str]],
    label: str = "",
    *,
    column_labels: Iterable[str] = (),
    row_labels: Iterable[str] = (),
    checkered: bool = False,
) -> Section:
    """Rows of equal length, from the top. A string stands for a cell with that text."""
    cells = [items_of(items) for items in rows]
    widths = {len(items) for items in cells}
    if len(widths) != 1 or 0 in widths:
        raise ValueError(
            f"a grid needs rows of one length above 0, and these have {sorted(widths)}"
        )
    return Section(
        label=label,
        items=[item for items in cells for item in items],
        columns=widths.pop(),
        column_labels=column_labels,
        row_labels=row_labels,
        checkered=checkered,
    )


def row(items: Iterable[Item | str], label: str = "") -> Section:
    """Items from left to right, such as a hand of cards."""
    return Section(label=label, items=items_of(items))


def label(text: str) -> Section:
    """A line of text."""
    return Section(label=text)


def items_of(items: Iterable[Item | str]) -> list[Item]:
    return [Item(text=item) if isinstance(item, str) else item for item in items]


class ItemConstructor(Protocol):
    def __call__(
        self,
        text: str | int | None = None,
        *,
        action: str | None = None,
        actions: Iterable[str] = (),
        color: Color | None = None,
        highlighted: bool = False,
    ) -> Item:
        """An item that a click links to `action`, or to any of `actions`, while that is legal."""


def constructor(shape: pb.Shape.ValueType) -> ItemConstructor:
    def make(
        text: str | int | None = None,
        *,
        action: str | None = None,
        actions: Iterable[str] = (),
        color: Color | None = None,
        highlighted: bool = False,
    ) -> Item:
        if color is not None and color not in COLORS:
            raise ValueError(f"there is no colour {color!r}; use one of {', '.join(COLORS)}")
        linked = [actions] if isinstance(actions, str) else sorted(actions)
        return Item(
            text="" if text is None else str(text),
            shape=shape,
            color=COLORS[color] if color else pb.COLOR_UNSPECIFIED,
            actions=[action, *linked] if action else linked,
            highlighted=highlighted,
        )

    return make


cell = constructor(pb.SHAPE_UNSPECIFIED)
"""Text alone. With none, it is an empty cell."""
disc = constructor(pb.SHAPE_DISC)
"""A round piece."""
card = constructor(pb.SHAPE_CARD)
"""A playing card. With no text, it is face down."""
die = constructor(pb.SHAPE_DIE)
"""A die, with pips from 1 to 6. With no text, it is hidden."""
button = constructor(pb.SHAPE_BUTTON)
"""A button."""
