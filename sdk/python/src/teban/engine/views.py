"""Turns what `view` returns into a position that a gateway accepts."""

from typing import Any

from teban.board import label, text_of
from teban.engine.plain import to_struct
from teban.engine.shapes import is_list, read_scores, wrong_shape
from teban.engine.standing import standing_of
from teban.engine.table import Table
from teban.engine.values import View
from teban.game.v1 import game_pb2 as pb
from teban.rules.v1.rules_pb2 import Standing

MAX_SECTIONS, MAX_ITEMS, MAX_COLUMNS = 256, 4_096, 64
MAX_LABEL_BYTES, MAX_TEXT_BYTES = 1_024, 64
EXPECTED = (
    "a section such as teban.row(items) or teban.grid(rows), a list of sections, "
    "a string or a teban.View"
)


def view_of(table: Table, viewer: int | None) -> tuple[pb.Position, Standing]:
    shown = table.rules.view(table.game, viewer) if table.has_started else View()
    if not isinstance(shown, View):
        shown = View(diagram=shown) if isinstance(shown, str) else View(shown)
    has_secrets, standing = table.setup.has_secrets, standing_of(table)
    if shown.text is None:
        text = "" if has_secrets else standing.position
    else:
        text = text_of(shown.text, "the text")
    sections = sections_of(shown.sections)
    require_drawable(sections)
    position = pb.Position(
        text=text,
        diagram=text_of(shown.diagram, "the diagram") or ("" if sections else text),
        detail=None if shown.detail is None else to_struct(shown.detail, "the detail of `view`"),
        board=pb.Board(sections=sections) if sections else None,
    )
    if has_secrets and not standing.HasField("outcome"):
        scores = () if shown.scores is None else shown.scores
        standing.scores[:] = read_scores(scores, "the scores of `view`", table.setup.seats)
    return position, standing


def sections_of(given: Any) -> list[pb.Section]:
    parts = [given] if isinstance(given, pb.Section | str) else given
    if is_list(parts) and not isinstance(parts, set | frozenset):
        sections = [label(part) if isinstance(part, str) else part for part in parts]
        if all(isinstance(section, pb.Section) for section in sections):
            return sections
        if any(isinstance(section, pb.Item) for section in sections):
            raise TypeError("`view` must put its items in a section, as with teban.row(items)")
    raise wrong_shape("what `view` returns", EXPECTED, given)


def require_drawable(sections: list[pb.Section]) -> None:
    if len(sections) > MAX_SECTIONS or sum(len(s.items) for s in sections) > MAX_ITEMS:
        raise ValueError(f"`view` may show {MAX_SECTIONS} sections and {MAX_ITEMS} items")
    for section in sections:
        if section.columns > MAX_COLUMNS:
            raise ValueError(f"in `view`, a grid may have {MAX_COLUMNS} columns")
        if len(section.label.encode()) > MAX_LABEL_BYTES:
            raise ValueError(f"in `view`, a section's label may have {MAX_LABEL_BYTES} bytes")
        texts = [*section.column_labels, *section.row_labels, *(i.text for i in section.items)]
        if any(len(text.encode()) > MAX_TEXT_BYTES for text in texts):
            what = "an item's text, and a column's or a row's label,"
            raise ValueError(f"in `view`, {what} may have {MAX_TEXT_BYTES} bytes")
