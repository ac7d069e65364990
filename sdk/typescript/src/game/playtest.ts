import type { JsonObject } from "@bufbuild/protobuf";

import { choose, finish } from "../bots/choose.js";
import type { Section } from "./board.js";
import { type GameClass, type OptionValues, resolveSetup } from "./definition.js";
import type { AnyGame } from "./game.js";
import { judge, legalActions, standingOf, viewOf } from "./judge.js";
import { Progress, type Step } from "./progress.js";
import { Random } from "./random.js";
import { validate } from "./validate.js";

/** The settings of a `Playtest`. */
export interface PlaytestOptions {
  variant?: string;
  options?: OptionValues;
  /** The results of the first draws, as for `fixDraws`. */
  draws?: readonly unknown[];
  /** Seeds the draws that are not fixed. The default is 1. */
  seed?: number;
}

/**
 * Plays a game in a unit test, with no server. It judges as the service does, and throws a `Violation` for a refusal.
 *
 * ```ts
 * const match = new Playtest(Pig);
 * match.fixDraws(1); // the next die shows 1
 * match.act("roll");
 * assert.deepEqual(match.toMove, [1]);
 * ```
 */
export class Playtest<G extends AnyGame> {
  /** What each step so far has told. A draw is a step of its own. */
  readonly told: { publicText: string; effects?: JsonObject; notes: { seats: number[]; detail: JsonObject }[] }[] = [];
  readonly #progress: Progress;
  readonly #random: Random;
  readonly #fixed: unknown[];

  constructor(gameClass: GameClass<G>, { variant = "", options = {}, draws = [], seed = 1 }: PlaytestOptions = {}) {
    validate(gameClass);
    this.#random = new Random(seed);
    this.#fixed = [...draws];
    this.#progress = Progress.start(resolveSetup(gameClass, variant, options));
    this.#drawWhileDue();
  }

  /** The state, which a test may change to set a position up. Read it again after each step, which may replace it. */
  get game(): G {
    return this.#progress.game as G;
  }

  /** The seats to move. None once the game is over. */
  get toMove(): number[] {
    return standingOf(this.#progress).seatsToMove;
  }

  /** How the game ended, once it has. */
  get outcome(): { reason: string; winners: number[] } | undefined {
    return standingOf(this.#progress).outcome;
  }

  /** The true scores, even while they are secret. */
  get scores(): number[] {
    return standingOf(this.#progress).scores;
  }

  /** Fixes the results of the next draws: a face, a list of faces, the item of a choice, or the first items of a shuffle. */
  fixDraws(...draws: unknown[]): void {
    this.#fixed.push(...draws);
  }

  /** The legal actions of a seat, by default the first that is to move. */
  legal(seat = this.#mover): readonly string[] {
    return legalActions(this.#progress, seat);
  }

  /** Plays an action, and the draws that it makes due. */
  act(action: string, seat = this.#mover): void {
    this.#take({ kind: "action", seat, text: action });
    this.#drawWhileDue();
  }

  /** Takes a seat out of the game, as a resignation does. */
  withdraw(seat: number): void {
    this.#take({ kind: "withdrawal", seat });
    this.#drawWhileDue();
  }

  /** What a seat sees, or a spectator. */
  view(seat?: number): { sections: Section[]; text: string; diagram: string; detail?: JsonObject; scores: number[] } {
    const { position, standing } = viewOf(this.#progress, seat);
    const { board, ...rest } = position;
    return { ...rest, sections: board?.sections ?? [], scores: standing.scores };
  }

  /** The action that a bot of this level would choose, with no time limit. */
  choose(level: number, seat = this.#mover): string {
    const { setup, game } = this.#progress;
    const seed = BigInt(this.#random.below(2 ** 32));
    const known = { withdrawn: game.withdrawn, legal: this.legal(seat), detail: () => this.view(seat).detail ?? {} };
    return finish(choose({ setup, game: setup.variant.secrets ? undefined : game, seat, level, seed, ...known }));
  }

  get #mover(): number {
    return this.game.toMove[0] ?? 0;
  }

  #take(step: Step): void {
    const { publicText, effects, notes } = this.#progress.take(judge(this.#progress, step));
    this.told.push({ publicText, effects, notes });
  }

  #drawWhileDue(): void {
    while (this.#progress.pending) {
      const fixed = this.#fixed.length > 0 ? this.#progress.awaited?.valuesFor(this.#fixed.shift()) : undefined;
      const values = fixed ?? this.#progress.pending.bounds.map((bound) => this.#random.below(bound));
      this.#take({ kind: "chance", values });
    }
  }
}
