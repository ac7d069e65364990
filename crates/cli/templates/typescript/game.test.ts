import assert from "node:assert/strict";
import { test } from "node:test";

import { Playtest } from "teban";
import { check } from "teban/node";

import MyGame from "./game.js";

test("three in a row wins", () => {
  const match = new Playtest(MyGame);
  for (const action of ["a1", "a2", "b1", "b2", "c1"]) match.act(action);
  assert.deepEqual(match.outcome, { winners: [0], reason: "THREE_IN_A_ROW" });
});

test("the game keeps teban's contract", async () => {
  const { warnings } = await check(MyGame);
  assert.deepEqual(warnings, []);
});
