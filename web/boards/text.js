// Any game: its diagram, and its legal actions.

import { button, fill, h } from "../dom.js";

/** @import { Board, BoardContext } from "../types.js" */

const MAX_BUTTONS = 200;

/**
 * @param {BoardContext} context
 * @returns {Board}
 */
export function textBoard(context) {
  const [diagram, actions] = [h("pre"), h("div", { class: "row", role: "group", "aria-label": "Legal actions" })];
  const input = h("input", { "aria-label": "An action", placeholder: "Or type an action", required: true });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    await context.act({ text: input.value });
    input.value = "";
  };
  const form = h("form", { class: "row", onsubmit }, input, h("button", {}, "Play"));
  return {
    element: h("div", { class: "card text-board" }, diagram, actions, form),
    async show({ match, canMove, seat }) {
      diagram.textContent = match.position?.diagram || (match.position?.text ?? "");
      form.hidden = !canMove;
      // The buttons stay through the other side's turn, and so does the focus.
      for (const child of actions.children) child.setAttribute("aria-disabled", "true");
      if (seat === undefined) fill(actions);
      if (!canMove) return;
      const legal = await context.call("ListLegalActions", { seat });
      const listed = legal.actions.slice(0, MAX_BUTTONS).map(({ text }) => button(text, () => context.act({ text })));
      const more = legal.actions.length - listed.length;
      fill(actions, ...listed, more > 0 && h("span", { class: "faint" }, `and ${more} more`));
    },
  };
}
