// Mistakes in a game's class that can be reported before anyone plays.

import { type GameClass, type Option, optionsOf, storedSetup, variantsOf } from "./definition.js";
import { describe } from "./returned.js";
import { newGame } from "./state.js";

const REQUIRED = ["legal", "apply", "outcome", "view"];
const OPTIONAL = ["start", "scores", "position", "canonical", "refusal", "defaultAction", "withdraw"];
const CALLS = ["roll", "shuffle", "shuffled", "choice", "tell", "announce"];
const ACCESSORS = ["turn", "toMove", "withdrawn", "variant", "seats", "options"];
const TRAITS = ["chance", "secrets", "revealAtEnd"];
const STATICS = [...TRAITS, "id", "title", "seats", "version", "earlier", "variants", "options", "sample", "policy"];

/** What each field must be, if it is there. */
type Shapes = Record<string, [expected: string, fits: (value: unknown) => boolean]>;

const isText = (value: unknown) => typeof value === "string";
const isScalar = (value: unknown) => isText(value) || Number.isFinite(value) || typeof value === "boolean";
const isObject = (value: unknown) => typeof value === "object" && value !== null && !(Symbol.iterator in value);
const isFunction = (value: unknown) => typeof value === "function";
const isAsync = (value: unknown) => isFunction(value) && value.constructor.name.startsWith("Async");
const listOf = (fits: (item: unknown) => boolean) => (value: unknown) => Array.isArray(value) && value.every(fits);

const TEXT: Shapes[string] = ["a string", isText];
const FLAG: Shapes[string] = ["true or false", (value) => typeof value === "boolean"];
const NUMBER: Shapes[string] = ["a number", (value) => typeof value === "number"];
const HOOK: Shapes[string] = ["a method that is not async", (value) => isFunction(value) && !isAsync(value)];
const VARIANT: Shapes = {
  id: TEXT,
  title: TEXT,
  seats: ['a list of names, such as ["first", "second"]', listOf(isText)],
  ...Object.fromEntries(TRAITS.map((trait) => [trait, FLAG])),
};
const CLASS: Shapes = {
  ...VARIANT,
  version: ["a string", isScalar],
  earlier: ["a list of classes", listOf(isFunction)],
  variants: ['a list such as [{ id: "short" }]', listOf((variant) => isObject(variant) && "id" in (variant as object))],
  options: ["an object such as { goal: 3 }", isObject],
  sample: HOOK,
  policy: HOOK,
};
const OPTION: Shapes = {
  default: ["a string, a number or a boolean", isScalar],
  description: TEXT,
  choices: ["a list of strings or numbers", listOf(isScalar)],
  min: NUMBER,
  max: NUMBER,
  integer: FLAG,
};

export function validate(gameClass: GameClass): void {
  for (const problem of problems(gameClass)) throw new TypeError(`the game ${gameClass.name} ${problem}`);
}

/** Each check counts on those before it, so only the first problem may be read. */
function* problems(gameClass: GameClass): Generator<string> {
  if (typeof gameClass.id !== "string" || !/^[a-z0-9_-]{1,64}$/.test(gameClass.id)) {
    yield 'needs a "static id" of 1 to 64 characters from a-z, 0-9, _ and -';
  }
  const statics = Object.fromEntries(Object.keys(CLASS).map((name) => [name, Reflect.get(gameClass, name)]));
  yield* misfits(statics, CLASS, "its class");
  for (const variant of gameClass.variants ?? []) yield* misfits(variant, VARIANT, `its variant ${variant.id}`);
  for (const [name, option] of Object.entries<Option>(optionsOf(gameClass))) {
    if (option.default === undefined) yield `needs a default for its option ${name}`;
    yield* misfits(option, OPTION, `its option ${name}`);
  }
  const stem = (name: string) => name.toLowerCase().replace(/_|s$/g, "");
  for (const name in gameClass) {
    const trait = TRAITS.find((trait) => stem(trait) === stem(name) && statics[trait] === undefined);
    if (trait && Reflect.get(gameClass, name) === true) yield `has "static ${name}"; write "static ${trait}"`;
  }
  for (let ancestor: unknown = gameClass; typeof ancestor === "function"; ancestor = Object.getPrototypeOf(ancestor)) {
    const field = /\bthis\.(#[\w$]+)(?![\w$(])/.exec(Function.prototype.toString.call(ancestor))?.[1];
    if (field) yield `has the field ${field}, which cannot be copied; use the keyword "private" instead`;
  }
  const variants = variantsOf(gameClass);
  if (new Set(variants.map(({ id }) => id)).size < variants.length) yield "has two variants with one id";
  for (const { id, seats } of variants) {
    if (seats.length < 1 || seats.length > 64) yield `needs "static seats", with 1 to 64 names, for its variant ${id}`;
    yield* memberProblems(newGame(storedSetup(gameClass, id, {})), statics);
  }
}

function* misfits(fields: object, shapes: Shapes, where: string): Generator<string> {
  for (const [name, value] of Object.entries(fields)) {
    if (!Object.hasOwn(shapes, name)) yield `has ${name} in ${where}, which takes only ${Object.keys(shapes).join(", ")}`;
    const [expected, fits] = shapes[name];
    if (value !== undefined && !fits(value)) yield `needs ${name} in ${where} to be ${expected}, and not ${describe(value)}`;
  }
}

function* memberProblems(game: object, statics: Record<string, unknown>): Generator<string> {
  const isMethod = (name: string) => isFunction(Reflect.get(game, name));
  // The walk stops at `Game.prototype`, whose members are not the author's.
  for (let owner = game; Object.getPrototypeOf(owner) !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const [name, { value, get }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (isAsync(value)) yield `has the async method ${name}, but a game's methods must not be async`;
      // A field of another type than the declaration, such as a pile of `chance` cards, is part of the state.
      if (STATICS.includes(name) && (get || [typeof value, "undefined"].includes(typeof statics[name]))) {
        yield `has ${name} without "static"; write "static ${name}", or rename it if it is part of the state`;
      }
      const hidesMethod = [...OPTIONAL, ...REQUIRED, ...CALLS].includes(name) && !isFunction(value);
      if (hidesMethod || (owner === game && ACCESSORS.includes(name))) {
        yield `has a field named ${name}, which hides a member of Game; rename it`;
      }
    }
  }
  const missing = REQUIRED.find((name) => !isMethod(name));
  if (missing) yield `needs the method ${missing}`;
}
