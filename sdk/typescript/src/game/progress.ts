// Carries out steps. A method that draws is run again from a copy for each draw, so the rules stay pure.

import { CONTEXT } from "./context.js";
import type { Setup } from "./definition.js";
import { Disclosure } from "./disclosure.js";
import type { Draw } from "./draws.js";
import { type AnyGame, setupOf } from "./game.js";
import { synchronous } from "./returned.js";
import { copyGame, newGame } from "./state.js";
import { LEAVER_ADVICE, act, withdraw } from "./turns.js";
import { Violation } from "./violation.js";

/** A call of one of the author's methods. */
export type Move = { kind: "start" } | { kind: "action"; seat: number; text: string } | { kind: "withdrawal"; seat: number };
export type Step = Move | { kind: "chance"; values: readonly number[] };

/** A move that waits for a draw. */
export interface Pending {
  move: Move;
  draws: (readonly number[])[];
  bounds: number[];
}

/** The most draws that a match allows in a row. */
const MAX_DRAWS = 256;

/** Thrown through the author's method when it asks for a draw that has not been made. */
const INTERRUPTION = new Error("the method waits for a draw, and will run again; do not catch this");

/** A game at one point. After an exception it must be discarded. */
export class Progress {
  /** The last whole state. */
  game: AnyGame;
  pending: Pending | undefined;
  /** The call that waits, for a test that fixes its result. A saved state does not keep it. */
  awaited: Draw<unknown> | undefined;

  constructor(game: AnyGame, pending?: Pending) {
    this.game = game;
    this.pending = pending;
  }

  static start(setup: Setup): Progress {
    const progress = new Progress(newGame(setup));
    const disclosure = new Disclosure(setup.variant.secrets, false);
    progress.#run({ kind: "start" }, [], { disclosure });
    if (!progress.pending && (disclosure.notes.length > 0 || disclosure.publicText)) {
      throw new Error("start calls tell or announce, but makes no draw that could carry it; put it in the view instead");
    }
    // A field may begin as one of the module's constants, which a move must not change.
    progress.game = copyGame(progress.game);
    return progress;
  }

  get setup(): Setup {
    return setupOf(this.game);
  }

  /** It is false before the first deal. */
  get hasStarted(): boolean {
    return this.pending?.move.kind !== "start";
  }

  /** Carries out a step without judging it, and returns what it tells. */
  take(step: Step): Disclosure {
    const disclosure = new Disclosure(this.setup.variant.secrets, step.kind === "action");
    this.#run(...this.#moveOf([step]), { disclosure });
    return disclosure;
  }

  /** Carries out stored steps. Each move runs once, with all its draws, and only the last can need a copy. */
  follow(steps: readonly Step[]): void {
    for (let from = 0, to = 1; from < steps.length; from = to++) {
      while (steps[to]?.kind === "chance") to++;
      this.#run(...this.#moveOf(steps.slice(from, to)), { isComplete: to < steps.length });
    }
  }

  /** The move that some steps begin or continue, and its draws. Every step but the first is a draw. */
  #moveOf(steps: readonly Step[]): [Move, Pending["draws"]] {
    const [first] = steps;
    const draws = steps.flatMap((step) => (step.kind === "chance" ? [step.values] : []));
    if (first.kind !== "chance" && !this.pending) return [first, draws];
    if (first.kind === "chance" && this.pending) return [this.pending.move, [...this.pending.draws, ...draws]];
    throw new Violation("INVALID_LINE", this.pending ? "a draw must come first" : "no draw is due");
  }

  #run(
    move: Move,
    draws: Pending["draws"],
    { disclosure, isComplete }: { disclosure?: Disclosure; isComplete?: boolean },
  ): void {
    const game = this.setup.variant.chance && !isComplete ? copyGame(this.game) : this.game;
    const context = game[CONTEXT];
    let used = 0;
    let due: number[] | undefined;
    context.disclosure = disclosure;
    context.draw = (bounds, draw) => {
      if (used === MAX_DRAWS) {
        const advice = context.isPlayingForLeaver ? LEAVER_ADVICE : "draw several dice with one call";
        throw new Error(`at most ${MAX_DRAWS} draws may follow one another; ${advice}`);
      }
      if (used === draws.length) {
        if (!due) [due, this.awaited] = [bounds, draw];
        context.disclosure = undefined;
        throw INTERRUPTION;
      }
      const values = draws[used++];
      if (
        values.length !== bounds.length ||
        !values.every((value, at) => Number.isInteger(value) && value >= 0 && value < bounds[at])
      ) {
        throw new Violation("INVALID_CHANCE", `the draw needs a value from 0 below each of [${bounds.join(", ")}]`, {
          malformed: true,
        });
      }
      // What came before was told with an earlier step. Only the start has no such step.
      if (move.kind !== "start" || used > 1) disclosure?.clear();
      return values;
    };
    try {
      if (move.kind === "start") synchronous("start", game.start?.());
      else if (move.kind === "action") act(game, move.seat, move.text);
      else withdraw(game, move.seat);
    } catch (error) {
      // If the author caught the interruption, whatever happened next does not count.
      if (!due) throw error;
    } finally {
      context.draw = context.disclosure = undefined;
    }
    if (used < draws.length || (due && isComplete))
      throw new Violation("INVALID_LINE", "the stored draws do not fit the moves");
    this.pending = due && { move, draws, bounds: due };
    if (!due) this.game = game;
  }
}
