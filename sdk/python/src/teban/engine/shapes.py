"""Reads what an author's code gives. A loop alone would misread a string, a dict or a set."""

import math
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from numbers import Integral
from reprlib import repr as brief
from typing import Any

from teban.engine.plain import in_order


def wrong_shape(what: str, expected: str, value: Any) -> TypeError:
    return TypeError(f"{what} must be {expected}, not {brief(value)}")


def is_list(value: Any) -> bool:
    """Whether a loop over it gives its members, and not letters or keys."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def optional_text(value: Any, what: str) -> str | None:
    if value is not None and not isinstance(value, str):
        raise wrong_shape(what, "a string or None", value)
    return value


def read_actions(value: Any) -> list[str]:
    """A dict stands for its keys."""
    if isinstance(value, list | Mapping) or is_list(value):
        actions: list[str] = in_order(value)
        if all(isinstance(action, str) and action for action in actions):
            return actions
    raise wrong_shape("what `legal` returns", "a list of strings that are not empty", value)


def read_seats(value: Any, what: str, allowed: range | None = None) -> list[int]:
    """Bools are refused, since `[True, False]` would name both seats."""
    if is_list(value):
        value = list(value)
        if all(is_seat(seat) and (allowed is None or seat in allowed) for seat in value):
            return sorted(set(map(int, value)))
    last = f" to {allowed[-1]}" if allowed else ""
    raise wrong_shape(what, f"a list of seats, which are numbers from 0{last}", value)


def is_seat(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def read_scores(value: Any, what: str, seats: range) -> list[float]:
    """An empty list says that there are none."""
    if isinstance(value, Mapping) and set(value) == set(seats):
        value = [value[seat] for seat in seats]
    if is_list(value) and not isinstance(value, AbstractSet):
        value = list(value)
        if len(value) in (0, len(seats)) and all(map(is_finite, value)):
            return [float(score) for score in value]
    expected = f"a list or a dict with a finite number for each seat from 0 to {seats[-1]}"
    raise wrong_shape(what, expected, value)


def is_finite(value: Any) -> bool:
    try:
        return math.isfinite(value)
    except (TypeError, OverflowError):
        return False


def read_weights(weights: Any, items: Iterable[Any], listed: list[Any]) -> list[float] | None:
    """The weights of `choice`, in the order of `listed`."""
    if isinstance(weights, Mapping):
        if all(item in weights for item in listed):
            return [weights[item] for item in listed]
    elif weights is None:
        return None
    elif is_list(weights) and not any(isinstance(v, set | frozenset) for v in (weights, items)):
        return list(weights)
    expected = "a dict with a weight for each item, or a list if the items have an order"
    raise wrong_shape("the weights of `choice`", expected, weights)
