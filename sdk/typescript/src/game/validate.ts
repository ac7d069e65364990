// Mistakes in a game's class that can be reported before anyone plays.

import { type GameClass, storedSetup, variantsOf } from "./definition.js";
import { newGame } from "./state.js";

const REQUIRED = ["legal", "apply", "outcome", "view"];
const OPTIONAL = ["start", "scores", "position", "canonical", "refusal", "defaultAction", "withdraw"];
const CALLS = ["roll", "shuffle", "shuffled", "choice", "tell", "announce"];
const ACCESSORS = ["turn", "toMove", "withdrawn", "variant", "seats", "options"];

export function validate(gameClass: GameClass): void {
  const fail = (problem: string) => new TypeError(`the game ${gameClass.name} ${problem}`);
  if (typeof gameClass.id !== "string" || !/^[a-z0-9_-]{1,64}$/.test(gameClass.id)) {
    throw fail('needs a "static id" of 1 to 64 characters from a-z, 0-9, _ and -');
  }
  for (let ancestor: unknown = gameClass; typeof ancestor === "function"; ancestor = Object.getPrototypeOf(ancestor)) {
    const field = /\bthis\.(#[\w$]+)(?![\w$(])/.exec(Function.prototype.toString.call(ancestor))?.[1];
    if (field) throw fail(`has the field ${field}, which cannot be copied; use the keyword "private" instead`);
  }
  const variants = variantsOf(gameClass);
  if (new Set(variants.map(({ id }) => id)).size < variants.length) throw fail("has two variants with one id");
  for (const { id, seats } of variants) {
    if (seats.length < 1 || seats.length > 64) throw fail(`needs "static seats", with 1 to 64 names, for its variant ${id}`);
    const game = newGame(storedSetup(gameClass, id, {})) as unknown as Record<string, unknown>;
    const isMethod = (name: string) => typeof game[name] === "function";
    const hides = (name: string) =>
      ACCESSORS.includes(name) || ([...OPTIONAL, ...REQUIRED, ...CALLS].includes(name) && !isMethod(name));
    const field = Object.keys(game).find(hides);
    if (field) throw fail(`has a field named ${field}, which hides a member of Game; rename it`);
    const missing = REQUIRED.find((name) => !isMethod(name));
    if (missing) throw fail(`needs the method ${missing}`);
  }
}
