// The rules and the bot of examples/hearts.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Playtest, Random, durationFromMs } from "teban";

import { dealUnseen } from "../../../examples/hearts/bot.js";
import { DECK, suitOf } from "../../../examples/hearts/cards.js";
import { Hearts } from "../../../examples/hearts/hearts.js";
import type { SeatView } from "../../../examples/hearts/view.js";
import { shuffle } from "../src/game/draws.js";
import { act, at, draw, startService } from "./service.js";

type Match = Playtest<Hearts>;

const detailOf = (match: Match, seat: number) => match.view(seat).detail as unknown as SeatView;

/** A game after the pass, with these hands. */
function withHands(hands: string[], fields: Partial<Hearts> = {}, target = 100): Match {
  const match = new Playtest(Hearts, { options: { target } });
  Object.assign(match.game, { hands: hands.map((hand) => hand.split(" ")), isPassing: false, ...fields });
  match.game.turn = 0;
  return match;
}

function play(match: Match, cards: string): void {
  for (const card of cards.split(" ")) match.act(card);
}

test("cards are passed left, right, across and then not at all, and the two of clubs leads", () => {
  const match = new Playtest(Hearts, { options: { target: 500 } });
  for (const offset of [1, 3, 2, 0, 1]) {
    const passes = offset ? [2, 0, 3, 1].map((seat) => [seat, match.legal(seat)[100]] as const) : [];
    for (const [seat, pass] of passes) match.act(pass, seat);
    for (const [seat, pass] of passes) {
      assert.deepEqual(
        detailOf(match, (seat + offset) % 4).hand.filter((card) => pass.split(" ").includes(card)),
        pass.split(" "),
      );
    }
    assert.deepEqual(match.legal(), ["2C"]);
    for (let card = 0; card < 52; card++) match.act(match.legal()[0]);
  }
});

test("a pass may be typed in any order, and the board links it to each of its cards", () => {
  const match = new Playtest(Hearts, { draws: [DECK] });
  const linked = match
    .view(0)
    .sections.at(-1)
    ?.items.filter(({ actions }) => actions.includes("2C 10C AC"));
  assert.deepEqual(
    linked?.map(({ text }) => text),
    ["2♣", "10♣", "A♣"],
  );
  assert.throws(() => match.act("2C 2C 3C"), { reason: "PASS_THREE_CARDS" });
  assert.throws(() => match.act("2C 3C QS"), { reason: "CARD_NOT_HELD", message: /Q♠/ });
  assert.throws(() => match.act("2C 3C 1X"), { reason: "MALFORMED_ACTION" });
  match.act("a♣, tc 2c");
  assert.deepEqual(
    [match.game.passed[0], match.toMove],
    [
      ["2C", "10C", "AC"],
      [1, 2, 3],
    ],
  );
});

test("a player follows suit, and plays no points on the first trick unless there is nothing else", () => {
  const match = withHands(["2C 3C 4D", "AC 5D 2H", "AD QS 3H", "4H 5H 6H"]);
  assert.throws(() => match.act("3C"), { reason: "MUST_LEAD_TWO_OF_CLUBS" });
  match.act("2C");
  assert.throws(() => match.act("5D"), { reason: "MUST_FOLLOW_SUIT", message: /still have clubs; play one of A♣/ });
  match.act("AC");
  for (const card of ["QS", "3H"]) assert.throws(() => match.act(card), { reason: "NO_POINTS_ON_FIRST_TRICK" });
  play(match, "AD 6H");
  assert.deepEqual([match.toMove, match.game.taken], [[1], [0, 1, 0, 0]]);
});

test("a heart is led only once one has been played, or from a hand of hearts", () => {
  const played = DECK.slice(0, 4);
  const match = withHands(["AD 2H KS", "2D 3D 4D", "3H 4H 5H", "QS 6H 7H"], { played: [...played] });
  assert.throws(() => match.act("2H"), { reason: "HEARTS_NOT_BROKEN" });
  play(match, "AD 2D 3H QS");
  assert.deepEqual(
    [match.legal(), match.game.taken],
    [
      ["2H", "KS"],
      [14, 0, 0, 0],
    ],
  );
  assert.deepEqual(withHands(["2H 3H", "2D 3D", "4D 5D", "6D 7D"], { played }).legal(), ["2H", "3H"]);
});

test("shooting the moon gives 26 to the others, and the fewest points win at the target", () => {
  for (const [taken, scores, winners] of [
    [[25, 0, 0, 0], [0, -26, -26, -26], [0]],
    [
      [24, 1, 0, 0],
      [-25, -1, 0, 0],
      [2, 3],
    ],
  ]) {
    const match = withHands(["AH", "2D", "3D", "4D"], { played: DECK.slice(0, 48), taken }, 25);
    play(match, "AH 2D 3D 4D");
    assert.deepEqual([match.scores, match.outcome], [scores, { winners, reason: "FEWEST_POINTS" }]);
  }
});

