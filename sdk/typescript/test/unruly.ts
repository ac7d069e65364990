// A game that would block or end the process that serves it.

import { Game } from "teban";

export class Unruly extends Game {
  static id = "unruly";
  static seats = ["a", "b"];
  static chance = true;
  static secrets = true;
  legal = () => ["wait", "return", "drop", "loop"];
  apply(_seat: number, action: string) {
    const rollLater = async () => this.roll();
    if (action === "return") return rollLater();
    if (action === "drop") void rollLater();
    if (action === "loop") for (;;);
  }
  outcome = () => undefined;
  view = () => [];
}
