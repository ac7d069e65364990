"""Reads the values of a game's options, which the command line sends as strings."""

from collections.abc import Mapping
from typing import Any

from teban.engine.values import Option, Refusal
from teban.game.v1.game_pb2 import GameOption

KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
# A setup holds numbers as doubles.
MAX_EXACT = 1 << 53


def listed(name: str, option: Option) -> GameOption:
    choices = option.choices or ((True, False) if isinstance(option.default, bool) else ())
    default_first = sorted(choices, key=lambda choice: choice != option.default)
    description = option.description or f"The default is {text_of(option.default)}."
    return GameOption(name=name, description=description, choices=map(text_of, default_first))


def checked(options: Mapping[str, Option], given: Mapping[str, Any]) -> dict[str, Any]:
    """The values for a new match."""
    if unknown := given.keys() - options.keys():
        known = ", ".join(options) or "none"
        raise Refusal(
            "INVALID_OPTION", f"there is no option {min(unknown)!r}; the game has {known}"
        )
    values = filled(options, given)
    for name, option in options.items():
        require_allowed(name, option, values[name])
    return values


def filled(options: Mapping[str, Option], given: Mapping[str, Any]) -> dict[str, Any]:
    """The values of a stored setup, which stand even if an option's limits have changed."""
    return {
        name: parsed(name, type(option.default), given.get(name, option.default))
        for name, option in options.items()
    }


def parsed(name: str, kind: type, value: Any) -> Any:
    text = text_of(value)
    try:
        if isinstance(value, bool | int | float | str):
            result = {"true": True, "false": False}[text.lower()] if kind is bool else kind(text)
            if kind is str or abs(result) <= MAX_EXACT:
                return result
    except (KeyError, ValueError):
        pass
    raise Refusal("INVALID_OPTION", f"the option {name} must be {KINDS[kind]}, not {text!r}")


def require_allowed(name: str, option: Option, value: Any) -> None:
    if option.choices and value not in option.choices:
        wanted = "one of " + ", ".join(map(text_of, option.choices))
    elif option.min is not None and value < option.min:
        wanted = f"at least {option.min}"
    elif option.max is not None and value > option.max:
        wanted = f"at most {option.max}"
    else:
        return
    raise Refusal("INVALID_OPTION", f"the option {name} must be {wanted}, not {text_of(value)}")


def text_of(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
