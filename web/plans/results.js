// What a run has dealt, beside a baseline.

import { h, patch } from "../dom.js";
import { formatAmount, formatSeconds } from "../format.js";
import { button, card, row } from "../widgets.js";
import { damageChart, difference, timeline } from "./charts.js";

/** @import { Child } from "../dom.js" */
/** @import { Report } from "../types.js" */
/** @import { NameOf } from "./charts.js" */
/** @import { Problem } from "./editor.js" */
/** @typedef {Pick<Report, "totalDamage" | "clock" | "dpm" | "damageBySkill"> & {name: string, kit: string}} Baseline */

const BASELINE_KEY = "teban.baseline";

export function results() {
  const [summary, charts] = [h("div"), h("div", { class: "stack" })];

  /**
   * @param {{report: Report, name: string, kit: string, nameOf: NameOf, note: Child}} run
   */
  function show(run) {
    const { report, name, kit, nameOf, note } = run;
    const { totalDamage, clock, dpm, damageBySkill } = report;
    /** @type {Baseline | null} */
    const baseline = JSON.parse(localStorage.getItem(BASELINE_KEY) || "null");
    const keep = (/** @type {Baseline | null} */ kept) => () => {
      localStorage.setItem(BASELINE_KEY, JSON.stringify(kept));
      show(run);
    };
    /** @type {(now: number, before: number | undefined) => Child} */
    const change = (now, before) => Boolean(before) && difference(now / Number(before) - 1, (share) => `${(100 * share).toFixed(2)} %`);
    const figures = h(
      "div",
      { class: "figures" },
      h(
        "p",
        {},
        h("strong", {}, formatAmount(totalDamage)),
        ` damage in ${formatSeconds(clock)} `,
        change(totalDamage, baseline?.totalDamage),
      ),
      h("p", {}, h("strong", {}, formatAmount(dpm)), " a minute ", change(dpm, baseline?.dpm)),
    );
    const described =
      baseline && h("small", {}, `Baseline: ${baseline.name}, ${formatAmount(baseline.totalDamage)} in ${formatSeconds(baseline.clock)}.`);
    const buttons = [
      button("Keep as baseline", keep({ name, kit, totalDamage, clock, dpm, damageBySkill })),
      baseline && button("Forget the baseline", keep(null)),
    ];
    patch(summary, card(name, figures, note, row(...buttons, described)));
    patch(charts, timeline(report, nameOf), damageChart(damageBySkill, nameOf, baseline?.kit === kit ? baseline.damageBySkill : undefined));
  }

  /** @param {string} message */
  function fail(message) {
    patch(summary, card("It cannot be run", h("p", { role: "alert" }, message)));
    patch(charts);
  }
  return { summary, charts, show, fail };
}

/**
 * @param {Report} report
 * @param {NameOf} nameOf
 * @returns {Problem[]}
 */
export function problemsOf({ warnings, refusals, unplayable }, nameOf) {
  const readable = (/** @type {string} */ message) => message.replace(/"([^"]+)"/g, (_, name) => `"${nameOf(name)}"`);
  /** @type {Problem[]} */
  const problems = [];
  for (const { line, skill, clock, cooldownLeft } of refusals) {
    const wait = cooldownLeft ? `, for another ${formatSeconds(cooldownLeft)}` : "";
    if (problems.at(-1)?.line !== line)
      problems.push({ line, message: `${nameOf(skill)} is not ready at ${formatSeconds(clock)}${wait}.`, kind: "error" });
  }
  for (const { file, line, message } of warnings)
    problems.push({ line: file === "plan" ? line : 0, message: readable(message), kind: "warning" });
  if (unplayable && !problems.some(({ line }) => line === unplayable.line)) {
    problems.push({ line: unplayable.line, message: `Nobody could play this: ${readable(unplayable.message)}.`, kind: "error" });
  }
  return problems.sort((a, b) => a.line - b.line);
}
