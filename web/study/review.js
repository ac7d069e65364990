// A review of the whole game: how one side's chances went, the mistakes, and what was better.

import { follow } from "../api.js";
import { h } from "../dom.js";
import { numberedMove } from "../games.js";
import { button } from "../widgets.js";
import { gradeOf } from "./grades.js";
import { graph } from "./graph.js";

/** @import { TreeNode } from "../match/tree.js" */
/** @import { Study } from "./index.js" */

const [SECONDS_PER_MOVE, MIN_SECONDS, MAX_SECONDS] = [0.2, 2, 20];

/** @param {Study} study */
export function review(study) {
  const { cursor, seatNames } = study;
  const { tree, live } = cursor;
  /** @type {{done: number, all: number} | undefined} */
  let progress;

  async function start() {
    const nodes = [...tree.main];
    const time = `${Math.ceil(Math.min(MAX_SECONDS, Math.max(MIN_SECONDS, SECONDS_PER_MOVE * tree.last.ply)))}s`;
    progress = { done: 0, all: tree.last.ply };
    try {
      for await (const { moves } of follow(
        "SimulationService/Review",
        { subject: study.subject(tree.last), budget: { time }, includeEffects: true },
        live.signal,
      )) {
        for (const move of moves) if (nodes[move.number]) nodes[move.number].review = move;
        progress.done += moves.length;
        tree.revision++;
        live.changed();
      }
    } finally {
      progress = undefined;
      live.changed();
    }
  }

  const label = (/** @type {TreeNode} */ node) => numberedMove(live.match.game, node);

  /** @param {TreeNode} node */
  function verdict(node) {
    const { review, parent } = node;
    const grade = gradeOf(review);
    if (!review || !grade || !parent) return undefined;
    const [before, after] = [review.best, review.played].map(({ value }) => study.valueText(value, review.seat));
    const whose = seatNames[seatNames.length === 2 ? study.viewpoint : review.seat];
    const text = ` was ${grade.phrase}: ${whose} went from ${before} to ${after}. Better was `;
    return h("p", { class: "verdict" }, h("strong", { class: grade.name }, label(node)), text, study.line(parent, review.best));
  }

  function draw() {
    const bar = progress && h("progress", { max: progress.all, value: progress.done, "aria-label": "Review" });
    // With more than two seats, only a seat's own moves give its chances.
    const points = tree.main.flatMap((node) => {
      const { review } = node;
      if (!review || (seatNames.length > 2 && review.seat !== study.viewpoint)) return [];
      return [{ node, value: review.seat === study.viewpoint ? review.played.value : 1 - review.played.value }];
    });
    if (!points.length) return [bar];
    const marked = points.flatMap(({ node }) => {
      const grade = gradeOf(node.review);
      return grade ? [button(`${label(node)} ${grade.sign}`, () => cursor.go(node), { class: grade.name })] : [];
    });
    const summary = h(
      "div",
      { class: "line mistakes", role: "group", "aria-label": "Mistakes" },
      ...marked,
      !marked.length && !bar && h("small", {}, "No mistake was found."),
    );
    return [graph(points, cursor, seatNames[study.viewpoint]), bar, summary, verdict(cursor.node)];
  }

  return {
    button: () => button("Review game", start, { disabled: !tree.last.ply }),
    draw,
    hints: () => (gradeOf(cursor.node.review) && cursor.node.review?.best.line.slice(0, 1)) || [],
  };
}
