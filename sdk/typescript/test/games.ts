// Small games, each with something that the SDK must handle.

import { Game, type Knowledge, button, label, row } from "teban";

/** Three seats, no traits and no `withdraw`. Whoever reaches the goal wins. */
export class Race extends Game<{ goal: number; mode: string; loud: boolean }> {
  static id = "race";
  static variants = [
    { id: "three", seats: ["a", "b", "c"] },
    { id: "two", seats: ["a", "b"] },
  ];
  static options = {
    goal: { default: 10, min: 1 },
    mode: { default: "slow", choices: ["fast", "slow"] },
    loud: { default: false },
  };
  total = 0;
  last = 0;
  legal() {
    return ["One", "Two"].slice(0, this.options.goal - this.total);
  }
  apply(seat: number, action: string) {
    this.total += action === "One" ? 1 : 2;
    this.last = seat;
    return { total: this.total };
  }
  outcome() {
    return this.total < this.options.goal ? undefined : { winners: [this.last], reason: "GOAL" };
  }
  view() {
    return [label(`${this.total}`), row(this.legal().map((action) => button(action)))];
  }
}

/** A 6 rolls again, so one action may make several draws. The state has a Map, a Set and one array in two places. */
export class Dice extends Game {
  static id = "dice";
  static seats = ["a", "b", "c"];
  static chance = true;
  points = new Map<number, number>();
  faces = new Set<number>();
  log: number[] = [];
  sameLog = this.log;
  start() {
    this.turn = this.choice([0, 1, 2]);
  }
  legal() {
    return ["roll", "pair"];
  }
  apply(seat: number, action: string) {
    const faces = action === "pair" ? this.roll(3, 2) : [this.roll()];
    while (faces.at(-1) === 6) faces.push(this.roll());
    for (const face of faces) this.faces.add(face);
    this.log.push(seat);
    this.points.set(
      seat,
      faces.reduce((sum, face) => sum + face, this.points.get(seat) ?? 0),
    );
    return { faces };
  }
  scores() {
    return [0, 1, 2].map((seat) => this.points.get(seat) ?? 0);
  }
  outcome() {
    const best = Math.max(...this.scores());
    return this.sameLog.length < 6 ? undefined : { winners: [this.scores().indexOf(best)], reason: "HIGHEST" };
  }
  view() {
    return [label(`${this.scores().join(" ")}, and seat ${this.turn} rolls`)];
  }
}

/** Sealed bids for a prize whose worth each seat is told in secret. */
export class Auction extends Game {
  static id = "auction";
  static seats = ["a", "b", "c"];
  static chance = true;
  static secrets = true;
  worth: number[] = [];
  bids: (number | null)[] = [null, null, null];
  start() {
    this.worth = this.roll(4, 3);
    this.worth.forEach((worth, seat) => this.tell(seat, { worth }));
    this.turn = [0, 1, 2];
  }
  legal(seat: number) {
    return Array.from({ length: this.worth[seat] + 1 }, (_, bid) => String(bid));
  }
  apply(seat: number, action: string) {
    this.bids[seat] = Number(action);
    if (this.outcome()) this.announce(this.bids.join(" "));
  }
  withdraw(seat: number) {
    this.bids[seat] = -1;
    if (this.outcome()) this.announce(this.bids.join(" "));
  }
  scores() {
    return this.bids.map((bid) => bid ?? 0);
  }
  outcome() {
    return this.bids.includes(null)
      ? undefined
      : { winners: [this.bids.indexOf(Math.max(...this.scores()))], reason: "HIGHEST_BID" };
  }
  view(seat: number | undefined) {
    return { detail: seat === undefined ? {} : { worth: this.worth[seat], bid: this.bids[seat] } };
  }
  static sample({ seat, withdrawn, detail, random }: Knowledge<{ worth: number }>) {
    const game = new Auction();
    game.worth = game.seats.map((_, other) => (other === seat ? detail.worth : 1 + random.below(4)));
    for (const leaver of withdrawn) game.bids[leaver] = -1;
    game.turn = [0, 1, 2];
    return game;
  }
}

class Tally {
  count = 0;
  add(amount: number) {
    this.count += amount;
  }
}

/** One seat, a score, and a state that holds an instance of a class. */
export class Solo extends Game {
  static id = "solo";
  static seats = ["only"];
  tally = new Tally();
  moves = 0;
  legal() {
    return ["1", "5", "3"];
  }
  apply(_seat: number, action: string) {
    this.tally.add(Number(action));
    this.moves++;
  }
  outcome() {
    return this.moves < 3 ? undefined : { winners: [], reason: "DONE", scores: [this.tally.count] };
  }
  view() {
    return [label(`${this.tally.count}`)];
  }
}

/** It has secrets and no bot, and throws on request. */
export class Fragile extends Game {
  static id = "fragile";
  static seats = ["a", "b"];
  static secrets = true;
  legal() {
    return ["wait", "throw"];
  }
  apply(_seat: number, action: string) {
    if (action === "throw") throw new Error("the ace is up my sleeve");
  }
  outcome() {
    return undefined;
  }
  view() {
    return [];
  }
}

/** Its bot hangs at level 2, and ends its process at level 3. Otherwise it says "Two". */
export class Moody extends Race {
  static id = "moody";
  static policy(_known: Knowledge, level: number) {
    if (level === 2) for (console.error("stuck"); ;);
    if (level === 3) process.exit(1);
    return "Two";
  }
}

class FirstRules extends Race {
  static id = "changed";
}

export class SecondRules extends FirstRules {
  static version = "2";
  static earlier = [FirstRules];
  legal() {
    return ["One"];
  }
}
