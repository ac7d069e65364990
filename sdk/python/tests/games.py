"""Small games with each feature. As a script, it serves them."""

import enum
import os
import time
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import teban

THREE = teban.Variant("three", seats=("a", "b", "c"))


class Pig(teban.Game):
    """Chance, options, and leavers whose turns are played for them."""

    id, seats, chance = "pig", ("a", "b"), True
    variants = (teban.Variant("two"), THREE)
    options: ClassVar = {
        "goal": teban.Option(12, min=1),
        "fast": False,
        "die": teban.Option("d6", choices=("d4", "d6")),
    }

    def start(self):
        self.banked, self.at_stake = [0] * len(self.seats), 0

    def legal(self, seat):
        return ["roll", "hold"]

    def apply(self, seat, action):
        if action == "hold":
            self.banked[seat] += self.at_stake
            self.at_stake = 0
            return {"banked": self.banked[seat]}
        self.at_stake += 100  # An interrupted run must leave no trace of this.
        face = self.roll(int(self.options["die"][1:]))
        self.at_stake = 0 if face == 1 else self.at_stake + face - 100
        if face > 1:
            self.turn = seat
        return {"face": face}

    def outcome(self):
        winners = [
            seat for seat, points in enumerate(self.banked) if points >= self.options["goal"]
        ]
        return teban.Outcome(winners, "GOAL") if winners else None

    def scores(self):
        return self.banked


class Auction(teban.Game):
    """Sealed bids, and a `withdraw` that may open them."""

    id, secrets, variants = "auction", True, (THREE,)

    def start(self):
        self.bids, self.points, self.gone, self.rounds, self.turn = {}, [0] * 3, [], 0, range(3)

    def legal(self, seat):
        return ["1", "2", "3"]

    def apply(self, seat, action):
        self.bids[seat] = int(action)
        self.open_if_complete()

    def withdraw(self, seat):
        self.gone.append(seat)
        self.bids.pop(seat, None)
        self.open_if_complete()

    def open_if_complete(self):
        if len(self.bids) + len(self.gone) == 3:
            self.announce(str(sorted(self.bids.items())))
            self.points[max(sorted(self.bids), key=self.bids.get)] += 1
            self.bids, self.rounds, self.turn = {}, self.rounds + 1, range(3)

    def outcome(self):
        return teban.Outcome([self.points.index(max(self.points))]) if self.rounds == 3 else None

    def scores(self):
        return self.points

    def view(self, seat):
        return teban.View(detail={"bid": self.bids.get(seat)}, scores=self.points)


class Suit(enum.Enum):
    HEARTS, SPADES = 1, 2


@dataclass(frozen=True, slots=True)
class Card:
    suit: Suit
    rank: int


DECK = {Card(suit, rank) for suit in Suit for rank in (1, 2)}


class Guess(teban.Game):
    """A secret deal in several draws. Whoever first names the other's suit wins."""

    id, seats, chance, secrets = "guess", ("a", "b"), True, True

    def start(self):
        self.cards, self.winner = [], None
        for seat in 0, 1:
            self.cards.append(self.choice(DECK - set(self.cards)))
            self.tell(seat, {"card": self.cards[seat]})
            self.announce(f"dealt to {self.seats[seat]}")

    def legal(self, seat):
        return {suit.name for suit in Suit}

    def apply(self, seat, action):
        self.announce(action)
        self.winner = seat if self.cards[1 - seat].suit.name == action else 1 - seat

    def outcome(self):
        return None if self.winner is None else teban.Outcome([self.winner])

    def view(self, seat):
        return teban.View(detail={"card": None if seat is None else self.cards[seat]})

    @classmethod
    def sample(cls, known):
        game, own = (
            cls.blank(known),
            Card(Suit[known.detail["card"]["suit"]], known.detail["card"]["rank"]),
        )
        other = known.random.choice(sorted(DECK - {own}, key=repr))
        game.cards, game.winner = [own, other] if known.seat == 0 else [other, own], None
        return game


class Words(teban.Game):
    """It is as careless with sets of strings as an author might be."""

    id, seats = "words", ("a", "b")

    def start(self):
        self.left, self.order = set("abcdefgh"), list(set("stuvwxyz"))

    def legal(self, seat):
        return list(self.left)

    def apply(self, seat, action):
        self.left.remove(action)

    def outcome(self):
        return None if self.left else teban.Outcome()


class Moody(Words):
    """Its bot notes its process. It dies at level 2 and hangs at level 3."""

    id = "moody"

    @classmethod
    def policy(cls, known, level):
        Path(os.environ["NOTE"]).write_text(f"{os.getpid()} {os.getppid()} {os.nice(0)}")
        if level == 2:
            os._exit(1)
        if level == 3:
            time.sleep(120)
        return "h"


if __name__ == "__main__":
    teban.serve(Pig, Guess, Words, Moody, workers=1)
