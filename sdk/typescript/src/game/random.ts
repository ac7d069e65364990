import { shuffle } from "./draws.js";

/** A seeded generator for bots and tests. It is not for a game's own draws, which teban makes. */
export class Random {
  // The state of sfc32.
  #a = 0x9e3779b9 | 0;
  #b: number;
  #c: number;
  #counter = 1;

  constructor(seed: number | bigint) {
    this.#b = Number(BigInt.asIntN(32, BigInt(seed)));
    this.#c = Number(BigInt.asIntN(32, BigInt(seed) >> 32n));
    for (let round = 0; round < 15; round++) this.next();
  }

  /** A number from 0, below 1. */
  next(): number {
    const word = (this.#a + this.#b + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + word) | 0;
    return (word >>> 0) / 2 ** 32;
  }

  /** An integer from 0, below `bound`. */
  below(bound: number): number {
    return Math.floor(this.next() * bound);
  }

  /** One of the items. */
  choice<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** A shuffled copy of the items. */
  shuffled<T>(items: readonly T[]): T[] {
    const draw = shuffle(items);
    return draw.result(draw.bounds.map((bound) => this.below(bound)));
  }
}
