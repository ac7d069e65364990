// The texts of plans and of changes.

import { readableName } from "../games.js";

/** @import { Kit } from "../types.js" */
/** @import { Character } from "./store.js" */

/** @param {string} text */
export function hasHeader(text) {
  return /^\s*(\/\*|---)/m.test(text);
}

/**
 * The job that a plan's header names, if any.
 * @param {string} text
 */
export function jobOf(text) {
  const header = /\/\*[^]*?\*\/|^---[^]*?^---/m.exec(text)?.[0] ?? "";
  return /\bjob(?:type)?["']?\s*:\s*["']?(\w+)/i.exec(header)?.[1].toLowerCase();
}

/**
 * A plan that teban wrote, without the header in which it repeats the changes to the kit.
 * @param {string} text
 */
export function withoutHeader(text) {
  return text.replace(/^\/\*[^]*?\*\/\n/, "");
}

/** @param {Kit} kit */
export function namesOf(kit) {
  const names = new Map(kit.skills.map(({ name, aliases }) => [name, readableName(name, aliases[0])]));
  return (/** @type {string} */ name) => names.get(name) ?? name;
}

/**
 * Adds each skill's readable name as a comment. The commands keep the names that simaple knows.
 * @param {string} text
 * @param {(name: string) => string} nameOf
 */
export function annotated(text, nameOf) {
  return text.replace(/^(?:x\d+ )?[A-Z]+ "(.*)"$/gm, (line, name) => (nameOf(name) === name ? line : `${line}  # ${nameOf(name)}`));
}

/**
 * The values of a character's form, as changes to a kit.
 * @param {Pick<Character, "stats" | "settings">} character
 */
export function assignments({ stats, settings }) {
  const lines = Object.entries({ stats, settings }).flatMap(([block, values]) =>
    Object.entries(values).map(([name, value]) => `${block} { ${name} = ${value} }`),
  );
  return lines.join("\n");
}

/**
 * A value without the noise of floating-point sums.
 * @param {number} value
 */
export function rounded(value) {
  return String(Number(value.toPrecision(10)));
}

/** @param {{value: number, baseValue: number}} value */
export function isChanged({ value, baseValue }) {
  return rounded(value) !== rounded(baseValue);
}

/**
 * The values in which a kit differs from its own, wherever they come from.
 * @param {Kit} kit
 */
export function changedValues({ stats, settings }) {
  const changed = (/** @type {Kit["stats"]} */ values) =>
    Object.fromEntries(values.filter(isChanged).map(({ name, value }) => [name, value]));
  return { stats: changed(stats), settings: changed(settings) };
}
