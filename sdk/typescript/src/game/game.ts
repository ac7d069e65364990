import type { Sections } from "./board.js";
import { CONTEXT, type Context, newContext } from "./context.js";
import type { OptionValues, Setup } from "./definition.js";
import { type Draw, choice, dice, shuffle } from "./draws.js";
import { describe, isSeat } from "./returned.js";

/** The most bounds that one draw may have. */
const MAX_BOUNDS = 1024;

/** How a game ended. */
export interface Outcome {
  /** The seats that won or share the win. None in a draw. */
  winners: readonly number[];
  /** A stable name in upper snake case, such as `THREE_IN_A_ROW`. */
  reason: string;
  /** The final score of each seat, if `scores` does not give it. */
  scores?: readonly number[];
}

/** A position as one viewer sees it. */
export interface View {
  /** The board, from top to bottom. */
  sections?: Sections;
  /** A short text form. The default is the position, or nothing in a variant with secrets. */
  text?: string;
  /** A drawing for a monospaced font. By default, the gateway draws the board. */
  diagram?: string;
  /** JSON for a front end of your own. In a variant with secrets, it is also all that a bot knows. */
  detail?: object;
  /** In a variant with secrets, the scores that this viewer may see before the end. */
  scores?: readonly number[];
}

/** Why an action is not legal. */
export interface Refusal {
  /** A stable name in upper snake case, such as `MUST_FOLLOW_SUIT`. */
  reason: string;
  message: string;
  /** The cells or squares at fault. */
  locations?: readonly string[];
  /** No position would accept the text. */
  malformed?: boolean;
}

/**
 * A game. Its fields are its state, and its static members are those of `GameClass`.
 *
 * ```ts
 * export class Nim extends Game {
 *   static id = "nim";
 *   static title = "Nim";
 *   static seats = ["first", "second"];
 *   stones = 10;
 *   last = 0;
 *   legal() { return ["1", "2", "3"].slice(0, this.stones); }
 *   apply(seat: number, action: string) { this.stones -= Number(action); this.last = seat; }
 *   outcome() { return this.stones ? undefined : { winners: [this.last], reason: "LAST_STONE" }; }
 *   view() { return [label(`${this.stones} stones`)]; }
 * }
 * ```
 */
export abstract class Game<Options extends object = OptionValues> {
  /** @internal */
  readonly [CONTEXT]: Context = newContext();

  /** The legal actions of a seat that is to move, in canonical text and in a repeatable order. */
  abstract legal(seat: number): readonly string[];
  /** Carries out a legal action. It may return its effects, as a JSON object that everyone sees. */
  abstract apply(seat: number, action: string): object | void;
  /** How the game has ended, or nothing while it goes on. */
  abstract outcome(): Outcome | undefined | null | false;
  /** What a seat may see, or a spectator if `seat` is undefined. A string is a diagram. */
  abstract view(seat: number | undefined): Sections | View | string;

  /** Finishes the setup that the fields' initial values began. It may use chance. */
  start?(): void;
  /** Each seat's score. Higher is better. By default, winners get 1 at the end and the others 0. */
  scores?(): readonly number[];
  /** The canonical text of the state, with all its secrets. The default is its JSON. Its form must never change. */
  position?(): string;
  /** Turns typed text, which has been trimmed, into canonical text. */
  canonical?(seat: number, text: string): string;
  /** Says why an action is not in `legal`. It may use only what the seat knows. */
  refusal?(seat: number, action: string): Refusal | undefined;
  /** The action to play for a seat whose flag falls, or that has withdrawn. */
  defaultAction?(seat: number): string | undefined;
  /** Takes a seat out of a game that goes on without it. Without this method, the SDK plays that seat's turns. */
  withdraw?(seat: number): object | void;

  /**
   * The seat to move, or the seats that move at the same time. It starts at 0. Unless `apply` assigns it, it passes
   * to the next seat, or the acting seat is removed from the list.
   */
  get turn(): number | readonly number[] {
    return this[CONTEXT].turn;
  }

