// Tic-tac-toe. Replace it with your own game.

import { Game, type Outcome, type Section, cell, grid } from "teban";

const SQUARES = ["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"];
const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

export default class MyGame extends Game {
  static id = "my_game";
  static title = "My Game";
  static seats = ["X", "O"];

  // The fields are the state. This one has the seat that holds each square.
  owners: (number | null)[] = SQUARES.map(() => null);

  legal(): string[] {
    return SQUARES.filter((_, index) => this.owners[index] === null);
  }

  // The turn passes to the next seat, unless this method assigns `this.turn`.
  apply(seat: number, action: string): void {
    this.owners[SQUARES.indexOf(action)] = seat;
  }

  outcome(): Outcome | undefined {
    const winners = [0, 1].filter((seat) => LINES.some((line) => line.every((index) => this.owners[index] === seat)));
    if (winners.length > 0) return { winners, reason: "THREE_IN_A_ROW" };
    return this.owners.includes(null) ? undefined : { winners: [], reason: "BOARD_FULL" };
  }

  view(): Section[] {
    const cells = this.owners.map((owner, index) => {
      return owner === null ? cell("", { action: SQUARES[index] }) : cell(this.seats[owner], { color: owner ? "blue" : "red" });
    });
    const rows = [cells.slice(0, 3), cells.slice(3, 6), cells.slice(6)];
    return [grid(rows, { columnLabels: ["a", "b", "c"], rowLabels: ["3", "2", "1"] })];
  }
}
