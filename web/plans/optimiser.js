// The search for a better plan, and what it says of the stats.

import { follow } from "../api.js";
import { h, patch } from "../dom.js";
import { formatAmount } from "../format.js";
import { superseding } from "../tasks.js";
import { button, card, row, select } from "../widgets.js";
import { bar, difference } from "./charts.js";
import { labelOf } from "./labels.js";

/** @import { Optimization, RequestOf } from "../types.js" */
/** @import { NameOf } from "./charts.js" */
/** @import { Plan } from "./store.js" */
/** @typedef {{goal: NonNullable<RequestOf<"SimulationService/OptimizeSkills">["goal"]>, accept: (found: Optimization) => unknown}} Search */

/**
 * @param {() => Promise<Search>} prepare
 * @param {AbortSignal} signal
 */
export function optimiser(prepare, signal) {
  const time = select(
    [3, 10, 30].map((seconds) => [`${seconds}`, `for ${seconds} s`]),
    "10",
    { "aria-label": "Search time" },
  );
  const items = h("input", { type: "checkbox" });
  const [progress, advice, nextSearch] = [h("div"), h("div"), superseding(signal)];

  async function search() {
    const [{ goal, accept }, seconds, began] = [await prepare(), Number(time.value), performance.now()];
    const request = { goal: { ...goal, withItems: items.checked }, budget: { time: `${seconds}s` } };
    /** @type {Optimization | undefined} */
    let best;
    const draw = () => {
      const spent = h("progress", { max: seconds, value: (performance.now() - began) / 1000, "aria-label": "Search" });
      patch(
        progress,
        spent,
        row(button("Cancel", nextSearch), h("span", {}, ...(best ? [`${best.nodes} fights tried. `, ...gain(best)] : ["Starting…"]))),
      );
    };
    const timer = setInterval(draw, 200);
    advice.hidden = true;
    try {
      for await (const { optimization, done } of follow("SimulationService/OptimizeSkills", request, nextSearch())) {
        best = optimization ?? best;
        if (done && best) await accept(best);
      }
    } finally {
      clearInterval(timer);
      advice.hidden = false;
      patch(progress);
    }
  }

  /**
   * @param {Plan} plan
   * @param {NameOf} nameOf
   */
  function show({ optimization: found, isEdited }, nameOf) {
    if (!found) return patch(advice);
    const weights = found.statWeights.filter(({ damage }) => damage > 0);
    const bars = weights.map(({ stat, damage }) =>
      bar(labelOf(stat), [h("em", { style: `width: ${(100 * damage) / weights[0].damage}%` })], `+${formatAmount(damage)}`),
    );
    const { opener = [], priority = [], totalDamage = 0 } = found.routine ?? {};
    const routine = [
      opener.length > 0 && h("p", {}, `Open with ${opener.map(nameOf).join(", ")}.`),
      h("p", {}, `Cast the first of these that is ready and not running, for ${formatAmount(totalDamage)}:`),
      h(
        "ol",
        {},
        ...priority.map(({ skill, note }) =>
          h("li", {}, nameOf(skill), note && h("small", {}, ` ${note.replace(/"([^"]+)"/g, (_, name) => nameOf(name))}`)),
        ),
      ),
    ];
    patch(
      advice,
      isEdited && h("p", { class: "warning" }, "These figures are from before your last changes. Optimise again for new ones."),
      h("p", {}, ...gain(found)),
      h("h3", {}, "Stat weights"),
      h("small", {}, "The damage that one more point adds to the plan that was found."),
      h("ul", { class: "chart", "aria-label": "Stat weights" }, ...bars),
      h("details", {}, h("summary", {}, "A routine to remember"), ...routine),
    );
  }
  const controls = row(button("Optimise", search), time, h("label", {}, items, " Also try items, such as rings"));
  return { element: card("Optimiser", controls, progress, advice), show };
}

/** @param {Optimization} found */
function gain({ totalDamage, baselineDamage }) {
  const change = baselineDamage > 0 && difference(totalDamage / baselineDamage - 1, (share) => `${(100 * share).toFixed(1)} %`);
  return [`The best deals ${formatAmount(totalDamage)}`, ...(change ? [", ", change, " on the priority list."] : ["."])];
}
