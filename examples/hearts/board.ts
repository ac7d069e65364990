// The table, as one seat sees it.

import { type ItemOptions, type Section, card, cell, grid, label, row } from "teban";

import { faceOf, suitOf, triples } from "./cards.js";
import { PASSES, type Play, type SeatView } from "./view.js";

export function drawBoard(view: SeatView, seat: number | undefined, names: readonly string[]): Section[] {
  // The viewer comes last, next to their own hand.
  const order = [1, 2, 3, 4].map((offset) => ((seat ?? 3) + offset) % 4);
  const columnLabels = order.map((other) => (other === seat ? "you" : names[other]));
  const trick = (plays: Play[], title: string, winner?: number) => {
    const cards = order.map((other) => plays.find((play) => play.seat === other));
    const items = cards.map((play) => (play ? faceUp(play.card, { highlighted: play.seat === winner }) : cell()));
    return grid([items], { label: title, columnLabels });
  };
  const points = [view.taken, view.totals].map((points) => order.map((other) => cell(points[other])));
  const { lastTrick } = view;

  return [
    grid(points, { label: `Points in hand ${view.deals}. The game ends at ${view.target}, and the fewest win.`, columnLabels, rowLabels: ["hand", "total"] }),
    ...order.filter((other) => other !== seat && view.counts[other] > 0).map((other) => row(Array(view.counts[other]).fill(card()), names[other])),
    ...(lastTrick ? [trick(lastTrick.plays, `Last trick, taken by ${names[lastTrick.winner]}`, lastTrick.winner)] : []),
    ...(view.isPassing || view.played.length === 52 ? [] : [trick(view.trick, `This trick. Hearts are ${view.heartsBroken ? "" : "not "}broken.`)]),
    ...(seat === undefined || view.hand.length === 0 ? [] : ownCards(view, seat, names)),
  ];
}

function ownCards({ hand, passed, received, isPassing, deals, played }: SeatView, seat: number, names: readonly string[]): Section[] {
  const { offset, direction } = PASSES[(deals - 1) % 4];
  const receiver = names[(seat + offset) % 4];
  if (isPassing && passed.length === 0) {
    const passes = triples(hand);
    const cards = hand.map((held) => faceUp(held, { actions: passes.filter((pass) => pass.split(" ").includes(held)) }));
    return [row(cards, `Your hand. Choose three cards to pass ${direction}, to ${receiver}.`)];
  }
  const cards = hand.map((held) => faceUp(held, { action: held, highlighted: played.length < 4 && received.includes(held) }));
  const note = passed.length > 0 ? `You passed ${passed.map(faceOf).join(" ")} to ${receiver}.` : "No cards are passed in this hand.";
  return [row(cards, "Your hand"), label(note)];
}

function faceUp(name: string, options: ItemOptions) {
  return card(faceOf(name), { ...options, color: "DH".includes(suitOf(name)) ? "red" : "black" });
}
