// What the SDK does for a game's class, with no server.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Game, Playtest, Random, cell, grid } from "teban";

import { reward } from "../src/bots/search.js";
import { Auction, Dice, Race, Solo } from "./games.js";

test("typed text is trimmed, and matched without regard to case", () => {
  const match = new Playtest(Race);
  match.act(" two ");
  assert.deepEqual([match.game.total, match.toMove], [2, [1]]);
  assert.throws(() => match.act("three"), { reason: "ILLEGAL_ACTION", message: /"One", "Two"/ });
  assert.throws(() => match.act("One", 0), { reason: "NOT_YOUR_TURN" });
  assert.throws(() => match.act("One", 3), { reason: "INVALID_SEAT" });
});

test("options get the types of their defaults, and wrong ones are refused", () => {
  const { options } = new Playtest(Race, { options: { goal: "4", mode: "FAST", loud: "true" } }).game;
  assert.deepEqual(options, { goal: 4, mode: "fast", loud: true });
  for (const [name, value] of [
    ["goal", "0"],
    ["goal", "1.5"],
    ["goal", ""],
    ["mode", "other"],
    ["loud", "2"],
    ["toString", "1"],
  ]) {
    assert.throws(() => new Playtest(Race, { options: { [name]: value } }), { reason: "INVALID_OPTION" });
  }
  assert.throws(() => new Playtest(Race, { variant: "four" }), { reason: "UNKNOWN_VARIANT", message: /three, two/ });
});

test("a move does not change a constant that a field began as", () => {
  const EMPTY: string[] = [];
  class Logged extends Race {
    log = EMPTY;
    apply(seat: number, action: string) {
      this.log.push(action);
      return super.apply(seat, action);
    }
  }
  const match = new Playtest(Logged);
  match.act("One");
  assert.deepEqual([match.game.log, EMPTY], [["One"], []]);
});

test("a method with several draws changes the state once, and each draw is a step", () => {
  const match = new Playtest(Dice, { draws: [2, 6, 6, 1] });
  match.act("roll");
  assert.deepEqual([match.scores, match.game.sameLog, match.toMove], [[0, 0, 13], [2], [0]]);
  assert.deepEqual(
    match.told.map(({ publicText }) => publicText),
    ["drew 2", "", "rolled 6", "rolled 6", "rolled 1"],
  );
  assert.deepEqual(match.told.map(({ effects }) => effects).filter(Boolean), [{ faces: [6, 6, 1] }]);
});

test("catching the interruption of a draw changes nothing", () => {
  class Careless extends Dice {
    apply(seat: number) {
      try {
        this.points.set(seat, this.roll());
      } catch {
        this.points.set(seat, 100);
      }
      return { faces: [] };
    }
  }
  const match = new Playtest(Careless, { draws: [0, 4] });
  match.act("roll");
  assert.deepEqual(match.scores, [4, 0, 0]);
});

