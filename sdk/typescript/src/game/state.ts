// A game's fields: making, copying and printing them.

import { CONTEXT, withSetup } from "./context.js";
import type { Setup } from "./definition.js";
import { type AnyGame, setupOf } from "./game.js";

type Fields = Record<string, unknown>;

export function newGame(setup: Setup): AnyGame {
  return withSetup(setup, () => new setup.gameClass());
}

/** The author's fields, without methods that are written as arrow functions. */
export function fieldsOf(game: AnyGame): Fields {
  return Object.fromEntries(Object.entries(game).filter(([, value]) => typeof value !== "function"));
}

export function restoreGame(setup: Setup, fields: Fields, turn: AnyGame["turn"], withdrawn: readonly number[]): AnyGame {
  const game = newGame(setup);
  Object.assign(game[CONTEXT], { turn, withdrawn });
  for (const name of Object.keys(fieldsOf(game))) if (!Object.hasOwn(fields, name)) Reflect.deleteProperty(game, name);
  return Object.assign(game, fields);
}

/** The copy is of the setup's class, even if an inherited `sample` has made the game from a base class. */
export function copyGame(game: AnyGame): AnyGame {
  const setup = setupOf(game);
  const fields = game.constructor === setup.gameClass ? fieldsOf(game) : { ...fieldsOf(newGame(setup)), ...fieldsOf(game) };
  const copy = restoreGame(setup, fields, game[CONTEXT].turn, game[CONTEXT].withdrawn);
  const copies = new Map<object, unknown>([[game, copy]]);
  for (const [name, value] of Object.entries(fields)) (copy as unknown as Fields)[name] = deepCopy(value, copies);
  return copy;
}

/** Unlike `structuredClone`, it keeps the classes of objects, and is fast enough for a search. */
function deepCopy(value: unknown, copies: Map<object, unknown>): unknown {
  if (typeof value !== "object" || value === null) return value;
  const known = copies.get(value);
  if (known) return known;
  const remember = <T>(copy: T) => (copies.set(value, copy), copy);

  if (Array.isArray(value)) {
    const copy = remember(value.slice() as unknown[]);
    for (let index = 0; index < copy.length; index++)
      if (typeof copy[index] === "object") copy[index] = deepCopy(copy[index], copies);
    return copy;
  }
  if (value instanceof Map) {
    const copy = remember(new Map());
    for (const [key, item] of value) copy.set(deepCopy(key, copies), deepCopy(item, copies));
    return copy;
  }
  if (value instanceof Set) {
    const copy = remember(new Set());
    for (const item of value) copy.add(deepCopy(item, copies));
    return copy;
  }
  if (ArrayBuffer.isView(value) || value instanceof Date || value instanceof RegExp) return remember(structuredClone(value));
  const prototype = Object.getPrototypeOf(value) as object | null;
  const copy = remember<Fields>(
    prototype === Object.prototype ? { ...value } : Object.assign(Object.create(prototype), value),
  );
  for (const key of Object.keys(copy)) if (typeof copy[key] === "object") copy[key] = deepCopy(copy[key], copies);
  return copy;
}

/** The default position. The log keeps digests of it, so its form must not change. */
export function canonicalJson(game: AnyGame): string {
  const { turn, withdrawn } = game[CONTEXT];
  return JSON.stringify({ state: fieldsOf(game), turn, withdrawn }, (_, value: unknown) => {
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    if (Symbol.iterator in value) return [...(value as Iterable<unknown>)];
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
