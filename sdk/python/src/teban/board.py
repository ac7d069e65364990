"""Constructors for a board, which the web page and `teban play` draw without knowing the game.

def view(self, seat):
    cards = [teban.card(name, action=f"play {name}") for name in self.hands[seat]]
    return [teban.row(cards, "Your hand"), teban.row([teban.button("Pass", action="pass")])]
"""

from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any, Literal, Protocol

from teban.engine.plain import in_order
from teban.engine.shapes import wrong_shape
from teban.game.v1 import game_pb2 as pb
from teban.game.v1.game_pb2 import Item, Section

Color = Literal["black", "white", "red", "yellow", "green", "blue", "purple", "orange"]
COLORS = {name.removeprefix("COLOR_").lower(): value for name, value in pb.Color.items() if value}
Text = str | int | float | None


def grid(
    rows: Iterable[Iterable[Item | Text]],
    label: Text = "",
    *,
    column_labels: Iterable[Text] = (),
    row_labels: Iterable[Text] = (),
    checkered: bool = False,
) -> Section:
    """Rows of equal length, from the top. A string, a number or None stands for a cell."""
    cells = [items_of(items, "each row of a grid") for items in listed(rows, "a grid's rows")]
    widths = {len(items) for items in cells}
    if len(widths) != 1 or 0 in widths:
        raise ValueError(
            f"in `view`, a grid needs rows of one length above 0, and these have {sorted(widths)}"
        )
    return Section(
        label=text_of(label, "a label"),
        items=[item for items in cells for item in items],
        columns=len(cells[0]),
        column_labels=labels_of(column_labels, "column_labels", len(cells[0])),
        row_labels=labels_of(row_labels, "row_labels", len(cells)),
        checkered=bool(checkered),
    )


def row(items: Iterable[Item | Text], label: Text = "") -> Section:
    """Items from left to right, such as a hand of cards."""
    return Section(label=text_of(label, "a label"), items=items_of(items, "a row's items"))


def label(text: Text) -> Section:
    """A line of text."""
    return Section(label=text_of(text, "a label"))


def text_of(value: Any, what: str) -> str:
    if value is not None and not isinstance(value, str | Number):
        raise wrong_shape(f"in `view`, {what}", "a string, a number or None", value)
    return "" if value is None else str(value)


def listed(values: Any, what: str) -> list[Any]:
    """A string stands for its letters."""
    if not isinstance(values, Iterable) or isinstance(values, Mapping):
        raise wrong_shape(f"in `view`, {what}", "a list", values)
    return in_order(values)


def items_of(items: Any, what: str) -> list[Item]:
    return [
        item if isinstance(item, Item) else Item(text=text_of(item, "a cell that is not an item"))
        for item in listed(items, what)
    ]


def labels_of(labels: Any, name: str, count: int) -> list[str]:
    texts = [text_of(text, "a label") for text in listed(() if labels is None else labels, name)]
    if len(texts) not in (0, count):
        raise ValueError(f"in `view`, this grid needs {count} {name} or none, not {len(texts)}")
    return texts


def actions_of(action: Any, actions: Any) -> list[str]:
    """False is no action, as in `action=is_free and square`."""
    several = (
        actions if isinstance(actions, Iterable) and not isinstance(actions, str) else [actions]
    )
    first, *rest = ("" if a is False else text_of(a, "an action") for a in (action, *several))
    return [text for text in (first, *sorted(rest)) if text]


class ItemConstructor(Protocol):
    def __call__(
        self,
        text: object = None,
        *,
        action: Text = None,
        actions: Iterable[Text] = (),
        color: Color | None = None,
        highlighted: bool = False,
    ) -> Item:
        """An item that a click links to `action`, or to any of `actions`, while that is legal."""


def constructor(shape: pb.Shape.ValueType) -> ItemConstructor:
    def make(
        text: object = None,
        *,
        action: Text = None,
        actions: Iterable[Text] = (),
        color: Color | None = None,
        highlighted: bool = False,
    ) -> Item:
        if color is not None and color not in COLORS:
            raise ValueError(f"in `view`, {color!r} is no colour; use one of {', '.join(COLORS)}")
        return Item(
            text="" if text is None else str(text),
            shape=shape,
            color=COLORS[color] if color else pb.COLOR_UNSPECIFIED,
            actions=actions_of(action, actions),
            highlighted=bool(highlighted),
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