test("shuffles are uniform and may be long, and choices follow their weights", () => {
  class Draws extends Dice {
    order = [0, 1, 2];
    picked = "";
    start() {
      this.shuffle(this.order);
      this.picked = this.choice(["never", "rare", "common"], [0, 1, 3]);
    }
  }
  const counts = new Map<string, number>();
  for (let seed = 0; seed < 1_200; seed++) {
    const { order, picked } = new Playtest(Draws, { seed }).game;
    for (const key of [order.join(""), picked]) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  assert.equal(counts.size, 8);
  for (const [key, count] of counts)
    assert.ok(Math.abs(count - ({ rare: 300, common: 900 }[key] ?? 200)) < 50, `${key}: ${count}`);

  class Long extends Draws {
    order = [...Array(1_500).keys()];
  }
  const long = new Playtest(Long);
  assert.deepEqual([new Set(long.game.order).size, long.told.length], [1_500, 3]);
});

test("chance and notes say which trait they need", () => {
  class Rolls extends Race {
    start() {
      this.roll();
    }
  }
  class Tells extends Race {
    start() {
      this.tell(0, {});
    }
  }
  assert.throws(() => new Playtest(Rolls), /static chance = true/);
  assert.throws(() => new Playtest(Tells), /static secrets = true/);
});

test("a class that the SDK could not copy or call is refused, with the cure", () => {
  class Hidden extends Race {
    #count = 0;
    legal() {
      return [String(this.#count)];
    }
  }
  class Clash extends Race {
    // @ts-expect-error tsc finds it too, but tsx does not run tsc.
    scores = [0, 0];
  }
  assert.throws(() => new Playtest(Hidden), /#count.*private/);
  assert.throws(() => new Playtest(Clash as never), /field named scores/);
  assert.throws(() => grid([[cell()], []]), /one length/);
});

test("with secrets, a view has no position, no scores and no other seat's note", () => {
  const match = new Playtest(Auction, { draws: [[4, 2, 3]] });
  match.act("3", 2);
  assert.deepEqual(match.toMove, [0, 1]);
  assert.deepEqual(match.view(0), { text: "", diagram: "", detail: { worth: 4, bid: null }, sections: [], scores: [] });
  assert.deepEqual(match.told[0].notes[1], { seats: [1], detail: { worth: 2 } });
  assert.deepEqual(
    match.told.map(({ publicText }) => publicText),
    ["", ""],
  );
});

test("what start tells goes with its first draw, and is an error without one", () => {
  class Early extends Auction {
    start() {
      this.tell(1, { role: "spy" });
      this.announce("welcome");
      this.roll();
      super.start();
    }
  }
  const [first, second] = new Playtest(Early).told;
  assert.deepEqual([first.publicText, first.notes], ["welcome", [{ seats: [1], detail: { role: "spy" } }]]);
  assert.deepEqual([second.publicText, second.notes.length], ["", 3]);
  for (const say of [(game: Game) => game.tell(0, {}), (game: Game) => game.announce("welcome")]) {
    class Undrawn extends Auction {
      start = () => say(this);
    }
    assert.throws(() => new Playtest(Undrawn), /put it in the view/);
  }
});

test("without secrets, an action has no public text but its own", () => {
  class Loud extends Race {
    apply(seat: number, action: string) {
      this.announce("hello");
      return super.apply(seat, action);
    }
  }
  const match = new Playtest(Loud);
  match.act("One");
  assert.equal(match.told[0].publicText, "");
});

test("the last seat that has not withdrawn wins", () => {
  const match = new Playtest(Race, { variant: "two" });
  match.withdraw(0);
  assert.deepEqual([match.outcome, match.scores], [{ winners: [1], reason: "WITHDRAWAL" }, [0, 1]]);
  assert.throws(() => match.withdraw(1), { reason: "GAME_OVER" });
});

test("a withdrawn seat's turns are played within the step before them, and the rest share its win", () => {
  const match = new Playtest(Race, { options: { goal: 3 } });
  match.withdraw(1);
  match.act("Two");
  assert.deepEqual(match.told.at(-1)?.effects, {
    total: 2,
    played_for_withdrawn: [{ seat: 1, action: "One", effects: { total: 3 } }],
  });
  assert.deepEqual(match.outcome, { winners: [0, 2], reason: "GOAL" });
});

test("a win of a withdrawn seat goes to the best of the rest", () => {
  const match = new Playtest(Dice, { draws: [0, 5, 1, 2, 5, 1, 2] });
  match.withdraw(0);
  for (let move = 0; move < 4; move++) match.act("roll");
  assert.deepEqual([match.scores, match.outcome?.winners], [[10, 2, 4], [2]]);
});

test("the withdrawal of the last seat to move opens the simultaneous moves", () => {
  const match = new Playtest(Auction, { draws: [[4, 4, 4]] });
  match.act("1", 0);
  match.act("2", 2);
  match.withdraw(1);
  assert.deepEqual([match.told.at(-1)?.publicText, match.outcome?.winners], ["1 -1 2", [2]]);
});

test("a bot finds the winning move, the best score, and the best bid", () => {
  for (const [goal, action] of [
    [7, "One"],
    [8, "Two"],
  ] as const) {
    assert.equal(new Playtest(Race, { variant: "two", options: { goal } }).choose(4), action);
  }
  const solo = new Playtest(Solo);
  assert.deepEqual([solo.choose(3), solo.game.tally.count], ["5", 0]);
  assert.equal(new Playtest(Auction, { draws: [[3, 1, 1]] }).choose(4, 0), "3");
});

test("a bot goes by the scores when a game is too long to play out", () => {
  class Endless extends Game {
    static id = "endless";
    static seats = ["a", "b"];
    points = [0, 0];
    moves = 0;
    legal = () => ["0", "1"];
    apply = (seat: number, action: string) => void (this.points[seat] += this.moves++ ? 0 : Number(action));
    scores = () => this.points;
    outcome = () => undefined;
    view = () => [];
  }
  assert.equal(new Playtest(Endless).choose(2), "1");
});

test("a bot does not expect a simultaneous move to be answered", () => {
  // A bet on one of five numbers wins unless the other seat guesses it. Staying out is a draw.
  class Bet extends Game {
    static id = "bet";
    static seats = ["a", "b"];
    static secrets = true;
    picks = ["", ""];
    start = () => void (this.turn = [0, 1]);
    legal = (seat: number) => ["1", "2", "3", "4", "5", ...(seat === 0 ? ["out"] : [])];
    apply = (seat: number, action: string) => void (this.picks[seat] = action);
    outcome() {
      const [bet, guess] = this.picks;
      return bet && guess ? { winners: bet === "out" ? [] : [Number(bet === guess)], reason: "SHOWN" } : undefined;
    }
    view = () => [];
    static sample = () => Object.assign(new Bet(), { turn: [0, 1] });
  }
  for (let seed = 0; seed < 3; seed++) assert.notEqual(new Playtest(Bet, { seed }).choose(4, 0), "out");
});

test("a reward is four fifths the share of the win, and one fifth the place between the lowest and highest score", () => {
  const won = { winners: [0], reason: "WON" };
  assert.deepEqual([reward(0, won, [9, 5, 1]), reward(1, won, [9, 5, 1]), reward(2, won, [9, 5, 1])], [1, 0.1, 0]);
  assert.deepEqual([reward(1, undefined, [9, 5, 1]), reward(0, undefined, []), reward(0, won, [7])], [0.5, 0.5, 7]);
});

test("all 64 bits of a seed count", () => {
  const firsts = [0n, 1n, 1n << 32n, 1n << 63n].map((seed) => new Random(seed).next());
  assert.equal(new Set(firsts).size, 4);
});
