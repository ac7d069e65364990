// A tree of actions, each of which may be legal in only some simulations.

import type { Random } from "../game/random.js";

/** The weight of exploration, for rewards scaled to between 0 and 1. */
const EXPLORATION = 0.7;

class Node {
  visits = 0;
  /** How often its action was legal when its parent was visited. */
  availability = 1;
  /** The sum of the rewards of the seat that took its action. */
  reward = 0;
  /** By seat, and then by action. */
  readonly children: Map<string, Node>[] = [];

  get mean(): number {
    return this.reward / this.visits;
  }
}

export class Tree {
  readonly root = new Node();
  #lowestReward = Infinity;
  #highestReward = -Infinity;

  /** A seat's most visited first action, or the better of several. */
  best(seat: number): string | undefined {
    const tried = [...(this.root.children[seat] ?? [])];
    return tried.sort(([, a], [, b]) => b.visits - a.visits || b.mean - a.mean)[0]?.[0];
  }

  /** Picks an untried action at random, or else the one with the highest upper bound. */
  select(parent: Node, seat: number, legal: readonly string[], random: Random): [string, Node] {
    const children = (parent.children[seat] ??= new Map<string, Node>());
    const range = this.#highestReward - this.#lowestReward;
    const untried: string[] = [];
    let best: [string, Node] | undefined;
    let bestBound = -Infinity;
    for (const action of legal) {
      const child = children.get(action);
      if (!child) {
        untried.push(action);
        continue;
      }
      const mean = range > 0 ? (child.mean - this.#lowestReward) / range : 0;
      const bound = mean + EXPLORATION * Math.sqrt(Math.log(++child.availability) / child.visits);
      if (bound > bestBound) [best, bestBound] = [[action, child], bound];
    }
    if (best && untried.length === 0) return best;
    const added: [string, Node] = [random.choice(untried.length > 0 ? untried : legal), new Node()];
    children.set(...added);
    return added;
  }

  addReward(node: Node, reward: number): void {
    node.visits++;
    node.reward += reward;
    this.#lowestReward = Math.min(this.#lowestReward, reward);
    this.#highestReward = Math.max(this.#highestReward, reward);
  }
}

/** One simulation's way through the tree, and on at random once it has added a node. */
export class Walk {
  readonly #tree: Tree;
  readonly #random: Random;
  readonly #path: [Node, number][] = [];
  #at: Node | undefined;
  /** The seats that have yet to make a simultaneous move, and the node at which it began. */
  #waiting: readonly number[] = [];
  #parent: Node | undefined;

  constructor(tree: Tree, random: Random) {
    this.#tree = tree;
    this.#random = random;
    this.#at = tree.root;
  }

  /** Picks a seat's action. Seats that move together all pick at one node, so that none can answer another's hidden choice. */
  step(seat: number, toMove: readonly number[], legal: readonly string[]): string {
    const isFirst = !this.#waiting.includes(seat);
    if (isFirst) [this.#waiting, this.#parent] = [toMove, this.#at];
    if (!this.#parent) return this.#random.choice(legal);
    this.#waiting = this.#waiting.filter((other) => other !== seat && toMove.includes(other));
    const [action, child] = this.#tree.select(this.#parent, seat, legal, this.#random);
    if (isFirst) this.#at = child.visits > 0 ? child : undefined;
    this.#path.push([child, seat]);
    return action;
  }

  finish(rewardOf: (seat: number) => number): void {
    for (const [node, seat] of this.#path) this.#tree.addReward(node, rewardOf(seat));
  }
}
