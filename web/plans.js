// Writing a plan for a kit, and seeing what it deals.

import { openMatch } from "./address.js";
import { ApiError, bytesOf, call, newId, stream } from "./api.js";
import { damageChart, formatAmount, formatSeconds, timeline } from "./charts.js";
import { attempt, button, card, field, fill, h, select } from "./dom.js";
import { variantName } from "./games.js";
import { me } from "./session.js";

/** @import { Game, Report } from "./types.js" */

const DRAFTS_KEY = "teban.drafts";

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {string} matchId A fight whose moves are the first plan, if any.
 * @param {AbortSignal} signal
 */
export async function plans(root, games, matchId, signal) {
  const kits = games.find((game) => game.id === "skills")?.variants.filter((variant) => variant.id !== "custom") ?? [];
  const kit = select(kits.map((variant) => [variant.id, variantName(variant)]));
  const fight = h("input", { type: "number", min: 1, max: 3600, value: 60 });
  const plan = h("textarea", { rows: 16, spellcheck: "false", "aria-label": "Plan" });
  const changes = h("textarea", { rows: 4, spellcheck: "false", "aria-label": "Changes", placeholder: "stats { power += 100 }" });
  const results = h("div", { class: "stack" });
  let runs = 0;
  /** @type {{last: string, byKit: Record<string, string[] | undefined>}} Drafts survive a change of kit or of screen. */
  const drafts = JSON.parse(sessionStorage.getItem(DRAFTS_KEY) ?? '{"last": "", "byKit": {}}');

  function saveDraft() {
    // From here on, a reload brings the draft back and not the fight.
    history.replaceState(null, "", "#plans");
    drafts.last = kit.value;
    drafts.byKit[kit.value] = [plan.value, changes.value, fight.value];
    sessionStorage.setItem(DRAFTS_KEY, JSON.stringify(drafts));
  }

  function openDraft() {
    [plan.value, changes.value, fight.value] = drafts.byKit[kit.value] ?? ["", "", fight.value];
    return runPlan();
  }

  /** @param {{plan: string} | {fightMs: number}} rotation */
  async function run(rotation) {
    const number = ++runs;
    try {
      const { report } = await call("SimulationService/RunSkills", { kit: kit.value, changes: changes.value, ...rotation }, signal);
      if (number !== runs) return;
      if (report.plan) {
        plan.value = report.plan;
        saveDraft();
      }
      fill(results, summary(report), timeline(report.casts, report.clock), damageChart(report.damageBySkill));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(results, card("It cannot be run", h("p", { role: "alert" }, error.message)));
    }
  }
  const runPriorityList = () => run({ fightMs: 1000 * fight.valueAsNumber });
  const runPlan = () => (plan.value.trim() ? run({ plan: plan.value }) : runPriorityList());

  async function startFight() {
    const { match } = await call("MatchService/CreateMatch", {
      requestId: newId(),
      game: "skills",
      options: { kit: kit.value, changes: changes.value, fight_ms: 1000 * fight.valueAsNumber },
      seats: [{ playerId: me.id }],
      visibility: "VISIBILITY_PRIVATE",
    });
    openMatch(match);
  }

  kit.addEventListener("change", () => attempt(openDraft));
  for (const typed of [plan, changes, fight]) typed.addEventListener("input", saveDraft);
  const buttons = [button("Run the plan", runPlan, { class: "primary" }), button("Use the priority list", runPriorityList), button("Click skills", startFight)];
  const editor = [field("Kit", kit), field("Seconds", fight), plan, h("details", {}, h("summary", {}, "Changes to the kit"), changes)];
  root.className = "lobby";
  fill(root, card("Skill plan", ...editor, h("div", { class: "row" }, ...buttons)), results);

  if (!matchId) {
    if (kits.some((variant) => variant.id === drafts.last)) kit.value = drafts.last;
    return openDraft();
  }
  const { content } = await call("MatchService/ExportMatch", { matchId }, signal);
  const { variant, options, files } = await setupOf(matchId, signal);
  if (variant === "custom") kit.append(h("option", { value: files.get("kit"), selected: true }, "the fight's own"));
  else kit.value = variant;
  [plan.value, changes.value] = [new TextDecoder().decode(bytesOf(content)), files.get("changes") ?? ""];
  if (options?.fight_ms) fight.valueAsNumber = options.fight_ms / 1000;
  await runPlan();
}

/**
 * Only a fight's first event holds the texts of its kit and its changes.
 * @param {string} matchId
 * @param {AbortSignal} signal
 * @returns {Promise<{variant: string, options?: {fight_ms?: number}, files: Map<string, string>}>}
 */
async function setupOf(matchId, signal) {
  for await (const { events } of stream("MatchService/WatchMatch", { matchId }, signal)) {
    const setup = events[0]?.matchCreated?.setup;
    if (setup) return { ...setup, files: new Map(JSON.parse(setup.content)) };
  }
  throw new ApiError({});
}

/** @param {Report} report */
function summary({ totalDamage, clock, dpm, refusals, warnings }) {
  const remarks = [
    ...warnings.map(({ line, message }) => `Line ${line}: ${message}`),
    ...refusals.map(({ line, skill, clock }) => `Line ${line}: ${skill} was not ready at ${formatSeconds(clock)}.`),
  ];
  const listed = remarks.slice(0, 8).map((remark) => h("li", {}, remark));
  return card(
    `${formatAmount(totalDamage)} damage in ${formatSeconds(clock)}`,
    h("p", {}, `${formatAmount(dpm)} a minute`),
    h("ul", {}, ...listed, remarks.length > 8 && h("li", {}, `and ${remarks.length - 8} more`)),
  );
}
