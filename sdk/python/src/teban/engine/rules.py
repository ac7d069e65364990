"""A game's declarations, checked once, and the setups that they allow."""

import inspect
import re
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from teban.engine import options
from teban.engine.game import Game
from teban.engine.plain import from_struct, to_struct
from teban.engine.shapes import is_list, wrong_shape
from teban.engine.values import Option, Refusal, Variant
from teban.game.v1 import game_pb2 as pb

# The simulations that each level of bot runs.
LEVELS = (4, 32, 256, 2_048, 16_384)


class Rules:
    """One version of one game."""

    def __init__(self, game: type[Game]) -> None:
        require_complete(game)
        require_shapes(game)
        self.game = game
        self.options = {
            name: option if isinstance(option, Option) else Option(option)
            for name, option in game.options.items()
        }
        self.require_valid_defaults()
        self.listing = pb.Game(
            id=game.id,
            title=game.title or game.__name__,
            rules_version=game.version,
            variants=[self.listed(variant) for variant in game.variants],
            options=[options.listed(name, option) for name, option in self.options.items()],
        )
        self.variants = {variant.id: variant for variant in self.listing.variants}
        if len(self.variants) != len(game.variants) or not self.variants:
            raise TypeError(f"{game.__name__} needs at least one variant, each with its own id")
        has_secrets = [variant.traits.secrets for variant in self.listing.variants]
        self.has_secrets, self.can_withdraw = any(has_secrets), self.defines("withdraw")
        if not all(has_secrets) or self.defines("sample") or self.defines("policy"):
            self.listing.abilities.bot_levels = len(LEVELS)

    def defines(self, method: str) -> bool:
        return inspect.getattr_static(self.game, method) is not vars(Game)[method]

    def require_valid_defaults(self) -> None:
        name = self.game.__name__
        if any(type(option.default) not in options.KINDS for option in self.options.values()):
            raise TypeError(f"each option of {name} needs a bool, int, float or str as its default")
        for key, option in self.options.items():
            if not isinstance(option.choices, Sequence) or not is_list(option.choices):
                raise wrong_shape(f"the choices of {name}'s option {key}", "a list", option.choices)
        try:
            options.checked(self.options, {})
        except Refusal as refusal:
            raise TypeError(f"a default of {name} is not allowed: {refusal.message}") from None

    def listed(self, variant: Variant) -> pb.Variant:
        def declared(name: str) -> Any:
            return getattr(self.game if getattr(variant, name) is None else variant, name)

        seats = declared("seats")
        if not is_list_of(seats, str) or not 1 <= len(seats) <= 64:
            raise TypeError(f'{self.game.__name__} needs 1 to 64 names of `seats`, like ["X", "O"]')
        for trait in "chance", "secrets", "reveal_at_end":
            if not isinstance(value := declared(trait), bool):
                raise wrong_shape(f"the `{trait}` of {self.game.__name__}", "True or False", value)
        traits = pb.Traits(
            chance=declared("chance"),
            secrets=declared("secrets"),
            reveal_at_end=declared("secrets") and declared("reveal_at_end"),
            default_actions=self.defines("default_action"),
        )
        title = variant.title or variant.id.replace("_", " ").capitalize()
        return pb.Variant(
            id=variant.id, title=title, seats=seats, traits=traits if traits.ByteSize() else None
        )

    def setup(self, given: pb.Setup, is_stored: bool = False) -> "Setup":
        variant = self.variants.get(given.variant or self.listing.variants[0].id)
        if variant is None:
            known = ", ".join(self.variants)
            message = f"{self.game.id} has no variant {given.variant!r}; it has {known}"
            raise Refusal("UNKNOWN_VARIANT", message)
        if given.start_position:
            raise Refusal("INVALID_POSITION", f"{self.game.id} begins only from its own start")
        try:
            values = from_struct(given.options)
        except ValueError:
            raise Refusal("INVALID_OPTION", "an option's number must be finite") from None
        read = options.filled if is_stored else options.checked
        return Setup(self, variant, read(self.options, values))


class Setup:
    """A variant of some rules, with a value for each option."""

    def __init__(self, rules: Rules, variant: pb.Variant, values: Mapping[str, Any]) -> None:
        self.rules, self.variant, self.options = rules, variant, MappingProxyType(values)
        self.seats = range(len(variant.seats))
        self.has_chance, self.has_secrets = variant.traits.chance, variant.traits.secrets
        self.attributes: dict[str, Any] = {
            "variant": variant.id,
            "options": self.options,
            "seats": tuple(variant.seats),
        }

    def message(self) -> pb.Setup:
        values = to_struct(self.options, "options") if self.options else None
        return pb.Setup(variant=self.variant.id, options=values)


class Catalog:
    """The games of one service, and their earlier versions."""

    def __init__(self, games: Iterable[type[Game]], earlier: Iterable[type[Game]] = ()) -> None:
        self.current: dict[str, Rules] = {}
        self.versions: dict[tuple[str, str], Rules] = {}
        for rules in map(Rules, games):
            if self.current.setdefault(rules.game.id, rules) is not rules:
                raise ValueError(
                    f"two games have the id {rules.game.id}; pass the old as `earlier`"
                )
            self.versions[rules.game.id, rules.game.version] = rules
        for rules in map(Rules, earlier):
            key = rules.game.id, rules.game.version
            if key[0] not in self.current or self.versions.setdefault(key, rules) is not rules:
                name = rules.game.__name__
                raise ValueError(f"{name} needs a served game's id, and a `version` of its own")
        if not self.current:
            raise ValueError("pass at least one subclass of teban.Game")

    def find(self, game: str, version: str = "") -> Rules:
        """A version that is not served is judged by the current rules."""
        if game not in self.current:
            raise Refusal("UNKNOWN_GAME", f"this service has no game {game!r}")
        return self.versions.get((game, version)) or self.current[game]


def is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, kind) for item in value)


def require_shapes(game: Any) -> None:
    name = game.__name__
    if not isinstance(game.title, str):
        raise wrong_shape(f"the `title` of {name}", "a string", game.title)
    if not is_list_of(game.variants, Variant):
        raise wrong_shape(f"the `variants` of {name}", "a list of teban.Variant", game.variants)
    for variant in game.variants:
        if not is_list_of(texts := (variant.id, variant.title), str):
            raise wrong_shape(f"the id and title of a variant of {name}", "strings", texts)
    if not isinstance(game.options, Mapping) or not is_list_of(list(game.options), str):
        raise wrong_shape(f"the `options` of {name}", "a dict by name", game.options)


def require_complete(game: Any) -> None:
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise TypeError(f"expected a subclass of teban.Game, and got {game!r}")
    name = game.__name__
    if missing := ", ".join(sorted(game.__abstractmethods__)):
        raise TypeError(f"{name} must define {missing}")
    game_id = getattr(game, "id", None)
    if not isinstance(game_id, str) or not re.fullmatch("[a-z0-9_-]{1,64}", game_id):
        raise TypeError(f"{name} needs an `id` of 1 to 64 characters from a-z, 0-9, _ and -")
    if not isinstance(game.version, str) or not game.version:
        raise TypeError(f'the `version` of {name} must be a string, like "2"')
    if not isinstance(game.turn, property):
        raise TypeError(f"{name} must assign `self.turn` in `start`, and not in the class")
    for hook in "sample", "policy":
        if inspect.isfunction(inspect.getattr_static(game, hook)):
            raise TypeError(
                f"{name}.{hook} must be a @classmethod, since a bot may not see the state"
            )
