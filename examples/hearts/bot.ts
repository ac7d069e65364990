// What the SDK's search needs to know of Hearts.

import type { Random } from "teban";

import { DECK, rankOf, sorted, suitOf } from "./cards.js";
import { PASSES, type SeatView } from "./view.js";

/** Passes high spades that have few guards, and then high cards of short suits. */
export function choosePass(hand: readonly string[]): string {
  const length = (suit: string) => hand.filter((card) => suitOf(card) === suit).length;
  const danger = (card: string) => {
    if (suitOf(card) !== "S") return rankOf(card) + (suitOf(card) === "H" ? 1 : 0) - length(suitOf(card));
    return rankOf(card) >= rankOf("QS") && length("S") < 6 ? 20 + Number(card === "QS") : -20;
  };
  return sorted(hand.toSorted((a, b) => danger(b) - danger(a)).slice(0, 3)).join(" ");
}

/** Deals the cards that a seat cannot see. No seat gets a suit that it lacks, and passed cards stay with their receiver. */
export function dealUnseen(view: SeatView, seat: number, random: Random): string[][] {
  const others = [0, 1, 2, 3].filter((other) => other !== seat);
  const receiver = (seat + PASSES[(view.deals - 1) % 4].offset) % 4;
  const seen = new Set([...view.hand, ...view.played]);
  const unseen = random.shuffled(DECK.filter((card) => !seen.has(card)));
  // A group of seats is a bit mask.
  const groupOf = (seats: number[]) => seats.reduce((group, seat) => group | (1 << seat), 0);
  const holders = unseen.map((card) => {
    return groupOf(
      view.passed.includes(card) ? [receiver] : others.filter((other) => !view.voids[other].includes(suitOf(card))),
    );
  });

  // A deal can be finished while every group has room for the cards that only it can hold (Hall's theorem).
  const room = view.counts.map((count) => (view.isPassing ? 13 : count));
  const groups = [...Array(16).keys()];
  const spare = groups.map((group) => {
    const places = others.reduce((sum, other) => sum + (group & (1 << other) ? room[other] : 0), 0);
    return places - holders.filter((holder) => (holder & ~group) === 0).length;
  });

  const hands: string[][] = room.map((_, other) => (other === seat ? view.hand : []));
  unseen.forEach((card, index) => {
    const squeezed = (other: number) => groups.filter((group) => group & (1 << other) && holders[index] & ~group);
    const possible = others.filter(
      (other) => holders[index] & (1 << other) && squeezed(other).every((group) => spare[group] > 0),
    );
    let place = random.below(possible.reduce((sum, other) => sum + room[other], 0));
    const holder = possible.find((other) => (place -= room[other]) < 0) ?? possible[0];
    for (const group of squeezed(holder)) spare[group]--;
    room[holder]--;
    hands[holder].push(card);
  });
  return hands.map(sorted);
}
