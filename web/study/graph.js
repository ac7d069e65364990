// One side's expected result, move by move.

import { h, svg } from "../dom.js";
import { percent } from "../format.js";
import { gradeOf } from "./grades.js";

/** @import { Cursor } from "../match/cursor.js" */
/** @import { TreeNode } from "../match/tree.js" */

const [WIDTH, HEIGHT, MARGIN] = [340, 110, 5];

/**
 * @param {{node: TreeNode, value: number}[]} points
 * @param {Cursor} cursor
 * @param {string} side
 */
export function graph(points, cursor, side) {
  const { main, last } = cursor.tree;
  const x = (/** @type {number} */ ply) => MARGIN + ((WIDTH - 2 * MARGIN) * ply) / last.ply;
  const y = (/** @type {number} */ value) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - value);
  const curve = points.map(({ node, value }) => `${x(node.ply)},${y(value)}`).join(" ");
  const area = `${x(points[0].node.ply)},${y(0.5)} ${curve} ${x(points[points.length - 1].node.ply)},${y(0.5)}`;
  const marks = points.flatMap(({ node, value }) => {
    const grade = gradeOf(node.review);
    return grade ? [svg("circle", { class: grade.name, cx: x(node.ply), cy: y(value), r: 4 })] : [];
  });
  const here = cursor.node.origin().base;
  const onclick = (/** @type {MouseEvent & {currentTarget: Element}} */ { clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const share = (((clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    cursor.go(main[Math.round(Math.min(1, Math.max(0, share)) * last.ply)]);
  };
  const title = `Expected result for ${side}`;
  const shown = points.findLast(({ node }) => node.ply <= here.ply);
  return h(
    "figure",
    { class: "graph" },
    h("figcaption", {}, h("small", {}, title), h("strong", {}, shown && percent(shown.value))),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title, onclick },
      svg("polygon", { points: area }),
      svg("line", { x1: 0, x2: WIDTH, y1: y(0.5), y2: y(0.5) }),
      svg("polyline", { points: curve }),
      svg("line", { class: "here", x1: x(here.ply), x2: x(here.ply), y1: 0, y2: HEIGHT }),
      ...marks,
    ),
  );
}
