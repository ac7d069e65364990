// The list of moves, and stepping through it.

import { button, fill, h } from "./dom.js";
import { moveNotation } from "./games.js";

/** @import { MatchEvent, Move } from "./types.js" */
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
 * @returns {Move[]}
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
 * @param {string} game
 * @param {(version: number | undefined) => void} go With no version, it goes to the present.
 */
export function replay(game, go) {
  /** @type {Move[]} */
  let moves = [];
  const slider = h("input", { type: "range", min: 0, max: 0, "aria-label": "Move" });
  slider.addEventListener("input", () => to(at()));
  const at = () => slider.valueAsNumber;
  /** @param {number} count How many moves have been played. */
  function to(count) {
    slider.valueAsNumber = count;
    go(at() === moves.length ? undefined : (moves[at() - 1]?.version ?? 1));
  }
  const step = (/** @type {string} */ sign, /** @type {string} */ name, /** @type {() => number} */ count) =>
    button(sign, () => to(count()), { "aria-label": name, title: name });
  const list = h("ol", { class: "moves" });
  const steps = [
    step("«", "Start", () => 0),
    step("‹", "Back", () => at() - 1),
    slider,
    step("›", "Forward", () => at() + 1),
    step("»", "Present", () => moves.length),
  ];

  /**
   * @param {Move[]} line
   * @param {Report[]} reports
   * @param {number | undefined} version
   */
  function show(line, reports, version) {
    moves = line;
    slider.max = String(moves.length);
    const count = moves.filter((move) => move.version <= (version ?? Infinity)).length;
    // While it is being dragged, the slider is ahead of the board.
    if (version === undefined || document.activeElement !== slider) slider.valueAsNumber = count;
    const items = moves.map(({ text, effects }, index) => {
      const marks = { tabindex: -1, title: text, "aria-current": index + 1 === count && "step" };
      return h("li", {}, button(`${index + 1}. ${moveNotation(game, text, effects)}`, () => to(index + 1), marks));
    });
    const rows = [
      ...moves.map((move, index) => ({ version: move.version, item: items[index] })),
      ...reports.map((report) => ({ version: report.version, item: h("li", { class: "report faint" }, report.text) })),
    ];
    fill(list, ...rows.sort((a, b) => a.version - b.version).map((row) => row.item));
    list.scrollTop = version === undefined ? list.scrollHeight : (items[count - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  }
  return { element: h("div", {}, list, h("div", { class: "row steps" }, ...steps)), show };
}
