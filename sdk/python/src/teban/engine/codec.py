"""A state's values to JSON and back, with their types, their order and what they share.

Unlike pickle, it imports nothing and calls nothing that the data names. It makes instances only
of the classes that it is given.
"""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import Any

from teban.engine.plain import ATOMS, attributes_of, in_order, is_ordinary


def by_name(*kinds: type) -> dict[str, type]:
    return {kind.__name__: kind for kind in kinds}


MUTABLE = by_name(list, set, bytearray)
IMMUTABLE = by_name(tuple, frozenset, bytes)
MAPPINGS = by_name(dict, Counter, OrderedDict)
NUMBERS = by_name(Fraction, Decimal)
FACTORIES = by_name(bool, int, float, str, list, set, dict, deque, Counter)


class Encoder:
    """Each value but an atom becomes a list of its kind's name and its parts."""

    def __init__(self, names: Mapping[type, str]) -> None:
        self.names = names
        # The mutable values so far. Holding them keeps their ids from being used again.
        self.seen: dict[int, tuple[int, Any]] = {}

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if kind in ATOMS:
            return value
        if id(value) in self.seen:
            return ["same", self.seen[id(value)][0]]
        name = kind.__name__
        if IMMUTABLE.get(name) is kind:
            return [name, *self.each(value)]
        if NUMBERS.get(name) is kind:
            return [name, str(value)]
        if kind in self.names and isinstance(value, Enum):
            return ["enum", self.names[kind], self.encode(value.value)]
        if kind in self.names and isinstance(value, tuple) and hasattr(value, "_fields"):
            return ["namedtuple", self.names[kind], *self.each(value)]
        self.seen[id(value)] = len(self.seen), value
        if MUTABLE.get(name) is kind:
            return [name, *self.each(value)]
        if MAPPINGS.get(name) is kind:
            return [name, *self.pairs(value)]
        if kind is deque:
            return [name, value.maxlen, *self.each(value)]
        if kind is defaultdict and value.default_factory in FACTORIES.values():
            return [name, value.default_factory.__name__, *self.pairs(value)]
        if kind in self.names and is_ordinary(kind):
            return ["object", self.names[kind], *self.pairs(attributes_of(value))]
        raise TypeError(f"a {name} cannot be saved")

    def each(self, items: Any) -> list[Any]:
        items = in_order(items)
        return items if ATOMS.issuperset(map(type, items)) else [self.encode(v) for v in items]

    def pairs(self, mapping: Mapping[Any, Any]) -> list[Any]:
        return [self.encode(part) for pair in mapping.items() for part in pair]


class Decoder:
    def __init__(self, classes: Mapping[str, type]) -> None:
        self.classes = classes
        self.seen: list[Any] = []

    def decode(self, data: Any) -> Any:
        if not isinstance(data, list):
            return data
        name, *parts = data
        if name == "same":
            return self.seen[parts[0]]
        if name in IMMUTABLE:
            return IMMUTABLE[name](self.each(parts))
        if name in NUMBERS:
            return NUMBERS[name](parts[0])
        if name in MUTABLE:
            value = self.remember(MUTABLE[name]())
            (value.update if name == "set" else value.extend)(self.each(parts))
        elif name == "deque":
            value = self.remember(deque(maxlen=parts[0]))
            value.extend(self.each(parts[1:]))
        elif name in MAPPINGS or name == "defaultdict":
            empty = MAPPINGS[name]() if name in MAPPINGS else defaultdict(FACTORIES[parts.pop(0)])
            value = self.remember(empty)
            for key, item in self.pairs(parts):
                value[key] = item
        else:
            value = self.instance(name, self.classes[parts[0]], parts[1:])
        return value

    def instance(self, name: str, kind: Any, parts: list[Any]) -> Any:
        if name == "enum" and issubclass(kind, Enum):
            return kind(self.decode(parts[0]))
        if name == "namedtuple":
            return tuple.__new__(kind, self.each(parts))
        value = self.remember(object.__new__(kind))
        for key, item in self.pairs(parts):
            object.__setattr__(value, key, item)
        return value

    def remember(self, value: Any) -> Any:
        self.seen.append(value)
        return value

    def each(self, parts: list[Any]) -> list[Any]:
        return parts if ATOMS.issuperset(map(type, parts)) else [self.decode(p) for p in parts]

    def pairs(self, parts: list[Any]) -> "zip[tuple[Any, Any]]":
        values = self.each(parts)
        return zip(values[::2], values[1::2], strict=True)
