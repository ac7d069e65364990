// Whether the server is answering.

import { byId } from "./dom.js";
import { capitalize } from "./format.js";

/** @type {Map<object, string>} The errors, by the call or the stream that is failing. */
const failures = new Map();

/**
 * @param {object} caller
 * @param {string} message
 */
export function markDown(caller, message) {
  failures.set(caller, message);
  show();
}

/** @param {object} caller */
export function markUp(caller) {
  if (failures.delete(caller)) show();
}

function show() {
  const [first] = failures.values();
  Object.assign(byId("connection"), { textContent: `${capitalize(first ?? "")}. Trying again…`, hidden: !first });
}

export function isDown() {
  return failures.size > 0;
}
