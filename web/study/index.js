// The study of a match: the best moves, mates, and a review of the whole game, all from one side's view.

import { h, patch } from "../dom.js";
import { percent } from "../format.js";
import { moveNotation } from "../games.js";
import { button, card, row, select } from "../widgets.js";
import { analysis } from "./analysis.js";
import { mates } from "./mates.js";
import { review } from "./review.js";

/** @import { Cursor } from "../match/cursor.js" */
/** @import { TreeNode } from "../match/tree.js" */
/** @import { Game } from "../types.js" */

/**
 * What the parts of the study share.
 * @typedef {object} Study
 * @property {Cursor} cursor
 * @property {string[]} seatNames
 * @property {number} viewpoint
 * @property {(value: number, seat: number) => string} valueText A seat's expected result, from the viewpoint if there are two seats.
 * @property {(from: TreeNode, found: {line: string[], effects: any[]}) => HTMLElement} line Buttons that play a line through.
 * @property {(node: TreeNode) => {matchId: string, version: number, actions: string[]}} subject
 */

/**
 * @param {Cursor} cursor
 * @param {Game | undefined} game
 * @param {string[]} seatNames
 * @param {(seat: number) => void} lookFrom
 */
export function study(cursor, game, seatNames, lookFrom) {
  const { live, tree } = cursor;
  /** @type {{from: TreeNode, text: string} | undefined} The line that the pointer is on. */
  let pointed;
  const point = (/** @type {typeof pointed} */ line) => {
    pointed = line;
    live.changed();
  };
  /** @type {Study} */
  const shared = {
    cursor,
    seatNames,
    viewpoint: 0,
    valueText: (value, seat) => percent(seatNames.length === 2 && seat !== shared.viewpoint ? 1 - value : value),
    line(from, { line, effects }) {
      const moves = line.map((text, index) => ({ text, effects: effects[index] }));
      const steps = moves.map((move, index) =>
        button(moveNotation(live.match.game, move), () => cursor.go(tree.addLine(from, moves)[index])),
      );
      return h(
        "span",
        { class: "line", onmouseenter: () => point({ from, text: line[0] }), onmouseleave: () => point(undefined) },
        ...steps,
      );
    },
    subject(node) {
      const { base, actions } = node.origin();
      return { matchId: live.match.matchId, version: base.version, actions };
    },
  };
  const [analyser, reviewer] = [analysis(shared), review(shared)];
  const parts = [analyser, reviewer, ...(game?.abilities?.mates ? [mates(shared)] : [])];
  const body = h("div");
  const element = card("Analysis", body);
  const isAllowed = () => Boolean(game?.abilities?.analysis) && live.match.canStudy && live.match.status !== "MATCH_STATUS_OPEN";

  /** @param {number} viewpoint */
  function show(viewpoint) {
    shared.viewpoint = viewpoint;
    element.hidden = !isAllowed();
    if (element.hidden) return;
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
      target.blur();
      lookFrom(Number(target.value));
    };
    const sides = seatNames.map((name, seat) => [`${seat}`, `From ${name}'s side`]);
    const side = select(sides, `${viewpoint}`, { "aria-label": "Side", onchange });
    patch(body, row(...parts.map((part) => part.button()), side), ...parts.map((part) => h("div", {}, ...part.draw())));
    for (const shown of body.querySelectorAll("select")) shown.value = `${viewpoint}`;
  }

  function hints() {
    if (!isAllowed()) return [];
    if (pointed?.from === cursor.node) return [pointed.text];
    const found = analyser.hints();
    return cursor.node.mate?.line.length ? cursor.node.mate.line.slice(0, 1) : found.length ? found : reviewer.hints();
  }
  return { element, show, hints };
}
