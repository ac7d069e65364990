// The table, as one seat sees it.

import { type ItemOptions, type Section, card, label, row } from "teban";

import { faceOf, suitOf, triples } from "./cards.js";
import { PASSES, type Play, type SeatView } from "./view.js";

export function drawBoard(view: SeatView, seat: number | undefined, names: readonly string[]): Section[] {
  const { trick, lastTrick } = view;
  const nameOf = (other: number) => (other === seat ? "you" : names[other]);
  const points = (other: number) => `${nameOf(other)}: ${view.taken[other]} in this hand, ${view.totals[other]} in all`;
  const trickRow = (plays: Play[], title: string, winner?: number) => {
    const cards = plays.map((play) => faceUp(play.card, { highlighted: play.seat === winner }));
    return row(cards, `${title}: ${plays.map((play) => nameOf(play.seat)).join(", ")}`);
  };

  const hearts = view.heartsBroken ? "Hearts are broken." : "Hearts are not broken.";
  const sections = [label(`Hand ${view.deals}. The game ends at ${view.target}, and the fewest points win. ${hearts}`)];
  // In the order of play, which ends with the viewer.
  for (const other of [1, 2, 3, 4].map((offset) => ((seat ?? 3) + offset) % 4)) {
    sections.push(row(Array(other === seat ? 0 : view.counts[other]).fill(card()), points(other)));
  }
  if (lastTrick)
    sections.push(trickRow(lastTrick.plays, `Last trick, which ${nameOf(lastTrick.winner)} took`, lastTrick.winner));
  if (trick.length > 0) sections.push(trickRow(trick, "This trick"));
  return seat === undefined || view.hand.length === 0 ? sections : [...sections, ...ownCards(view, seat, names)];
}

function ownCards(
  { hand, passed, received, isPassing, deals, played }: SeatView,
  seat: number,
  names: readonly string[],
): Section[] {
  const { offset, direction } = PASSES[(deals - 1) % 4];
  const receiver = names[(seat + offset) % 4];
  if (isPassing && passed.length === 0) {
    const passes = triples(hand);
    const cards = hand.map((held) => faceUp(held, { actions: passes.filter((pass) => pass.split(" ").includes(held)) }));
    return [row(cards, `Your hand. Choose three cards to pass ${direction}, to ${receiver}.`)];
  }
  const cards = hand.map((held) =>
    faceUp(held, { action: held, highlighted: played.length < 4 && received.includes(held) }),
  );
  const note =
    passed.length > 0 ? `You passed ${passed.map(faceOf).join(" ")} to ${receiver}.` : "No cards are passed in this hand.";
  return [row(cards, "Your hand"), label(note)];
}

function faceUp(name: string, options: ItemOptions) {
  return card(faceOf(name), { ...options, color: "DH".includes(suitOf(name)) ? "red" : "black" });
}
