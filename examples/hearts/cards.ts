// A card is its rank and then its suit, such as "2C", "10H" or "QS".

export const SUITS = ["C", "D", "S", "H"];
export const SUIT_NAMES: Record<string, string> = { C: "clubs", D: "diamonds", S: "spades", H: "hearts" };
const SYMBOLS: Record<string, string> = { C: "♣", D: "♦", S: "♠", H: "♥" };
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

export const DECK: readonly string[] = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
const ORDER = new Map(DECK.map((card, index) => [card, index]));

const order = (card: string) => ORDER.get(card) ?? -1;
export const isCard = (text: string) => ORDER.has(text);
export const suitOf = (card: string) => card[card.length - 1];
/** From 0 for a two to 12 for an ace. */
export const rankOf = (card: string) => order(card) % 13;
export const pointsOf = (card: string) => (card === "QS" ? 13 : Number(suitOf(card) === "H"));
export const sorted = (cards: readonly string[]) => cards.toSorted((a, b) => order(a) - order(b));
/** "Q♠" for "QS". */
export const faceOf = (card: string) => card.slice(0, -1) + SYMBOLS[suitOf(card)];

/** Reads "qs", "Q♠" and "th" too. */
export function parseCard(text: string): string {
  const card = text.toUpperCase().replace(/^T(?=.$)/, "10");
  const suit = SUITS.find((suit) => card.endsWith(SYMBOLS[suit]));
  return suit ? card.slice(0, -1) + suit : card;
}

/** Every choice of three cards from a sorted hand, as the text of an action. */
export function triples(hand: readonly string[]): string[] {
  return hand.flatMap((a, i) => hand.slice(i + 1).flatMap((b, j) => hand.slice(i + j + 2).map((c) => `${a} ${b} ${c}`)));
}
