// What a game's class declares, and the setups that it accepts.

import type { AnyGame } from "./game.js";
import type { Random } from "./random.js";
import { Violation, quote } from "./violation.js";

/** The values of a match's options. */
export type OptionValues = Record<string, string | number | boolean>;

/** One option of a game. Its values have the type of its default. */
export interface Option {
  default: string | number | boolean;
  description?: string;
  /** The only values that it takes. */
  choices?: readonly (string | number)[];
  min?: number;
  max?: number;
  /** Whether a number must be whole. By default, it must if the default is. */
  integer?: boolean;
}

/** One way to play a game. What it leaves out is taken from the class. */
export interface Variant {
  id: string;
  title?: string;
  /** A name for each seat. */
  seats?: readonly string[];
  /** The game rolls, shuffles or draws. */
  chance?: boolean;
  /** The game hides something, or has simultaneous moves. */
  secrets?: boolean;
  /** All the secrets become public when a match ends. */
  revealAtEnd?: boolean;
}

/** All that a bot knows. */
export interface Knowledge<Detail = unknown, Options = OptionValues> {
  seat: number;
  /** The names of the variant's seats. */
  seats: readonly string[];
  /** The seats that have resigned or lost on time. */
  withdrawn: readonly number[];
  /** The `detail` of the seat's view, after a round trip through JSON. */
  detail: Detail;
  /** The seat's legal actions. */
  legal: readonly string[];
  variant: string;
  options: Readonly<Options>;
  /** Use it instead of `Math.random`, so that a request always gets the same action. */
  random: Random;
}

/** The static members of a game's class. */
export interface GameClass<G extends AnyGame = AnyGame> extends Omit<Variant, "id"> {
  new (): G;
  /** The id that clients use: 1 to 64 characters from a-z, 0-9, _ and -. */
  id: string;
  /** Change it with the rules, and list the old class in `earlier`. The default is "1". */
  version?: string;
  /** The classes that go on judging the matches of earlier versions. */
  earlier?: readonly GameClass[];
  /** The first is the default. Without any, there is one, named "standard". */
  variants?: readonly Variant[];
  /** A plain value, as in `{ goal: 3 }`, is short for an option with that default. */
  options?: Readonly<Record<string, Option | Option["default"]>>;
  /** For the bot of a variant with secrets: returns a whole state that fits what the seat knows. */
  sample?(known: Knowledge<never, never>): AnyGame;
  /** Chooses a bot's action. If it returns nothing, the bot searches. */
  policy?(known: Knowledge<never, never>, level: number): string | undefined;
}

/** A variant and options of one class. */
export interface Setup {
  gameClass: GameClass;
  variant: Required<Variant>;
  options: OptionValues;
}

export function versionOf(gameClass: GameClass): string {
  return String(gameClass.version ?? "1");
}

export function optionsOf(gameClass: GameClass): Record<string, Option> {
  const entries = Object.entries(gameClass.options ?? {}).map(([name, option]) => {
    return [name, typeof option === "object" && option !== null && !Array.isArray(option) ? option : { default: option }];
  });
  return Object.fromEntries(entries);
}

export function variantsOf(gameClass: GameClass): Required<Variant>[] {
  const { seats = [], chance = false, secrets = false, revealAtEnd = false } = gameClass;
  const variants = gameClass.variants?.length ? gameClass.variants : [{ id: "standard", title: "Standard" }];
  return variants.map((variant) => {
    const given = Object.fromEntries(Object.entries(variant).filter(([, value]) => value !== undefined));
    const filled = { id: variant.id, title: variant.id, seats, chance, secrets, revealAtEnd, ...given };
    return { ...filled, seats: Object.freeze([...filled.seats]), revealAtEnd: filled.revealAtEnd && filled.secrets };
  });
}

/** Checks a setup that a user gave, and fills in its defaults. */
export function resolveSetup(gameClass: GameClass, variant: string, given: Record<string, unknown>): Setup {
  const declared = optionsOf(gameClass);
  const options: OptionValues = {};
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(declared, name)) {
      const known = Object.keys(declared).join(", ") || "none";
      throw new Violation("INVALID_OPTION", `${gameClass.id} has no option ${quote(name)}; it has ${known}`, {
        malformed: true,
      });
    }
    options[name] = parseOption(name, declared[name], value);
  }
  return storedSetup(gameClass, variant, options);
}

/** A stored setup is a fact, so its options are not judged again. */
export function storedSetup(gameClass: GameClass, id: string, stored: Record<string, unknown>): Setup {
  const variants = variantsOf(gameClass);
  const variant = id
    ? (variants.find((v) => v.id === id) ?? variants.find((v) => v.id.toLowerCase() === id.toLowerCase()))
    : variants[0];
  if (!variant) {
    const known = variants.map(({ id }) => id).join(", ");
    throw new Violation("UNKNOWN_VARIANT", `${gameClass.id} has no variant ${quote(id)}; it has ${known}`, {
      malformed: true,
    });
  }
  const defaults = Object.entries(optionsOf(gameClass)).map(([name, option]) => [name, option.default]);
  return { gameClass, variant, options: Object.freeze({ ...Object.fromEntries(defaults), ...stored }) };
}

/** The `teban` command and the page send every value as a string. */
function parseOption(name: string, option: Option, given: unknown): string | number | boolean {
  const text = typeof given === "object" ? undefined : String(given).trim();
  const refuse = (wanted: string) =>
    new Violation(
      "INVALID_OPTION",
      `the option ${name} must be ${wanted}, and not ${quote(text ?? JSON.stringify(given))}`,
      { malformed: true },
    );

  const choices = choicesOf(option);
  if (choices.length > 0) {
    const exact = choices.find((choice) => String(choice) === text);
    const choice = exact ?? choices.find((choice) => String(choice).toLowerCase() === text?.toLowerCase());
    if (choice === undefined) throw refuse(`one of ${choices.join(", ")}`);
    return choice;
  }
  if (typeof option.default === "string") {
    if (text === undefined) throw refuse("text");
    return String(given);
  }
  const { min = -Infinity, max = Infinity, integer = Number.isInteger(option.default) } = option;
  const number = text ? Number(text) : NaN;
  if ((integer ? Number.isSafeInteger(number) : Number.isFinite(number)) && number >= min && number <= max) return number;
  const range = (min > -Infinity ? ` from ${min}` : "") + (max < Infinity ? ` up to ${max}` : "");
  throw refuse((integer ? "a whole number" : "a number") + range);
}

/** The values that an option takes, the default first. It is empty for free text or a number. */
export function choicesOf(option: Option): (string | number | boolean)[] {
  if (typeof option.default === "boolean") return [option.default, !option.default];
  return option.choices ? [...new Set([option.default, ...option.choices])] : [];
}
