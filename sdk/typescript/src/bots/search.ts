// Open-loop information-set Monte Carlo tree search.

import { CONTEXT } from "../game/context.js";
import type { AnyGame, Outcome } from "../game/game.js";
import type { Random } from "../game/random.js";
import { checkedLegal } from "../game/returned.js";
import { act, outcomeOf, scoresOf } from "../game/turns.js";
import { Tree, Walk } from "./tree.js";

/** A longer simulation is judged by the scores. */
const MAX_STEPS = 400;
/** The share of a reward that depends on the scores. It keeps a bot playing well once the winner is decided. */
const SCORE_SHARE = 0.2;

export class Search {
  readonly #tree = new Tree();
  readonly #seat: number;
  readonly #legal: ReadonlySet<string>;
  readonly #random: Random;
  readonly #draw = (bounds: number[]) => bounds.map((bound) => this.#random.below(bound));

  constructor(seat: number, legal: readonly string[], random: Random) {
    this.#seat = seat;
    this.#legal = new Set(legal);
    this.#random = random;
  }

  best(): string | undefined {
    return this.#tree.best(this.#seat);
  }

  /** Plays this game, which it changes, down the tree and then at random. */
  simulate(game: AnyGame): void {
    game[CONTEXT].draw = this.#draw;
    const walk = new Walk(this.#tree, this.#random);
    let outcome: Outcome | undefined;
    for (let steps = 0; !outcome && steps < MAX_STEPS; steps++, outcome = outcomeOf(game)) {
      const { toMove } = game;
      if (toMove.length === 0) throw new Error("nobody is to move, and there is no outcome");
      const seat = toMove.includes(this.#seat) ? this.#seat : toMove[0];
      const all = checkedLegal(game, seat);
      const legal = steps === 0 ? all.filter((action) => this.#legal.has(action)) : all;
      if (legal.length === 0 && steps === 0) throw new Error("sample must give a state with the seat's legal actions");
      if (legal.length === 0) throw new Error("a seat is to move, but has no legal action");
      act(game, seat, walk.step(seat, toMove, legal));
    }
    const scores = scoresOf(game, outcome);
    walk.finish((seat) => reward(seat, outcome, scores));
  }
}

/** Mostly the seat's share of the win, and a little its score between the lowest and the highest. */
export function reward(seat: number, outcome: Outcome | undefined, scores: readonly number[]): number {
  if (scores.length === 1) return scores[0];
  const winners = outcome?.winners ?? [];
  const share = winners.length === 0 ? 1 / Math.max(scores.length, 2) : Number(winners.includes(seat)) / winners.length;
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  if (low >= high) return share;
  const lead = (scores[seat] - low) / (high - low);
  return outcome ? share + SCORE_SHARE * (lead - share) : lead;
}
