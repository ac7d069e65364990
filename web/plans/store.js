// The player's plans, which this browser keeps. Nothing here replaces a text that a person has written.

import { newId } from "../api.js";

/** @typedef {{stats: Record<string, number>, settings: Record<string, number>, changes: string}} Character */
/**
 * @typedef {object} Plan
 * @property {string} id
 * @property {string} name
 * @property {number} used When it was last opened.
 * @property {string} kit A built-in kit's name, or a kit's text.
 * @property {string} text
 * @property {number} seconds
 * @property {Record<string, Character | undefined>} characters By kit, since one job's stats mean nothing to another.
 * @property {number} [statedFightMs] The length that its header gave when it was last run.
 * @property {boolean} [isEdited] It has been changed since it was made.
 * @property {import("../types.js").Optimization} [optimization] What the optimiser said of it.
 */

/** Each plan has a key of its own, so that two tabs cannot overwrite each other's. */
const PREFIX = "teban.plan.";

/**
 * The last used comes first.
 * @returns {Plan[]}
 */
export function savedPlans() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => JSON.parse(localStorage.getItem(key) ?? "")).sort((a, b) => b.used - a.used);
}

/** @param {Plan} plan */
export function save(plan) {
  try {
    localStorage.setItem(PREFIX + plan.id, JSON.stringify(plan));
  } catch (cause) {
    throw new Error("this browser has no room to keep the plan. Copy its text, or delete another plan.", { cause });
  }
}

/** @param {Plan} plan */
export function remove(plan) {
  localStorage.removeItem(PREFIX + plan.id);
}

/**
 * Makes a plan, with a name that no other has.
 * @param {string} name
 * @param {Pick<Plan, "kit"> & Partial<Plan>} fields
 * @returns {Plan}
 */
export function newPlan(name, fields) {
  const taken = new Set(savedPlans().map((plan) => plan.name));
  let unique = name;
  for (let number = 2; taken.has(unique); number++) unique = `${name} ${number}`;
  return structuredClone({ text: "", seconds: 60, characters: {}, ...fields, id: newId(), name: unique, used: Date.now() });
}

/** @param {Plan} plan */
export function characterOf(plan) {
  return (plan.characters[plan.kit] ??= { stats: {}, settings: {}, changes: "" });
}
