// Playing for a seat that has withdrawn.

import assert from "node:assert/strict";
import { test } from "node:test";

import { create, fromJson, toBinary } from "@bufbuild/protobuf";
import { StructSchema } from "@bufbuild/protobuf/wkt";
import { Game, type Knowledge, Playtest, api } from "teban";

import { Auction } from "./games.js";

/** A turn lasts for `digs` actions. */
class Mine extends Game<{ digs: number }> {
  static id = "mine";
  static seats = ["a", "b", "c"];
  static chance = true;
  static secrets = true;
  static options = { digs: 1 };
  dug = 0;
  legal = () => ["dig"];
  apply(seat: number): object | void {
    if (++this.dug % this.options.digs > 0) this.turn = seat;
  }
  outcome = () => undefined;
  view = () => [];
}

test("too many actions or draws in a row for a withdrawn seat are an error that gives the cure", () => {
  class Dicey extends Mine {
    apply(seat: number) {
      this.roll();
      super.apply(seat);
    }
  }
  for (const [gameClass, most] of [[Mine, 1_000] as const, [Dicey, 256] as const]) {
    const match = new Playtest(gameClass, { options: { digs: most } });
    match.withdraw(0);
    assert.deepEqual([match.game.dug, match.toMove], [most, [1]]);
    assert.throws(() => new Playtest(gameClass, { options: { digs: most + 1 } }).withdraw(0), /defaultAction.*withdraw/);
  }
});

test("what is played for a withdrawn seat is cut to the limits of a step", () => {
  class Wordy extends Mine {
    apply(seat: number) {
      const text = "♠".repeat(100);
      this.announce(text);
      this.tell(seat, { text });
      super.apply(seat);
      return { text, numbers: [1, 2, 3] };
    }
  }
  const match = new Playtest(Wordy, { options: { digs: 500 } });
  match.withdraw(0);
  const [{ effects = {}, publicText, notes }] = match.told;
  const noteBytes = notes.map((note) => 2 + toBinary(api.NoteSchema, create(api.NoteSchema, note)).length);
  for (const [bytes, limit] of [
    [toBinary(StructSchema, fromJson(StructSchema, effects)).length, 8 << 10],
    [Buffer.byteLength(publicText), 4 << 10],
    [noteBytes.reduce((sum, bytes) => sum + bytes), 32 << 10],
  ]) {
    assert.ok(bytes <= limit && bytes > 0.8 * limit, `${bytes} of ${limit}`);
  }
});

test("an action played for a withdrawn seat is listed once, and names the seat only before its draw", () => {
  class Dealer extends Mine {
    apply() {
      this.announce("digs");
      const face = this.roll();
      this.announce("a new round");
      return { face };
    }
  }
  const match = new Playtest(Dealer, { draws: [4] });
  match.withdraw(0);
  assert.deepEqual(match.told, [
    { publicText: "played for a: digs", effects: undefined, notes: [] },
    { publicText: "a new round", effects: { played_for_withdrawn: [{ seat: 0, effects: { face: 4 } }] }, notes: [] },
  ]);
});

test("a bot knows the seats and who has withdrawn, and its search skips them", () => {
  const seen = new Set<string>();
  class Watched extends Auction {
    apply(seat: number, action: string) {
      seen.add(`${seat} acts without ${this.withdrawn}`);
      super.apply(seat, action);
    }
    static sample(known: Knowledge<{ worth: number }>) {
      seen.add(`${known.seats} without ${known.withdrawn}`);
      return super.sample(known);
    }
  }
  const match = new Playtest(Watched);
  match.withdraw(1);
  match.choose(2, 0);
  assert.deepEqual([...seen], ["a,b,c without 1", "0 acts without 1", "2 acts without 1"]);
});
