"""The rules of My Game. `python rules.py [ADDRESS]` serves them."""

import teban

MARKS = "XO"
ROWS = [[column + row for column in "abc"] for row in "321"]
COLUMNS = [list(column) for column in zip(*ROWS, strict=True)]
LINES = [*ROWS, *COLUMNS, ["a1", "b2", "c3"], ["a3", "b2", "c1"]]


class MyGame(teban.Game):
    id = "my_game"
    title = "My Game"
    seats = ("X", "O")

    def start(self) -> None:
        """The attributes are the game's state."""
        self.marks = {square: "" for row in ROWS for square in row}

    def legal(self, seat: int) -> list[str]:
        return [square for square, mark in self.marks.items() if not mark]

    def apply(self, seat: int, action: str) -> None:
        """The turn passes to the next seat, unless this assigns `self.turn`."""
        self.marks[action] = MARKS[seat]

    def outcome(self) -> teban.Outcome | None:
        for seat, mark in enumerate(MARKS):
            if any(all(self.marks[square] == mark for square in line) for line in LINES):
                return teban.Outcome([seat], "THREE_IN_A_ROW")
        return teban.Outcome([], "BOARD_FULL") if all(self.marks.values()) else None

    def view(self, seat: int | None) -> teban.Section:
        """A click on a cell plays its action."""
        cells = [[teban.cell(self.marks[square], action=square) for square in row] for row in ROWS]
        return teban.grid(cells, column_labels="abc", row_labels="321")


if __name__ == "__main__":
    teban.serve(MyGame)
