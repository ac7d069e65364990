"""Connect Four for teban, with bots and a board: python rules.py [ADDRESS]"""

import teban

COLUMNS, HEIGHT, DISCS = "1234567", 6, "XO"
COLORS: dict[str, teban.Color] = {"X": "red", "O": "yellow"}


class ConnectFour(teban.Game):
    id, title, seats = "connect_four", "Connect Four", tuple(DISCS)
    variants = (teban.Variant("standard", "7 by 6"),)

    def start(self) -> None:
        self.columns = dict.fromkeys(COLUMNS, "")  # Each has its discs, from the bottom up.

    def legal(self, seat: int) -> list[str]:
        return [name for name, discs in self.columns.items() if len(discs) < HEIGHT]

    def apply(self, seat: int, action: str) -> None:
        self.columns[action] += DISCS[seat]

    def outcome(self) -> teban.Outcome | None:
        # In one string, with a gap after each column, every line is a slice with a fixed stride.
        cells = "".join(discs.ljust(HEIGHT + 1) for discs in self.columns.values())
        strides = 1, HEIGHT, HEIGHT + 1, HEIGHT + 2
        lines = " ".join([cells[at::by] for by in strides for at in range(by)])
        if winners := [seat for seat, disc in enumerate(DISCS) if disc * 4 in lines]:
            return teban.Outcome(winners, "FOUR_IN_A_ROW")
        return None if self.legal(self.turn) else teban.Outcome([], "BOARD_FULL")

    def refusal(self, seat: int, action: str) -> teban.Refusal:
        if action in self.columns:
            return teban.Refusal("COLUMN_FULL", f"column {action} is full")
        return teban.Refusal("MALFORMED_ACTION", "a move is 1 to 7")

    def position(self) -> str:
        return "/".join(self.columns.values())

    def view(self, seat: int | None) -> teban.Section:
        rows = [[self.cell(name, row) for name in COLUMNS] for row in reversed(range(HEIGHT))]
        return teban.grid(rows, column_labels=COLUMNS)

    def cell(self, column: str, row: int) -> teban.Item:
        if disc := self.columns[column][row : row + 1]:
            return teban.disc(disc, color=COLORS[disc], action=column)
        return teban.cell(action=column)


if __name__ == "__main__":
    teban.serve(ConnectFour)
