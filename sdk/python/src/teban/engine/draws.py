"""The kinds of draw. Each asks for uniform integers below some bounds, and makes its result."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, Protocol

MAX_BOUND = (1 << 32) - 1
# Weights that are not whole numbers share out a uniform number below this.
RESOLUTION = 1 << 30


class Draw(Protocol):
    bounds: list[int]

    def result(self, values: Sequence[int]) -> Any: ...

    def values_for(self, result: Any) -> list[int]:
        """The reverse of `result`, with which a test fixes a draw."""

    def describe(self, values: Sequence[int]) -> str:
        """The default public text, in a game without secrets."""


class Dice:
    def __init__(self, sides: int, count: int | None) -> None:
        if not 1 <= sides <= MAX_BOUND:
            raise ValueError(f"a die has from 1 to {MAX_BOUND} sides")
        self.is_single, self.bounds = count is None, [sides] * (1 if count is None else count)

    def result(self, values: Sequence[int]) -> int | list[int]:
        return values[0] + 1 if self.is_single else [value + 1 for value in values]

    def values_for(self, result: Any) -> list[int]:
        return [face - 1 for face in ([result] if self.is_single else result)]

    def describe(self, values: Sequence[int]) -> str:
        faces = ", ".join(str(value + 1) for value in values[:100])
        return f"rolled {faces}" + (", ..." if len(values) > 100 else "")


class Shuffle:
    """Each value picks one of the items that are left."""

    def __init__(self, items: list[Any]) -> None:
        self.items, self.bounds = items, list(range(len(items), 1, -1))

    def result(self, values: Sequence[int]) -> list[Any]:
        left = self.items.copy()
        return [left.pop(value) for value in values] + left

    def values_for(self, result: Any) -> list[int]:
        """The result may name only the first items. The rest then keep their order."""
        left, values = self.items.copy(), []
        for item in result:
            values.append(left.index(item))
            left.remove(item)
        return (values + [0] * len(left))[:-1]

    def describe(self, values: Sequence[int]) -> str:
        return "shuffled"


class Choice:
    def __init__(self, items: list[Any], weights: Iterable[float] | None) -> None:
        if not items:
            raise ValueError("there is nothing to choose from")
        odds = [1.0] * len(items) if weights is None else list(weights)
        if len(odds) != len(items) or min(odds) < 0 or not 0 < sum(odds) < math.inf:
            raise ValueError("each item needs a finite weight from 0, and one must be above 0")
        self.items = items
        # An item is chosen by the values from the limit before its own, and below its own.
        self.limits: Sequence[int] = range(1, len(items) + 1)
        if min(odds) != max(odds):
            sums = list(accumulate(odds))
            is_whole = sums[-1] <= MAX_BOUND and all(weight % 1 == 0 for weight in odds)
            self.limits = [
                int(part) if is_whole else math.ceil(part / sums[-1] * RESOLUTION) for part in sums
            ]
        self.bounds = [self.limits[-1]]

    def result(self, values: Sequence[int]) -> Any:
        return self.items[bisect_right(self.limits, values[0])]

    def values_for(self, result: Any) -> list[int]:
        return [[0, *self.limits][self.items.index(result)]]

    def describe(self, values: Sequence[int]) -> str:
        item = self.result(values)
        # Another object's text may hold its address, which differs in each process.
        if isinstance(item, str | int | float):
            return f"drew {item}"[:500]
        return f"drew number {bisect_right(self.limits, values[0]) + 1} of {len(self.items)}"
