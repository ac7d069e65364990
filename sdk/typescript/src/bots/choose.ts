import { CONTEXT, withSetup } from "../game/context.js";
import { type GameClass, type Knowledge, type Setup, variantsOf } from "../game/definition.js";
import type { AnyGame } from "../game/game.js";
import { Random } from "../game/random.js";
import { synchronous } from "../game/returned.js";
import { copyGame } from "../game/state.js";
import { Search } from "./search.js";

/** The simulations of each level. */
const SIMULATIONS = [4, 32, 256, 2_048, 16_384];

/** A bot's turn. */
export interface Question {
  setup: Setup;
  /** The state, unless the variant has secrets. */
  game: AnyGame | undefined;
  seat: number;
  withdrawn: readonly number[];
  legal: readonly string[];
  /** Gives the detail of the seat's view, which most games without secrets never need. */
  detail: () => object;
  level: number;
  seed: bigint;
}

/** It pauses after each simulation. Resuming it with `true` makes it answer at once. */
export type Thinking = Generator<void, string, boolean>;

export function botLevels(gameClass: GameClass): number {
  const canChoose = gameClass.sample || gameClass.policy || variantsOf(gameClass).some(({ secrets }) => !secrets);
  return canChoose ? SIMULATIONS.length : 0;
}

/** The action of a bot that does not think. It is empty if there is none. */
export function randomAction({ legal, seed }: Question): string {
  return new Random(seed).choice(legal) ?? "";
}

export function* choose(question: Question): Thinking {
  const { setup, game, seat, withdrawn, legal, level } = question;
  const { gameClass } = setup;
  if (SIMULATIONS[level - 1] === undefined) throw new RangeError(`a bot's level must be from 1 to ${SIMULATIONS.length}`);
  if (legal.length <= 1) return randomAction(question);
  const random = new Random(question.seed);
  const { id: variant, seats } = setup.variant;
  // The hooks declare their own types for the detail and the options.
  const knowledge = (detail: object) =>
    ({ seat, seats, withdrawn, detail, legal, variant, options: setup.options, random }) as Knowledge<never, never>;

  const policy = () => gameClass.policy?.(knowledge(structuredClone(question.detail())), level);
  const chosen = synchronous("policy", withSetup(setup, policy));
  if (chosen !== undefined) {
    if (!legal.includes(chosen)) throw new Error("policy must return one of the legal actions, or undefined");
    return chosen;
  }
  if (!game && !gameClass.sample) return randomAction(question);

  const known = knowledge(game ? {} : question.detail());
  const search = new Search(seat, legal, random);
  for (let done = 0; done < SIMULATIONS[level - 1]; done++) {
    search.simulate(game ? copyGame(game) : sample(setup, known));
    if (yield) break;
  }
  return search.best() ?? randomAction(question);
}

export function finish(thinking: Thinking): string {
  for (;;) {
    const { done, value } = thinking.next(false);
    if (done) return value;
  }
}

function sample(setup: Setup, known: Knowledge<never, never>): AnyGame {
  const sampled = withSetup(setup, () => synchronous("sample", setup.gameClass.sample?.(known)));
  if (!sampled?.[CONTEXT]?.setup) throw new TypeError(`sample must return a new ${setup.gameClass.name}`);
  // The sample may share arrays with the detail, which the next sample needs unchanged.
  const game = copyGame(sampled);
  game[CONTEXT].withdrawn = known.withdrawn;
  // Without `withdraw`, their turns are played after the bot's own action.
  if (game.withdraw && typeof game.turn !== "number") game.turn = game.turn.filter((seat) => !game.withdrawn.includes(seat));
  if (!game.toMove.includes(known.seat)) game.turn = known.seat;
  return game;
}
