// What an author may write when no compiler checks the types.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Game, Playtest, button, card, cell, grid, label, row } from "teban";

class Plain extends Game {
  static id = "plain";
  static seats = ["a", "b"];
  static chance = true;
  legal = () => ["x"];
  apply() {}
  outcome = () => undefined;
  view = () => [];
}

/** Starts a game that has these members and these static members. */
function start(members: object, statics: object = {}) {
  class Changed extends Plain {
    constructor() {
      super();
      Object.defineProperties(this, Object.getOwnPropertyDescriptors(members));
    }
  }
  return new Playtest(Object.assign(Changed, statics));
}

test("a declaration of the wrong shape, or without static, is refused with its cause", () => {
  for (const [name, value] of Object.entries({ secrets: true, revealAtEnd: true, chance: true, id: "x", seats: ["a"] })) {
    assert.throws(() => start({ [name]: value }), new RegExp(`write "static ${name}"`));
  }
  for (const [statics, message] of [
    [{ seats: 2 }, /seats in its class to be a list of names/],
    [{ secrets: "yes" }, /secrets .* true or false/],
    [{ secret: true }, /write "static secrets"/],
    [{ variants: ["short"] }, /variants .* a list such as/],
    [{ variants: [{ id: "short", secret: true }] }, /has secret in its variant short/],
    [{ options: { goal: { min: 1 } } }, /a default for its option goal/],
    [{ options: { goal: [1, 2] } }, /default in its option goal/],
    [{ policy: async () => "x" }, /policy .* not async/],
  ] as const) {
    assert.throws(() => start({}, statics), message);
  }
  assert.deepEqual(start({ chance: ["go to jail"] }).toMove, [0]);
});

test("a plain value is an option's default", () => {
  assert.deepEqual(start({}, { options: { goal: 3, name: "x" } }).game.options, { goal: 3, name: "x" });
});

test("an async method is refused, and a promise fails the call that returned it", () => {
  class Async extends Plain {
    async deal() {}
  }
  assert.throws(() => new Playtest(Async), /async method deal/);
  for (const method of ["start", "legal", "apply", "outcome", "scores", "position", "canonical", "view"]) {
    assert.throws(
      () => {
        const match = start({ [method]: () => Promise.reject(new Error("too late")) });
        match.act(" x");
        match.view();
      },
      new RegExp(`${method} returned a promise`),
    );
  }
});

test("an outcome or scores of the wrong shape are an error that names the method", () => {
  const reason = "DONE";
  for (const outcome of [{ winner: 0, reason }, { winners: 0, reason }, { winners: [2], reason }, 0, true, [0]]) {
    assert.throws(() => start({ outcome: () => outcome }).outcome, /outcome must return/);
  }
  for (const scores of [{ 0: 1, 1: 2 }, new Map(), new Map([[0, 1]]), [1], [1, NaN], 0]) {
    assert.throws(() => start({ scores: () => scores }).scores, /scores must be an array/);
    assert.throws(() => start({ outcome: () => ({ winners: [], reason, scores }) }).scores, /scores of outcome must/);
  }
  assert.equal(start({ outcome: () => false }).outcome, undefined);
});

test("a view may have any form whose meaning is plain", () => {
  const shown = (view: unknown) => start({ view: () => view }).view(0);
  for (const [view, sections] of [
    [grid([["x", 1, null]]), [grid([[cell("x"), cell("1"), cell("")]])]],
    [
      [button("x"), button("y"), "or", button("z")],
      [row([button("x"), button("y")]), label("or"), row([button("z")])],
    ],
    [
      [row(["x", false]), false, null, [label(0)]],
      [row([cell("x")]), label("0")],
    ],
    [{ sections: row([card(null), cell(1, { action: 1 })]) }, [row([card(""), cell("1", { action: "1" })])]],
  ]) {
    assert.deepEqual(shown(view).sections, sections);
  }
  assert.equal(shown("x|o").diagram, "x|o");
  for (const view of [undefined, { board: [] }, [{ text: "x" }], { text: {} }, [{ items: [], columns: "many" }]]) {
    assert.throws(() => shown(view), /in view, /);
  }
  for (const wrong of [() => row("xo" as never), () => row([{}] as never), () => cell("x", "a1" as never)]) {
    assert.throws(wrong, /in view, /);
  }
});
