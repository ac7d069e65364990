// The best moves of the position that is shown.

import { stream } from "./api.js";
import { button, card, fill, h } from "./dom.js";
import { spelling } from "./games.js";

/** @import { Follower } from "./follow.js" */
/** @typedef {{line: string[], value: number, effects: object[]}} Candidate */

/**
 * @param {string} game
 * @param {Follower} follower
 * @param {() => {matchId: string, version: number}} subjectNow
 * @param {AbortSignal} signal
 */
export function analysis(game, follower, subjectNow, signal) {
  const lines = h("ol", { class: "lines" });
  let version = 0;

  async function analyse() {
    const subject = subjectNow();
    version = subject.version;
    fill(lines, h("li", { class: "faint" }, "Thinking…"));
    try {
      for await (const { analysis } of stream("SimulationService/Analyze", { subject, includeEffects: true }, signal)) {
        if (version !== subject.version) return;
        if (analysis) fill(lines, ...analysis.candidates.map((/** @type {Candidate} */ it) => candidate(game, it)));
      }
    } catch (error) {
      fill(lines);
      throw error;
    }
  }

  /** @param {number} shown */
  function keepOnlyFor(shown) {
    if (shown === version) return;
    version = 0;
    fill(lines);
  }
  const start = button("Analyse this position", () => follower.pauseFor(analyse));
  return { element: card("Analysis", start, lines), keepOnlyFor };
}

/**
 * @param {string} game
 * @param {Candidate} candidate
 */
function candidate(game, { line, value, effects }) {
  const [first, ...rest] = line.slice(0, 6).map((text, index) => spelling(game, text, effects[index]));
  const worth = h("span", { class: "clock", title: "The mover's expected result" }, `${Math.round(value * 100)} %`);
  return h("li", { title: line[0] }, h("span", {}, h("strong", {}, first), h("small", {}, rest.join(", "))), worth);
}
