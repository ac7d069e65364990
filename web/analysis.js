// The best moves of the position that is shown.

import { stream } from "./api.js";
import { button, card, fill, h } from "./dom.js";
import { moveNotation } from "./games.js";

/** @import { MatchWatcher } from "./follow.js" */
/** @import { Candidate } from "./types.js" */

/**
 * @param {string} game
 * @param {MatchWatcher} watcher
 * @param {() => {matchId: string, version: number}} currentSubject
 * @param {AbortSignal} signal
 */
export function analysis(game, watcher, currentSubject, signal) {
  const lines = h("ol", { class: "lines" });
  let version = 0;

  async function analyse() {
    const subject = currentSubject();
    version = subject.version;
    fill(lines, h("li", { class: "faint" }, "Thinking…"));
    try {
      for await (const { analysis } of stream("SimulationService/Analyze", { subject, includeEffects: true }, signal)) {
        if (version !== subject.version) return;
        if (analysis) fill(lines, ...analysis.candidates.map((candidate) => row(game, candidate)));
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
  const start = button("Analyse this position", () => watcher.pauseFor(analyse));
  return { element: card("Analysis", start, lines), keepOnlyFor };
}

/**
 * @param {string} game
 * @param {Candidate} candidate
 */
function row(game, { line, value, effects }) {
  const [first, ...rest] = line.slice(0, 6).map((text, index) => moveNotation(game, text, effects[index]));
  const percent = h("span", { class: "clock", title: "The mover's expected result" }, `${Math.round(value * 100)} %`);
  return h("li", { title: line[0] }, h("span", {}, h("strong", {}, first), h("small", {}, rest.join(", "))), percent);
}