test("the board always has both tricks above the hand, and shows the points of the hand before", () => {
  const match = new Playtest(Hearts);
  while (match.game.deals < 2) {
    const tricks = match.view(0).sections.slice(5, 7);
    assert.deepEqual(
      tricks.map(({ label, items }) => `${label.slice(0, 10)} ${items.length}`),
      ["Last trick 4", "This trick 4"],
    );
    match.act(match.legal()[0]);
  }
  const [{ sections }, [points]] = [match.view(0), match.game.totals];
  assert.equal(sections[4].label, `you: 0 in this hand, ${points} in the last, ${points} in all`);
  assert.match(sections[5].label, /^Last trick of hand 1: \w+ led, and \w+ took it$/);
});

test("a sample respects the counts, the known voids and the passed cards", () => {
  const random = new Random(1);
  let constraints = 0;
  for (let seed = 0; seed < 10; seed++) {
    const match = new Playtest(Hearts, { seed, options: { target: 1 } });
    for (let [seat] = match.toMove; seat !== undefined; [seat] = match.toMove) {
      const view = detailOf(match, seat);
      const hands = dealUnseen(view, seat, random);
      assert.deepEqual([...hands.flat(), ...view.played].sort(), DECK.toSorted());
      assert.deepEqual(
        hands.map((hand) => hand.length),
        view.isPassing ? [13, 13, 13, 13] : view.counts,
      );
      hands.forEach((hand, holder) => assert.ok(hand.every((card) => !view.voids[holder].includes(suitOf(card)))));
      assert.ok(view.passed.every((card) => view.played.includes(card) || hands[(seat + 1) % 4].includes(card)));
      constraints += view.voids.join("").length;
      match.act(random.choice(match.legal()));
    }
  }
  assert.ok(constraints > 100);
});

test("level 2 takes less than half the points of a random player", () => {
  const random = new Random(1);
  const points = [0, 0, 0, 0];
  for (let seed = 0; seed < 20; seed++) {
    const match = new Playtest(Hearts, { seed, options: { target: 1 } });
    while (!match.outcome) match.act(match.toMove[0] === 0 ? match.choose(2) : random.choice(match.legal()));
    match.game.totals.forEach((total, seat) => (points[seat] += total));
  }
  assert.ok(points[0] < (points[1] + points[2] + points[3]) / 6, points.join(" "));
});

test("the bot's choice does not change when only hidden cards do", async (context) => {
  const { client, stop } = await startService(new URL("../../../examples/hearts/hearts.ts", import.meta.url));
  context.after(() => stop());
  const random = new Random(2);
  let compared = 0;
  const choices = new Set<string>();

  while (compared < 30) {
    const deck = random.shuffled(DECK);
    const match = new Playtest(Hearts, { draws: [deck] });
    const moves: [number, string][] = [];
    for (let count = random.below(44); count > 0; count--) {
      moves.push([match.toMove[0], random.choice(match.legal())]);
      match.act(moves[moves.length - 1][1]);
    }
    const [seat] = match.toMove;
    // The twin swaps two cards of one suit between other seats, so every move so far is still legal.
    const hidden = match.game.hands.flatMap((hand, holder) =>
      holder === seat ? [] : hand.map((card) => ({ card, holder })),
    );
    const movable = random.shuffled(hidden.filter(({ card }) => !["2C", "QS", ...match.game.passed.flat()].includes(card)));
    const [a] = movable;
    const b = movable.find(({ card, holder }) => holder !== a.holder && suitOf(card) === suitOf(a.card));
    if (!b || match.legal().length < 2) continue;
    const twin = deck.map((card) => (card === a.card ? b.card : card === b.card ? a.card : card));

    const [ours, theirs] = await Promise.all(
      [deck, twin].map(async (order) => {
        const point = at("hearts", [
          draw(...shuffle(DECK).valuesFor(order)),
          ...moves.map(([seat, text]) => act(seat, text)),
        ]);
        const { position: view, standing } = await client.view({ point, viewer: seat });
        const legalActions = (await client.listLegalActions({ point, seat })).actions.map(({ text }) => text);
        const request = { seat, view, legalActions, level: 2, seed: BigInt(compared), time: durationFromMs(120_000) };
        const { action } = await client.chooseAction({ ...request, point: at("hearts") });
        // Even a caller that sends the whole line cannot make the bot look at it.
        assert.equal((await client.chooseAction({ ...request, point })).action, action);
        assert.ok(legalActions.includes(action));
        return { action, position: standing?.position };
      }),
    );
    assert.notEqual(ours.position, theirs.position);
    assert.equal(ours.action, theirs.action);
    choices.add(ours.action);
    compared++;
  }
  assert.ok(choices.size > 10);
});
