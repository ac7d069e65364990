// The list of moves, and stepping through it.

import { button, fill, h } from "./dom.js";
import { moveNotation } from "./games.js";

/** @import { MatchEvent, Move } from "./types.js" */

/**
 * The moves that still count at a version. This is the only place where the page applies takebacks.
 * @param {MatchEvent[]} events
 * @param {number} upTo
 */
export function movesAt(events, upTo) {
  /** @type {Move[]} */
  let moves = [];
  for (const { version, actionAccepted, takenBack } of events.slice(0, upTo)) {
    if (actionAccepted) {
      const { seat, action, effects = {} } = actionAccepted;
      moves.push({ version, seat, text: action.text, effects });
    }
    if (takenBack) moves = moves.filter((move) => move.version <= takenBack.toVersion);
  }
  return moves;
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
   * @param {number | undefined} version
   */
  function show(line, version) {
    moves = line;
    slider.max = String(moves.length);
    const count = moves.filter((move) => move.version <= (version ?? Infinity)).length;
    // While it is being dragged, the slider is ahead of the board.
    if (version === undefined || document.activeElement !== slider) slider.valueAsNumber = count;
    const items = moves.map(({ text, effects }, index) => {
      const marks = { tabindex: -1, title: text, "aria-current": index + 1 === count && "step" };
      return h("li", {}, button(`${index + 1}. ${moveNotation(game, text, effects)}`, () => to(index + 1), marks));
    });
    fill(list, ...items);
    list.scrollTop = (items[count - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  }
  return { element: h("div", {}, list, h("div", { class: "row steps" }, ...steps)), show };
}
