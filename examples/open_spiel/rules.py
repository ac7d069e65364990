"""OpenSpiel's games as one teban rules service: python rules.py [ADDRESS [GAME...]]"""

import argparse
import sys
from functools import lru_cache
from typing import Any

import pyspiel
import teban

TYPE = pyspiel.GameType
SEED_COUNT = 1 << 30
# These games draw their own numbers, from a parameter that teban's first draw supplies.
SEEDS = {
    "deep_sea": "seed",
    "negotiation": "rng_seed",
    "stones_and_gems": "rng_seed",
    "tarok": "rng_seed",
}
# README.md says why some are left out.
GAMES = {
    f"spiel_{kind.short_name}": kind
    for kind in pyspiel.registered_games()
    if kind.default_loadable
    and kind.short_name not in ("bridge_uncontested_bidding", "crossword")
    and kind.dynamics != TYPE.Dynamics.MEAN_FIELD
}


@lru_cache(maxsize=256)
def load(name: str, seed: int | None = None) -> Any:
    return pyspiel.load_game(name, {} if seed is None else {SEEDS[name]: seed})


class Spiel(teban.Game):
    """An OpenSpiel state, with the sealed choices of a simultaneous move and any withdrawal."""

    version, variants, reveal_at_end = "2.0.2", (teban.Variant("default"),), True
    kind: Any
    is_open: bool
    """Whether everyone may see the whole state."""
    seed: int | None
    chosen: dict[str, tuple[int, str]]
    leaver: int | None

    def start(self) -> None:
        seed = self.roll(SEED_COUNT) - 1 if self.kind.short_name in SEEDS else None
        self.load_state([seed, [], {}, None])
        self.tell_changes([""] * len(self.seats))
        self.go_to_a_turn()

    def legal(self, seat: int) -> list[str]:
        return list(self.actions(seat))

    def apply(self, seat: int, action: str) -> None:
        number = self.actions(seat)[action]
        if not self.state.is_simultaneous_node():
            self.play(number, action)
        else:
            self.chosen[str(seat)] = number, action
            if not self.to_move():
                chosen = [self.chosen.pop(str(at), (0, "-")) for at in range(len(self.seats))]
                self.play([number for number, _ in chosen], " | ".join(text for _, text in chosen))
        self.go_to_a_turn()

    def withdraw(self, seat: int) -> None:
        """OpenSpiel cannot play on without a seat."""
        self.leaver = seat

    def outcome(self) -> teban.Outcome | None:
        seats = range(len(self.seats))
        if self.leaver is not None:
            return teban.Outcome([seat for seat in seats if seat != self.leaver], "WITHDRAWAL")
        if not self.state.is_terminal():
            return None
        scores = self.state.returns()
        is_won = max(scores) > min(scores) or max(scores) > 0
        winners = [seat for seat in seats if is_won and scores[seat] == max(scores)]
        return teban.Outcome(winners, "FINISHED", scores)

    def scores(self) -> list[float]:
        """There are none before the end, since they may tell a secret."""
        return []

    def position(self) -> str:
        chosen = sorted((seat, list(choice)) for seat, choice in self.chosen.items())
        return f"{self.state}\n{self.seed} {chosen} {self.leaver}"

    def view(self, seat: int | None) -> teban.View:
        return teban.View(text=self.seen_by(seat))

    def save_state(self) -> Any:
        return [self.seed, self.moves, self.chosen, self.leaver]

    def load_state(self, saved: Any) -> None:
        self.seed, moves, self.chosen, self.leaver = saved
        # A game that draws its own numbers keeps its generator, so it cannot be shared.
        loader = load if self.seed is None else load.__wrapped__
        self.state = loader(self.kind.short_name, self.seed).new_initial_state()
        self.moves: list[int | list[int]] = []
        self.named: dict[int, dict[str, int]] = {}
        for move in moves:
            self.advance(move)

    def copy_state(self, other: "Spiel") -> None:
        if self.seed is not None:
            return super().copy_state(other)
        other.seed, other.leaver, other.chosen = None, self.leaver, self.chosen.copy()
        other.state, other.moves, other.named = self.state.clone(), self.moves.copy(), {}

    def advance(self, move: int | list[int]) -> None:
        if self.kind.short_name == "morpion_solitaire":
            self.state.legal_actions()  # It finds a move in the list that it made last.
        (self.state.apply_actions if isinstance(move, list) else self.state.apply_action)(move)
        self.moves.append(move)
        self.named.clear()

    def play(self, move: int | list[int], text: str) -> None:
        if self.is_open:
            self.advance(move)
            self.announce(text)
        else:
            before = [self.seen_by(seat) for seat in range(len(self.seats))]
            self.advance(move)
            self.tell_changes(before)

    def tell_changes(self, before: list[str]) -> None:
        for seat in () if self.is_open else range(len(self.seats)):
            if (seen := self.seen_by(seat)) != before[seat]:
                self.tell(seat, {"observation": seen})

    def go_to_a_turn(self) -> None:
        while self.state.is_chance_node():
            drawn = self.draw()
            self.play(drawn, self.state.action_to_string(pyspiel.PlayerId.CHANCE, drawn))
        self.turn = self.to_move()

    def draw(self) -> int:
        outcomes, odds = zip(*self.state.chance_outcomes(), strict=True)
        return int(self.choice(outcomes, odds))

    def to_move(self) -> list[int]:
        if self.state.is_terminal():
            return []
        if not self.state.is_simultaneous_node():
            return [self.state.current_player()]
        waiting = (seat for seat in range(len(self.seats)) if str(seat) not in self.chosen)
        return [seat for seat in waiting if self.state.legal_actions(seat)]

    def actions(self, seat: int) -> dict[str, int]:
        """Each action's text and number. The number is added to a name that is not unique."""
        if seat not in self.named:
            self.named[seat] = actions = {}
            for action in self.state.legal_actions(seat):
                name = " ".join(self.state.action_to_string(seat, action).split())
                actions[name if name and name not in actions else f"{name}#{action}"] = action
        return self.named[seat]

    def seen_by(self, seat: int | None) -> str:
        """OpenSpiel's names of actions often hold secrets, so a seat gets only its observation."""
        if self.is_open:
            return str(self.state)
        if seat is None or not self.moves and self.seed is None:
            return ""
        if self.kind.provides_observation_string:
            return str(self.state.observation_string(seat))
        return str(self.state.information_state_string(seat))


