// Open-loop information-set Monte Carlo tree search.

import { CONTEXT } from "../game/context.js";
import type { AnyGame, Outcome } from "../game/game.js";
import type { Random } from "../game/random.js";
import { act, outcomeOf, scoresOf } from "../game/turns.js";

const MAX_PLAYOUT_STEPS = 400;
const EXPLORATION = 0.6;
const NO_ACTION = "a seat is to move, but has no legal action";
/** The part of a reward that comes from the lead in score. The rest is the share of the win. */
const LEAD_WEIGHT = 0.2;

/** An action of one seat, and that seat's rewards after it. */
class Node {
  visits = 0;
  /** How often the action was legal when its parent was visited. */
  availability = 1;
  // The parts of the rewards are summed apart, since the range of leads is known only as the search goes on.
  wins = 0;
  leads = 0;
  leadWeights = 0;
  /** By seat, and then by action. */
  readonly children: Map<string, Node>[] = [];
}

export class Search {
  readonly #root = new Node();
  readonly #seat: number;
  readonly #legal: ReadonlySet<string>;
  readonly #random: Random;
  readonly #draw = (bounds: number[]) => bounds.map((bound) => this.#random.below(bound));
  #minLead = Infinity;
  #maxLead = -Infinity;

  constructor(seat: number, legal: readonly string[], random: Random) {
    this.#seat = seat;
    this.#legal = new Set(legal);
    this.#random = random;
  }

  /** The most visited action, or the better of several. */
  best(): string | undefined {
    const tried = [...(this.#root.children[this.#seat] ?? [])];
    return tried.sort(([, a], [, b]) => b.visits - a.visits || this.#mean(b) - this.#mean(a))[0]?.[0];
  }

  /** Plays this game, which it changes, down the tree and then at random. */
  simulate(game: AnyGame): void {
    game[CONTEXT].draw = this.#draw;
    const path: [Node, number][] = [];
    let outcome: Outcome | undefined;
    for (let node = this.#root; !outcome && (node.visits > 0 || node === this.#root); outcome = outcomeOf(game)) {
      const seat = node === this.#root ? this.#seat : this.#mover(game);
      const legal = node === this.#root ? game.legal(seat).filter((action) => this.#legal.has(action)) : game.legal(seat);
      if (legal.length === 0)
        throw new Error(node === this.#root ? "sample must give a state with the seat's legal actions" : NO_ACTION);
      const [action, child] = this.#select((node.children[seat] ??= new Map()), legal);
      act(game, seat, action);
      path.push([(node = child), seat]);
    }
    for (let steps = 0; !outcome && steps < MAX_PLAYOUT_STEPS; steps++, outcome = outcomeOf(game)) {
      const seat = this.#mover(game);
      const legal = game.legal(seat);
      if (legal.length === 0) throw new Error(NO_ACTION);
      act(game, seat, this.#random.choice(legal));
    }
    this.#backUp(path, game.seats.length, outcome, scoresOf(game, outcome));
  }

  #mover(game: AnyGame): number {
    const { turn } = game[CONTEXT];
    if (typeof turn === "number") return turn;
    if (turn.length === 0) throw new Error("nobody is to move, and there is no outcome");
    return turn.includes(this.#seat) ? this.#seat : turn[0];
  }

  #select(children: Map<string, Node>, legal: readonly string[]): [string, Node] {
    const untried: string[] = [];
    let best: [string, Node] | undefined;
    let bestBound = -Infinity;
    for (const action of legal) {
      const child = children.get(action);
      if (!child) {
        untried.push(action);
        continue;
      }
      const bound = this.#mean(child) + EXPLORATION * Math.sqrt(Math.log(++child.availability) / child.visits);
      if (bound > bestBound) [best, bestBound] = [[action, child], bound];
    }
    if (best && untried.length === 0) return best;
    const added: [string, Node] = [this.#random.choice(untried.length > 0 ? untried : legal), new Node()];
    children.set(...added);
    return added;
  }

  #backUp(path: [Node, number][], seats: number, outcome: Outcome | undefined, scores: readonly number[]): void {
    const total = scores.reduce((sum, score) => sum + score, 0);
    const leads = Array.from({ length: seats }, (_, seat) => {
      if (scores.length === 0) return 0;
      return seats === 1 ? total : scores[seat] - (total - scores[seat]) / (seats - 1);
    });
    this.#minLead = Math.min(this.#minLead, ...leads);
    this.#maxLead = Math.max(this.#maxLead, ...leads);
    const winners = seats > 1 ? outcome?.winners : undefined;
    const leadWeight = winners ? LEAD_WEIGHT : 1;
    for (const [node, seat] of path) {
      node.visits++;
      node.leads += leadWeight * leads[seat];
      node.leadWeights += leadWeight;
      if (winners)
        node.wins +=
          (1 - LEAD_WEIGHT) * (winners.length === 0 ? 1 / seats : Number(winners.includes(seat)) / winners.length);
    }
  }

  /** The mean reward, from 0 to 1. */
  #mean(node: Node): number {
    const range = this.#maxLead - this.#minLead;
    const leads = range > 0 ? (node.leads - node.leadWeights * this.#minLead) / range : node.leadWeights / 2;
    return (node.wins + leads) / node.visits;
  }
}