  set turn(turn: number | readonly number[]) {
    const { length } = setupOf(this).variant.seats;
    if (!(Array.isArray(turn) ? turn.every((seat) => isSeat(this, seat)) : isSeat(this, turn as number))) {
      throw new RangeError(
        `this.turn must be a seat from 0 to ${length - 1}, or a list of seats, and not ${JSON.stringify(turn)}`,
      );
    }
    this[CONTEXT].turn = typeof turn === "number" ? turn : Object.freeze([...new Set(turn)]);
    this[CONTEXT].isTurnAssigned = true;
  }

  /** The seats to move, always as a list. */
  get toMove(): readonly number[] {
    const { turn } = this[CONTEXT];
    return typeof turn === "number" ? [turn] : turn;
  }

  /** The seats that have resigned or lost on time. */
  get withdrawn(): readonly number[] {
    return this[CONTEXT].withdrawn;
  }

  /** The variant's id. */
  get variant(): string {
    return setupOf(this).variant.id;
  }

  /** The names of the variant's seats. */
  get seats(): readonly string[] {
    return setupOf(this).variant.seats;
  }

  /** The match's options, with their defaults filled in. */
  get options(): Readonly<Options> {
    return setupOf(this).options as Options;
  }

  /** Rolls a die, from 1 to `sides`. The default is 6. */
  roll(sides?: number): number;
  /** Rolls several dice in one draw. */
  roll(sides: number, count: number): number[];
  roll(sides = 6, count?: number): number | number[] {
    const faces = make(this, "roll", dice(sides, count ?? 1));
    return count === undefined ? faces[0] : faces;
  }

  /** Shuffles an array of the state in place. */
  shuffle<T>(items: T[]): void {
    this.shuffled(items).forEach((item, index) => (items[index] = item));
  }

  /** Returns a new array of the items, in random order. */
  shuffled<T>(items: readonly T[]): T[] {
    return make(this, "shuffle", shuffle(items));
  }

  /** Picks one of the items, each equally likely or as likely as its weight, which is a whole number. */
  choice<T>(items: readonly T[], weights?: readonly number[]): T {
    return make(this, "choice", choice(items, weights));
  }

  /** Tells only these seats something, such as the cards that they are dealt. `detail` is a JSON object. */
  tell(seats: number | readonly number[], detail: object): void {
    if (!setupOf(this).variant.secrets)
      throw new Error(`tell needs secrets: add "static secrets = true" to ${this.constructor.name}`);
    const readers = [seats].flat();
    if (!readers.every((seat) => isSeat(this, seat)))
      throw new RangeError(
        `tell needs a seat from 0 to ${this.seats.length - 1}, or a list of seats, and not ${describe(seats)}`,
      );
    this[CONTEXT].disclosure?.tell(readers, detail);
  }

  /** Tells everyone what this step did. In a variant with secrets, an action is hidden unless it is announced. */
  announce(text: string): void {
    this[CONTEXT].disclosure?.announce(text);
  }
}

/** A game with any options. */
export type AnyGame = Game<object>;

export function setupOf(game: AnyGame): Setup {
  const { setup } = game[CONTEXT];
  if (!setup) throw new Error(`this game has no setup; in a test, use "new Playtest(${game.constructor.name}).game"`);
  return setup;
}

function make<T>(game: AnyGame, method: string, draw: Draw<T>): T {
  if (!setupOf(game).variant.chance)
    throw new Error(`${method} needs chance: add "static chance = true" to ${game.constructor.name}`);
  const source = game[CONTEXT].draw;
  if (!source) throw new Error(`${method} may be called only while start, apply or withdraw runs`);
  const { bounds } = draw;
  const wrong = bounds.findIndex((bound) => !Number.isInteger(bound) || bound < 1 || bound >= 2 ** 32);
  if (wrong >= 0) throw new RangeError(`${method} needs from 1 to 4,294,967,295 possibilities, and got ${bounds[wrong]}`);
  const values: number[] = [];
  for (let from = 0; from < bounds.length; from += MAX_BOUNDS)
    values.push(...source(bounds.slice(from, from + MAX_BOUNDS), draw));
  const result = draw.result(values);
  if (values.length > 0) game[CONTEXT].disclosure?.describeDraw(draw.describe(result));
  return result;
}
