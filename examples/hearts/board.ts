// The table, as one seat sees it.

import { type ItemOptions, type Section, card, cell, label, row } from "teban";

import { DECK, faceOf, suitOf, triples } from "./cards.js";
import { PASSES, type Play, type SeatView } from "./view.js";

export function drawBoard(view: SeatView, seat: number | undefined, names: readonly string[]): Section[] {
  const { trick, lastTrick, handPoints, played } = view;
  const nameOf = (other: number) => (other === seat ? "you" : names[other]);
  const points = (other: number) => {
    const isOver = played.length === DECK.length;
    const previous = handPoints.length > 0 && !isOver ? `, ${handPoints[other]} in the last` : "";
    return `${nameOf(other)}: ${(isOver ? handPoints : view.taken)[other]} in this hand${previous}, ${view.totals[other]} in all`;
  };
  const lastTitle = played.length < 4 && lastTrick ? `Last trick of hand ${view.deals - 1}` : "Last trick";

  const hearts = view.heartsBroken ? "Hearts are broken." : "Hearts are not broken.";
  const sections = [label(`Hand ${view.deals}. The game ends at ${view.target}, and the fewest points win. ${hearts}`)];
  // In the order of play, which ends with the viewer.
  for (const other of [1, 2, 3, 4].map((offset) => ((seat ?? 3) + offset) % 4)) {
    const backs = view.counts[other] > 0 ? Array(view.counts[other]).fill(card()) : [cell("–")];
    sections.push(row(other === seat ? [] : backs, points(other)));
  }
  const result = lastTrick ? `: ${nameOf(lastTrick.plays[0].seat)} led, and ${nameOf(lastTrick.winner)} took it` : "";
  sections.push(trickRow(lastTrick?.plays ?? [], lastTitle + result, lastTrick?.winner));
  sections.push(trickRow(trick, trick.length > 0 ? `This trick: ${nameOf(trick[0].seat)} led` : "This trick"));
  return seat === undefined || view.hand.length === 0 ? sections : [...sections, ...ownCards(view, seat, names)];
}

/** It always has four cards, so that the hand below it stays in place. */
function trickRow(plays: readonly Play[], title: string, winner?: number): Section {
  const cards = plays.map((play) => faceUp(play.card, { highlighted: play.seat === winner }));
  return row([...cards, ...Array(4 - cards.length).fill(card("·"))], title);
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
