// Writing a plan for a kit, and seeing what it deals.

import { openMatch } from "./address.js";
import { ApiError, bytesOf, call, newId } from "./api.js";
import { damageChart, figure, inSeconds, timeline } from "./charts.js";
import { button, card, field, fill, h, select } from "./dom.js";
import { me } from "./session.js";

/** @import { Game } from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {string} matchId A fight whose moves are the first plan, if any.
 */
export async function plans(root, games, matchId) {
  const kits = games.find((game) => game.id === "skills")?.variants.filter((it) => it.id !== "custom") ?? [];
  const kit = select(kits.map((it) => [it.id, it.title || it.id]));
  const fight = h("input", { type: "number", min: 1, max: 3600, value: 60 });
  const plan = h("textarea", { rows: 16, spellcheck: "false", "aria-label": "Plan" });
  const changes = h("textarea", { rows: 4, spellcheck: "false", "aria-label": "Changes", placeholder: "stats { power += 100 }" });
  const results = h("div", { class: "stack" });
  let runs = 0;

  /** @param {{plan: string} | {fightMs: number}} rotation */
  async function run(rotation) {
    const number = ++runs;
    try {
      const { report } = await call("SimulationService/RunSkills", { kit: kit.value, changes: changes.value, ...rotation });
      if (number !== runs) return;
      if (report.plan) plan.value = report.plan;
      fill(results, summary(report), timeline(report.casts, report.clock), damageChart(report.damageBySkill));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(results, card("It cannot be run", h("p", { role: "alert" }, error.message)));
    }
  }
  const byPriority = () => run({ fightMs: 1000 * fight.valueAsNumber });
  const asWritten = () => (plan.value.trim() ? run({ plan: plan.value }) : byPriority());

  async function byHand() {
    const { match } = await call("MatchService/CreateMatch", {
      requestId: newId(),
      game: "skills",
      variant: kit.value,
      options: { fight_ms: 1000 * fight.valueAsNumber, ...(changes.value.trim() && { changes: changes.value }) },
      seats: [{ playerId: me.id }],
      visibility: "VISIBILITY_PRIVATE",
    });
    openMatch(match);
  }

  kit.addEventListener("change", byPriority);
  const buttons = [button("Run the plan", asWritten, { class: "primary" }), button("Use the priority list", byPriority), button("Click skills", byHand)];
  const editor = [field("Kit", kit), field("Seconds", fight), plan, h("details", {}, h("summary", {}, "Changes to the kit"), changes)];
  root.className = "lobby";
  fill(root, card("Skill plan", ...editor, h("div", { class: "row" }, ...buttons)), results);

  if (matchId) {
    kit.value = (await call("MatchService/GetMatch", { matchId })).match.variant;
    const { content } = await call("MatchService/ExportMatch", { matchId });
    plan.value = new TextDecoder().decode(bytesOf(content));
  }
  await asWritten();
}

/** @param {{totalDamage: number, clock: number, dpm: number, refusals: any[], warnings: any[]}} report */
function summary({ totalDamage, clock, dpm, refusals, warnings }) {
  const remarks = [
    ...warnings.map(({ line, message }) => `Line ${line}: ${message}`),
    ...refusals.map(({ line, skill, clock }) => `Line ${line}: ${skill} was not ready at ${inSeconds(clock)}.`),
  ];
  const listed = remarks.slice(0, 8).map((remark) => h("li", {}, remark));
  return card(
    `${figure(totalDamage)} damage in ${inSeconds(clock)}`,
    h("p", {}, `${figure(dpm)} a minute`),
    h("ul", {}, ...listed, remarks.length > 8 && h("li", {}, `and ${remarks.length - 8} more`)),
  );
}
