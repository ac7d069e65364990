// What the SDK keeps in a game, beside the author's own fields.

import type { Setup } from "./definition.js";
import type { Disclosure } from "./disclosure.js";
import type { Draw } from "./draws.js";

// Registered symbols also work if a project loads two copies of this package.
export const CONTEXT: unique symbol = Symbol.for("teban.context");
const NEXT_SETUP: unique symbol = Symbol.for("teban.nextSetup");

/** The setup that a new game gets, so that its fields' initial values may use it. */
const next = ((globalThis as { [NEXT_SETUP]?: { setup?: Setup } })[NEXT_SETUP] ??= {});

export interface Context {
  setup: Setup | undefined;
  /** Never changed in place, so copies of a game share it. The same goes for `withdrawn`. */
  turn: number | readonly number[];
  isTurnAssigned: boolean;
  withdrawn: readonly number[];
  isPlayingForLeaver: boolean;
  /** Gives an integer below each bound. It is set only while a step is carried out. */
  draw: ((bounds: number[], draw: Draw<unknown>) => readonly number[]) | undefined;
  /** It is absent when nobody listens, as in a search. */
  disclosure: Disclosure | undefined;
}

export function newContext(): Context {
  return {
    setup: next.setup,
    turn: 0,
    isTurnAssigned: false,
    withdrawn: [],
    isPlayingForLeaver: false,
    draw: undefined,
    disclosure: undefined,
  };
}

/** Runs code in which `new` gives a game with this setup. */
export function withSetup<T>(setup: Setup, work: () => T): T {
  const outer = next.setup;
  next.setup = setup;
  try {
    return work();
  } finally {
    next.setup = outer;
  }
}
