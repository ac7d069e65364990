"""Usage: raffle.py ADDRESS

A game whose steps tell all that a step can tell. The tests do not serve it, so it also stands for
a game that has been retired.
"""

from collections.abc import Mapping
from typing import Any

import teban


class Raffle(teban.Game):
    id, title, seats = "raffle", "Raffle", ("first", "second", "third")
    chance = secrets = True

    def start(self) -> None:
        self.tickets = [0, 0, 0]
        self.turn = [0, 1, 2]

    def legal(self, seat: int) -> list[str]:
        return ["draw", "look"]

    def apply(self, seat: int, action: str) -> Mapping[str, Any] | None:
        if action == "look":
            self.tell(seat, {"ticket": self.tickets[seat]})
            return None
        self.tickets[seat] = self.roll(100)
        return {"drew": seat}

    def withdraw(self, seat: int) -> Mapping[str, Any]:
        self.announce("hands the ticket over")
        self.tell((seat + 1) % 3, {"ticket": self.tickets[seat]})
        return {"tickets": 1}

    def outcome(self) -> teban.Outcome | None:
        return None

    def view(self, seat: int | None) -> str:
        return "" if seat is None else str(self.tickets[seat])


if __name__ == "__main__":
    teban.serve(Raffle)
