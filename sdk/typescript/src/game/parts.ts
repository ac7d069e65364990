// Tells the parts of a board apart, and reads their texts.

import type { Item, Section } from "./board.js";
import { describe } from "./returned.js";

export function isSection(value: unknown): value is Section {
  return typeof value === "object" && value !== null && "items" in value && Array.isArray(value.items);
}

export function isItem(value: unknown): value is Item {
  return typeof value === "object" && value !== null && "shape" in value && "actions" in value;
}

export function textOf(value: unknown, what: string): string {
  if (value === undefined || value === null || value === false) return "";
  if (["string", "number", "bigint"].includes(typeof value)) return String(value);
  throw wrongInView(what, "a string or a number", value);
}

export function listOf<T>(value: readonly T[], what: string): T[] {
  if (typeof value === "object" && value !== null && Symbol.iterator in value) return [...value];
  throw wrongInView(what, "an array", value);
}

export function wrongInView(what: string, expected: string, value: unknown): TypeError {
  return new TypeError(`in view, ${what} must be ${expected}, and not ${describe(value)}`);
}
