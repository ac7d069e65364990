// Looks for a mate by the side to move.

import { follow } from "../api.js";
import { h } from "../dom.js";
import { superseding } from "../tasks.js";
import { button } from "../widgets.js";

/** @import { TreeNode } from "../match/tree.js" */
/** @import { MateSolution } from "../types.js" */
/** @import { Study } from "./index.js" */

/** @param {Study} study */
export function mates(study) {
  const { cursor } = study;
  const nextJob = superseding(cursor.live.signal);
  /** @type {TreeNode | undefined} */
  let solving;

  async function solve() {
    const { node } = cursor;
    solving = node;
    try {
      for await (const { solution } of follow(
        "SimulationService/SolveMate",
        { subject: study.subject(node), includeEffects: true },
        nextJob(),
      )) {
        node.mate = solution ?? node.mate;
        cursor.live.changed();
      }
    } finally {
      solving = undefined;
      cursor.live.changed();
    }
  }

  function draw() {
    const { node } = cursor;
    if (solving && solving !== node) nextJob();
    const text = node.mate && answer(node.mate, solving === node);
    if (!text) return solving === node ? [h("p", { class: "faint" }, "Looking for a mate…")] : [];
    return [h("p", { class: "mate" }, h("strong", {}, text), " ", node.mate && study.line(node, node.mate))];
  }
  return { button: () => button("Solve mate", solve), draw };
}

/**
 * @param {MateSolution} solution
 * @param {boolean} isSearching
 */
function answer({ result, line, composerPlies, provedShortest, ruledOut }, isSearching) {
  if (result === "MATE_RESULT_NO_MATE") return "There is no mate by checks.";
  if (result === "MATE_RESULT_BUDGET_SPENT") return `No mate was found in time. There is none in ${ruledOut} moves or fewer.`;
  if (result !== "MATE_RESULT_MATE") return "";
  const strict = composerPlies === line.length ? "" : ` (${line.length} with futile interpositions)`;
  return `Mate in ${composerPlies}${strict}${provedShortest ? "" : isSearching ? ", so far" : ", not proved shortest"}:`;
}
