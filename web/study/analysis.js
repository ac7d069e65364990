// The best moves of each position that the player comes to.

import { follow } from "../api.js";
import { attempt, h } from "../dom.js";
import { sleep, superseding } from "../tasks.js";
import { button } from "../widgets.js";

/** @import { TreeNode } from "../match/tree.js" */
/** @import { Candidate } from "../types.js" */
/** @import { Study } from "./index.js" */

/** A position that the player only steps through is not analysed. */
const REST_MS = 200;
/** A line is cut after this many moves, unless it is a mate. */
const SHOWN_PLIES = 8;

/** @param {Study} study */
export function analysis(study) {
  const { cursor, seatNames } = study;
  const nextJob = superseding(cursor.live.signal);
  /** @type {WeakSet<TreeNode>} */
  const finished = new WeakSet();
  /** @type {TreeNode | undefined} */
  let analysed;
  let isOn = false;

  /** @param {TreeNode} node */
  async function analyse(node) {
    const signal = nextJob();
    analysed = node;
    if (finished.has(node)) return;
    await sleep(REST_MS);
    signal.throwIfAborted();
    for await (const { analysis, done } of follow(
      "SimulationService/Analyze",
      { subject: study.subject(node), includeEffects: true },
      signal,
    )) {
      node.analysis = analysis ?? node.analysis;
      if (done) finished.add(node);
      cursor.live.changed();
    }
  }

  /** @param {Error} error */
  function giveUp(error) {
    if (isOn && error.name !== "AbortError") toggle();
    throw error;
  }

  function toggle() {
    [isOn, analysed] = [!isOn, undefined];
    nextJob();
    cursor.live.changed();
  }

  /**
   * @param {Candidate} candidate
   * @param {number} seat
   */
  function item({ line, effects, value, endsIn, isMate }, seat) {
    const isWin = (endsIn ?? 0) > 0 === (seat === study.viewpoint);
    const ending = endsIn && `${isMate ? (isWin ? "Mate" : "Mated") : isWin ? "Wins" : "Loses"} in ${Math.abs(endsIn)}`;
    const shown = { line: isMate ? line : line.slice(0, SHOWN_PLIES), effects };
    return h("li", {}, h("strong", {}, ending || study.valueText(value, seat)), study.line(cursor.node, shown));
  }

  function draw() {
    const { node } = cursor;
    if (!isOn) return [];
    if (node !== analysed) attempt(() => analyse(node).catch(giveUp));
    if (!node.analysis) return [h("p", { class: "faint lines" }, "Thinking…")];
    const { candidates, seat = 0 } = node.analysis;
    if (!candidates.length) return [h("p", { class: "faint lines" }, "The game is over here.")];
    // With more than two seats, one seat's loss says little about another's gain.
    const whose = seatNames.length === 2 ? seatNames[study.viewpoint] : `${seatNames[seat]}, who is to move`;
    const heading = h("small", {}, `Expected result for ${whose}${finished.has(node) ? "" : " · thinking…"}`);
    return [
      h(
        "div",
        { class: "lines" },
        heading,
        h("ol", { "aria-label": "Best moves" }, ...candidates.map((candidate) => item(candidate, seat))),
      ),
    ];
  }

  return {
    button: () => button("Analyse", toggle, { "aria-pressed": String(isOn) }),
    draw,
    hints: () => (isOn && cursor.node.analysis?.candidates.map(({ line }) => line[0])) || [],
  };
}
