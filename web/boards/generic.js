// Any game: its board or else its diagram, and its legal actions.

import { h, patch } from "../dom.js";
import { button } from "../widgets.js";
import { drawSections, itemAt } from "./data.js";

/** @import { Board, BoardState, Item, Section } from "../types.js" */

const MAX_BUTTONS = 200;
/** Once an item is clicked, this few actions are offered as buttons too, as for a choice of promotions. */
const FEW_ACTIONS = 8;

/** @returns {Board} */
export function genericBoard() {
  /** @type {BoardState} */
  let state;
  const [diagram, drawn] = [h("pre"), h("div", { class: "data-board" })];
  const actions = h("div", { class: "row", role: "group", "aria-label": "Legal actions" });
  const input = h("input", { "aria-label": "An action", placeholder: "Or type an action", required: true });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    await play(input.value);
    input.value = "";
  };
  const form = h("form", { class: "row", onsubmit }, input, h("button", {}, "Play"));
  /** @type {Section[]} */
  let sections = [];
  /** @type {string[]} */
  let legal = [];
  /** @type {Map<string, Item>} The items that have been clicked towards the next action. */
  const chosen = new Map();

  /** @param {string} text */
  async function play(text) {
    chosen.clear();
    if (state.canMove) await state.play(text);
  }

  function candidates() {
    const linked = [...chosen.values()].map((item) => new Set(item.actions));
    return legal.filter((text) => linked.every((texts) => texts.has(text)));
  }

  /** @param {string} key */
  function click(key) {
    const item = itemAt(sections, key);
    const has = (/** @type {string[]} */ texts) => texts.some((text) => item.actions.includes(text));
    if (!chosen.delete(key)) {
      if (!has(candidates())) chosen.clear();
      if (has(legal)) chosen.set(key, item);
      const [only, ...others] = candidates();
      if (chosen.size && !others.length) return play(only);
    }
    drawBoard();
    drawActions();
  }

  function drawBoard() {
    const offered = new Set(candidates());
    const isOffered = (/** @type {Item} */ item) => item.actions.some((text) => offered.has(text));
    drawSections(drawn, sections, { isChosen: (key) => chosen.has(key), isOffered, click });
    drawn.classList.toggle("picking", chosen.size > 0);
  }

  function drawActions() {
    const left = candidates();
    // A click can single out an action only on an item that lacks some other.
    const narrowing = sections.flatMap(({ items }) => items).filter((item) => !chosen.size || shared(item.actions, left) < left.length);
    const clickable = new Set(narrowing.flatMap((item) => item.actions));
    const texts = chosen.size && left.length <= FEW_ACTIONS ? left : left.filter((text) => !clickable.has(text));
    const listed = texts.slice(0, MAX_BUTTONS).map((text) => button(text, () => play(text)));
    const more = texts.length - listed.length;
    patch(actions, ...listed, more > 0 && h("span", { class: "faint" }, `and ${more} more`));
  }

  return {
    element: h("div", { class: "card text-board" }, diagram, drawn, actions, form),
    show(shown) {
      const { match, canMove, seat } = (state = shown);
      const listed = canMove ? shown.legal : [];
      const next = match.position?.board?.sections ?? [];
      // Another seat's simultaneous move must not undo this player's clicks.
      const isKept = (/** @type {[string, Item]} */ [key, item]) => JSON.stringify(itemAt(next, key)) === JSON.stringify(item);
      if (String(listed) !== String(legal) || ![...chosen].every(isKept)) chosen.clear();
      [sections, legal] = [next, listed];
      diagram.textContent = match.position?.diagram || (match.position?.text ?? "");
      [diagram.hidden, form.hidden] = [sections.length > 0, seat === undefined];
      drawBoard();
      // The buttons stay through the other side's turn, and so does the focus.
      if (canMove || seat === undefined || sections.length) drawActions();
      else for (const child of actions.children) child.setAttribute("aria-disabled", "true");
    },
  };
}

/**
 * @param {string[]} texts
 * @param {string[]} others
 */
function shared(texts, others) {
  const own = new Set(texts);
  return others.filter((text) => own.has(text)).length;
}
