// What a match's events amount to.

/** @import { MatchEvent, PlayedMove } from "../types.js" */
/** @typedef {{version: number, text: string}} Report */

/**
 * The events that still count at a version. This is the only place where the page applies takebacks.
 * @param {MatchEvent[]} events
 * @param {number} upTo
 */
function countingAt(events, upTo) {
  /** @type {MatchEvent[]} */
  let counting = [];
  for (const event of events.slice(0, upTo)) {
    const { takenBack } = event;
    if (takenBack) counting = counting.filter(({ version }) => version <= takenBack.toVersion);
    else counting.push(event);
  }
  return counting;
}

/**
 * The moves that still count at a version.
 * @param {MatchEvent[]} events
 * @param {number} upTo
 * @returns {PlayedMove[]}
 */
export function movesAt(events, upTo) {
  return countingAt(events, upTo).flatMap(({ version, actionAccepted }) => {
    if (!actionAccepted) return [];
    const { seat, action, effects = {} } = actionAccepted;
    return [{ version, seat, text: action.text, effects }];
  });
}

/**
 * What the steps that still count have told this player, besides the moves themselves.
 * @param {MatchEvent[]} events
 * @param {number} upTo
 * @returns {Report[]}
 */
export function reportsAt(events, upTo) {
  return countingAt(events, upTo).flatMap(({ version, actionAccepted, chanceDrawn, seatWithdrew }) => {
    const { publicText = "", notes = [] } = actionAccepted ?? chanceDrawn ?? seatWithdrew ?? {};
    const facts = notes.flatMap(({ detail }) => Object.entries(detail ?? {})).map(([name, value]) => `${name}: ${plain(value)}`);
    const texts = [publicText === actionAccepted?.action.text ? "" : publicText, ...facts].filter(Boolean);
    return texts.length ? [{ version, text: texts.join("; ") }] : [];
  });
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function plain(value) {
  return Array.isArray(value) ? value.map(plain).join(" ") : typeof value === "string" ? value : JSON.stringify(value);
}

/**
 * The last version from which play could go on: that before a match's ending, and any resignation that caused it.
 * @param {MatchEvent[]} events
 * @param {number} upTo
 */
export function lastOpenVersion(events, upTo) {
  const known = events.slice(0, upTo);
  if (!known.at(-1)?.matchEnded) return known.length || upTo;
  return known.findLast((event) => !event.matchEnded && !event.seatWithdrew)?.version ?? 1;
}
