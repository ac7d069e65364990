// What one seat knows. The board and the bot get nothing else.

/** Where the cards go in each of four hands. Play goes to the left, which is the next seat. */
export const PASSES = [
  { offset: 1, direction: "to the left" },
  { offset: 3, direction: "to the right" },
  { offset: 2, direction: "across" },
  { offset: 0, direction: "nowhere" },
];

export interface Play {
  seat: number;
  card: string;
}

/** The `detail` of a view. A spectator's has no `hand`, `passed` or `received` cards. */
export interface SeatView {
  target: number;
  /** Each seat's points from the hands that are over, and from this one. */
  totals: number[];
  taken: number[];
  /** Each seat's points in the last hand that is over. It is empty in the first. */
  handPoints: number[];
  /** The number of this hand, from 1. */
  deals: number;
  isPassing: boolean;
  heartsBroken: boolean;
  /** How many cards each seat holds, and the suits that it has shown to lack. */
  counts: number[];
  voids: string[];
  /** The cards that have been played in this hand. */
  played: string[];
  trick: Play[];
  lastTrick: { plays: Play[]; winner: number } | null;
  hand: string[];
  passed: string[];
  received: string[];
}
