// Games through `teban rules check`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CheckError, check } from "teban/node";

import { Hearts } from "../../../examples/hearts/hearts.js";
import { Auction, Dice, Fragile, Race, SecondRules, Solo } from "./games.js";

test("games with chance, secrets, simultaneous moves, three seats and withdrawals keep the contract", async () => {
  const { variants, warnings } = await check([Race, Dice, Auction, Solo, SecondRules], { games: 2 });
  assert.deepEqual(warnings, []);
  assert.deepEqual(variants.filter(({ moves }) => moves > 0).length, 7);
  assert.deepEqual(
    variants.filter(({ draws }) => draws > 0).map(({ game }) => game),
    ["dice", "auction"],
  );
  assert.deepEqual(
    variants.filter(({ twins }) => twins > 0).map(({ game }) => game),
    ["auction"],
  );
});

test("Hearts keeps the contract into a second hand, with a seat that withdraws", async () => {
  const { variants, warnings } = await check(Hearts, { games: 1, maxMoves: 48 });
  assert.deepEqual([variants[0].draws, warnings], [2, []]);
});

test("a view that shows another seat's secret fails the check", async () => {
  class Leaky extends Auction {
    view() {
      return { detail: { worth: this.worth[0], bid: null } };
    }
  }
  await assert.rejects(check(Leaky), (error) => error instanceof CheckError && error.faults[0].reason === "LEAK");
});

test("a game that may have forgotten its secrets gets a process warning", async (context) => {
  class Forgetful extends Race {
    static chance = true;
    deck: number[] = [];
    start() {
      this.deck = this.shuffled([1, 2, 3, 4, 5, 6, 7, 8]);
    }
  }
  const emitWarning = context.mock.method(process, "emitWarning", () => {});
  await check(Forgetful, { variant: "two", games: 1 });
  assert.match(String(emitWarning.mock.calls[0]?.arguments[0]), /race two: POSSIBLE_LEAK/);
});

test("a game's exception comes with the moves and the author's own stack", async () => {
  await assert.rejects(check(Fragile), {
    message: /CALL_FAILED.*up my sleeve\n {2}after the start\n[^]*at Fragile\.apply .*games\.ts/,
  });
});

test("a wrong option or a missing program is an error that names it", async (context) => {
  await assert.rejects(check(Race, { options: { goal: 0 } }), /INVALID_OPTION/);
  process.env.TEBAN_BIN = "/no/such/teban";
  context.after(() => delete process.env.TEBAN_BIN);
  await assert.rejects(check(Race), /cannot run \/no\/such\/teban.*TEBAN_BIN/);
});
