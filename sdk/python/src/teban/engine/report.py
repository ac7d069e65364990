"""What one step tells."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from google.protobuf.struct_pb2 import Struct
from teban.engine.plain import to_struct
from teban.game.v1.game_pb2 import Note

T = TypeVar("T")
# The contract's limits for one ruling.
MAX_EFFECTS_BYTES, MAX_TEXT_BYTES, MAX_NOTES_BYTES = 8 << 10, 4 << 10, 32 << 10
# At least what a list adds to the size of each member.
FRAMING_BYTES = 8
PLAYED = "played_for_withdrawn"


@dataclass
class Told:
    announcements: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


@dataclass
class Report:
    """What comes from playing for a seat that withdrew is cut to fit, and the rest never is."""

    draw_text: str = ""
    own: Told = field(default_factory=Told)
    own_effects: dict[str, Any] = field(default_factory=dict)
    for_leavers: Told = field(default_factory=Told)
    played: list[dict[str, Any]] = field(default_factory=list)

    def public_text(self) -> str:
        own, added = self.own.announcements or [self.draw_text], self.for_leavers.announcements
        texts = extended(own, added, MAX_TEXT_BYTES, lambda text: len(text.encode()))
        return "; ".join(filter(None, texts))

    def notes(self) -> list[Note]:
        return extended(self.own.notes, self.for_leavers.notes, MAX_NOTES_BYTES, Note.ByteSize)

    def effects(self) -> Struct | None:
        effects = self.own_effects
        if self.played:
            room = MAX_EFFECTS_BYTES - size_of(effects | {PLAYED: []}) - FRAMING_BYTES
            if played := extended([], self.played, room, size_of):
                effects = effects | {PLAYED: played}
        return to_struct(effects, "effects") if effects else None


def size_of(effects: dict[str, Any]) -> int:
    return to_struct(effects, "effects").ByteSize()


def extended(first: list[T], more: list[T], room: int, size: Callable[[T], int]) -> list[T]:
    """All of `first`, and the start of `more` that fits."""
    items = first + more
    for index, item in enumerate(items):
        room -= size(item) + FRAMING_BYTES
        if room < 0:
            return items[: max(index, len(first))]
    return items