class OpenRounds(Spiel):
    """A game that hides only the choices of the present round, so that a bot can search it."""

    def view(self, seat: int | None) -> teban.View:
        return teban.View(text=self.seen_by(seat), detail={"moves": self.moves})

    @classmethod
    def sample(cls, known: teban.Knowledge) -> "OpenRounds":
        game = cls.blank(known)
        game.load_state([None, known.detail["moves"], {}, None])
        game.turn = game.to_move()
        return game


def game_class(game_id: str) -> type[Spiel]:
    kind = GAMES[game_id]
    # A seed would tell the future, so it is secret.
    is_seeded, is_simultaneous = (
        kind.short_name in SEEDS,
        kind.dynamics == TYPE.Dynamics.SIMULTANEOUS,
    )
    is_open = not is_seeded and kind.information != TYPE.Information.IMPERFECT_INFORMATION
    is_perfect = is_open and kind.information == TYPE.Information.PERFECT_INFORMATION
    declared = {
        "id": game_id,
        "title": kind.long_name,
        "seats": [f"player {seat}" for seat in range(load(kind.short_name).num_players())],
        "chance": is_seeded or kind.chance_mode != TYPE.ChanceMode.DETERMINISTIC,
        "secrets": is_simultaneous or not is_open,
        "kind": kind,
        "is_open": is_open,
    }
    return type(game_id, (OpenRounds if is_perfect and is_simultaneous else Spiel,), declared)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", nargs="?", help="HOST:PORT")
    parser.add_argument("games", nargs="*", help="ids such as spiel_hearts [default: all]")
    parser.add_argument("--secret", help="what callers must send")
    given = parser.parse_intermixed_args()
    if unknown := set(given.games) - GAMES.keys():
        sys.exit(f"there is no game {min(unknown)}; an id is like spiel_kuhn_poker")
    games = map(game_class, sorted(set(given.games) or GAMES))
    teban.serve(*games, address=given.address, secret=given.secret, args=[])
