"""Python's values as JSON, in a form that is the same in every process."""

import copy
import json
from collections import deque
from collections.abc import Iterable, KeysView, Mapping, ValuesView
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from types import MemberDescriptorType
from typing import Any, TypeVar

from google.protobuf.json_format import MessageToDict
from google.protobuf.struct_pb2 import Struct

T = TypeVar("T")
ATOMS = frozenset({type(None), bool, int, float, str})


def plain(value: Any) -> Any:
    """A set becomes a sorted list, and an object its attributes. No class's name is kept."""
    if type(value) in ATOMS:
        return value
    if isinstance(value, list | tuple | deque | range | KeysView | ValuesView):
        return list(value) if ATOMS.issuperset(map(type, value)) else [plain(v) for v in value]
    if isinstance(value, Mapping):
        return {key_text(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return [plain(item) for item in in_order(value)]
    if isinstance(value, Enum):
        return value.name or value.value
    if isinstance(value, bytes | bytearray):
        return value.hex()
    if isinstance(value, Fraction | Decimal):
        return str(value)
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if is_ordinary(type(value)):
        return plain(attributes_of(value))
    raise TypeError(f"a {type(value).__name__} has no form in JSON")


def key_text(key: Any) -> str:
    return text if isinstance(text := plain(key), str) else json_text(key)


def json_text(value: Any) -> str:
    return json.dumps(plain(value), sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def in_order(items: Iterable[T]) -> list[T]:
    """A list of the items. A set is sorted, since its own order differs between processes."""
    if not isinstance(items, set | frozenset):
        return list(items)
    listed: list[Any] = list(items)
    is_simple = set(map(type, listed)) in ({str}, {int})
    return sorted(listed) if is_simple else sorted(listed, key=json_text)


def is_ordinary(kind: type) -> bool:
    """Whether an instance is no more than its attributes."""
    return kind.__new__ is object.__new__ and kind is not object  # type: ignore[comparison-overlap]


def attributes_of(value: Any) -> dict[str, Any]:
    slots = {
        name: getattr(value, name)
        for kind in type(value).__mro__
        for name, member in vars(kind).items()
        if isinstance(member, MemberDescriptorType) and hasattr(value, name)
    }
    return slots | getattr(value, "__dict__", {})


def deep_copy(value: Any, copies: dict[int, Any]) -> Any:
    """`copy.deepcopy`, but fast at long lists of atoms, such as boards and histories."""
    kind = type(value)
    if kind in ATOMS:
        return value
    if id(value) in copies or kind not in (list, dict):
        return copy.deepcopy(value, copies)
    other = copies[id(value)] = value.copy()
    if kind is dict and not ATOMS.issuperset(map(type, value)):
        other.clear()
        other.update((deep_copy(k, copies), deep_copy(v, copies)) for k, v in value.items())
    elif not ATOMS.issuperset(map(type, value.values() if kind is dict else value)):
        for key, item in value.items() if kind is dict else enumerate(value):
            other[key] = deep_copy(item, copies)
    return other


def holds_set(value: Any) -> bool:
    pending, seen = [value], set()
    while pending:
        value = pending.pop()
        if isinstance(value, set | frozenset):
            return True
        if type(value) not in ATOMS and id(value) not in seen:
            seen.add(id(value))
            if isinstance(value, list | tuple | deque):
                pending.extend(() if ATOMS.issuperset(map(type, value)) else value)
            elif isinstance(value, dict):
                pending.extend(value.values())
            elif is_ordinary(type(value)):
                pending.extend(attributes_of(value).values())
    return False


def to_struct(detail: Mapping[str, Any], what: str) -> Struct:
    if not isinstance(detail, Mapping):
        raise TypeError(f"{what} must be a dict, not a {type(detail).__name__}")
    struct = Struct()
    struct.update(plain(detail))
    return struct


def from_struct(struct: Struct) -> dict[str, Any]:
    """A Struct has only floats, so whole numbers are made into ints again."""

    def restore(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: restore(value[key]) for key in sorted(value)}
        if isinstance(value, list):
            return [restore(item) for item in value]
        return int(value) if isinstance(value, float) and value.is_integer() else value

    restored: dict[str, Any] = restore(MessageToDict(struct))
    return restored
