// Checks what a game's methods return, since tsx runs them without checking their types.

import type { AnyGame, Outcome } from "./game.js";

/** Refuses a promise, whose rejection would otherwise end the process. */
export function synchronous<T>(method: string, returned: T): T {
  if (!(returned instanceof Promise)) return returned;
  returned.catch(() => {});
  throw new TypeError(`${method} returned a promise, but a game's methods must not be async`);
}

export function checkedLegal(game: AnyGame, seat: number): readonly string[] {
  const actions = synchronous("legal", game.legal(seat));
  if (Array.isArray(actions) && actions.every((action) => typeof action === "string" && action)) return actions;
  throw new TypeError("legal must return an array of strings, none of them empty");
}

export function checkedDefaultAction(game: AnyGame, seat: number): string | undefined {
  const action = synchronous("defaultAction", game.defaultAction?.(seat)) ?? "";
  if (typeof action !== "string") throw new TypeError(`defaultAction must return a string, and not ${describe(action)}`);
  return action || undefined;
}

export function checkedOutcome(game: AnyGame): Outcome | undefined {
  const outcome = synchronous("outcome", game.outcome()) ?? false;
  if (outcome === false) return undefined;
  const { winners, reason, scores, ...rest } = outcome;
  const hasWinners = Array.isArray(winners) && winners.every((seat) => isSeat(game, seat));
  if (!hasWinners || typeof reason !== "string" || Object.keys(rest).length > 0) {
    throw new TypeError(
      `outcome must return undefined, or { winners, reason, scores? } with a list of seats as the winners, and not ${describe(outcome)}`,
    );
  }
  return { winners, reason, scores: checkedScores(game, scores, "the scores of outcome") };
}

/** It gives nothing if there are no scores. */
export function checkedScores(game: AnyGame, scores: unknown, what: string): number[] | undefined {
  if (scores === undefined || scores === null) return undefined;
  const list = ArrayBuffer.isView(scores) ? Array.from(scores as Float64Array) : scores;
  if (Array.isArray(list) && list.length === 0) return undefined;
  if (Array.isArray(list) && list.length === game.seats.length && [...list].every(Number.isFinite)) {
    // Adding 0 turns -0, which a negated penalty gives, into 0.
    return list.map((score: number) => score + 0);
  }
  throw new TypeError(
    `${what} must be an array with a finite number for each of the ${game.seats.length} seats, and not ${describe(scores)}`,
  );
}

export function isSeat(game: AnyGame, seat: number): boolean {
  return Number.isInteger(seat) && seat >= 0 && seat < game.seats.length;
}

/** Names a wrong value in an error. */
export function describe(value: unknown): string {
  if (typeof value === "function") return "a function";
  if (typeof value !== "string" && (typeof value !== "object" || value === null)) return String(value);
  const kind = value.constructor?.name ?? "Object";
  if (!["Object", "Array", "String"].includes(kind)) return `an instance of ${kind}`;
  try {
    return JSON.stringify(value).slice(0, 200);
  } catch {
    return `an ${kind}`;
  }
}
