"""A match with no server, for a game's own tests."""

import math
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, Generic, TypeVar, cast

from teban.engine.bots import Bot
from teban.engine.dealer import fits
from teban.engine.game import Game
from teban.engine.judge import rule, started
from teban.engine.plain import to_struct
from teban.engine.rules import Rules
from teban.engine.standing import result_of
from teban.engine.values import Outcome, Refusal
from teban.engine.views import view_of
from teban.game.v1.game_pb2 import Action, Chance, Position, Setup, Step, Withdrawal
from teban.rules.v1.rules_pb2 import ChooseActionRequest, Ruling

G = TypeVar("G", bound=Game)


class Playtest(Generic[G]):
    """Plays a game as a gateway would. A step that is not legal raises its `Refusal`.

        match = teban.Playtest(Pig)
        match.act("roll", draws=[1])
        assert match.to_move == [1]

    `draws` lists what the next calls of `roll`, `choice` and `shuffle` are to give: a face or a
    list of faces, an item, or the items that come first. Any further draws come from `seed`.
    """

    def __init__(
        self,
        game: type[G],
        variant: str = "",
        options: Mapping[str, Any] | None = None,
        *,
        draws: Iterable[Any] = (),
        seed: int = 0,
    ) -> None:
        setup = Setup(variant=variant, options=to_struct(options or {}, "options"))
        self._table, self._random = started(Rules(game).setup(setup)), Random(seed)
        self.rulings: list[Ruling] = []
        """Every step so far, with its `text`, `effects`, `public_text` and `notes`."""
        self._draw(draws)

    @property
    def game(self) -> G:
        """The present state. Change its attributes to set up a position."""
        return cast(G, self._table.game)

    @property
    def to_move(self) -> list[int]:
        """The seats that may act."""
        return list(self._table.to_move())

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended, with its scores."""
        return result_of(self._table)[0]

    def legal(self, seat: int | None = None) -> list[str]:
        """The actions of a seat, which by default is the first to move."""
        seat = self._seat(seat)
        return self._table.legal(seat) if seat in self.to_move else []

    def view(self, seat: int | None = None) -> Position:
        """What a seat sees, or by default a spectator."""
        return view_of(self._table, seat)[0]

    def act(
        self, action: str, seat: int | None = None, *, draws: Iterable[Any] = ()
    ) -> list[Ruling]:
        """Plays an action, and returns its ruling and those of its draws."""
        return self._step(Step(seat=self._seat(seat), action=Action(text=action)), draws)

    def withdraw(self, seat: int, *, draws: Iterable[Any] = ()) -> list[Ruling]:
        """Resigns for a seat."""
        return self._step(Step(seat=seat, withdrawal=Withdrawal()), draws)

    def choose(self, level: int, seat: int | None = None) -> str:
        """The action that a bot would play, with no limit on its time."""
        seat, seed = self._seat(seat), self._random.getrandbits(64)
        if seat not in self.to_move:
            raise Refusal("NOT_YOUR_TURN", "the bot's seat is not to move")
        request = ChooseActionRequest(seat=seat, level=level, seed=seed)
        request.withdrawn_seats.extend(self._table.withdrawn)
        if self._table.setup.has_secrets:
            request.view.CopyFrom(self.view(seat))
            request.legal_actions.extend(self.legal(seat))
        return Bot(self._table, request).choose(math.inf)

    def _seat(self, seat: int | None) -> int:
        return (self.to_move or [0])[0] if seat is None else seat

    def _step(self, step: Step, draws: Iterable[Any]) -> list[Ruling]:
        first = len(self.rulings)
        self.rulings.append(rule(self._table, step))
        self._draw(draws)
        return self.rulings[first:]

    def _draw(self, draws: Iterable[Any]) -> None:
        table, wanted, values = self._table, list(draws), list[int]()
        while table.pending and (due := table.due):
            if not values and wanted:
                values = due.values_for(wanted[0])
                if not fits(values, due.bounds):
                    raise ValueError(f"the draw that is due cannot give {wanted[0]!r}")
                del wanted[0]
            values = values or [self._random.randrange(bound) for bound in due.bounds]
            count = len(table.pending.bounds)
            self.rulings.append(rule(table, Step(chance=Chance(values=values[:count]))))
            del values[:count]
        if wanted:
            raise ValueError(f"the game did not ask for the draws {wanted!r}")
