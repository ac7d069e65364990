// Writing a plan for a kit, and seeing what it deals.

import { openMatch } from "./address.js";
import { ApiError, bytesOf, call, newId, stream } from "./api.js";
import { damageChart, figure, inSeconds, timeline } from "./charts.js";
import { attempt, button, card, field, fill, h, select } from "./dom.js";
import { variantName } from "./games.js";
import { me } from "./session.js";

/** @import { Game } from "./types.js" */

const DRAFTS = "teban.drafts";

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {string} matchId A fight whose moves are the first plan, if any.
 * @param {AbortSignal} signal
 */
export async function plans(root, games, matchId, signal) {
  const kits = games.find((game) => game.id === "skills")?.variants.filter((it) => it.id !== "custom") ?? [];
  const kit = select(kits.map((it) => [it.id, variantName(it)]));
  const fight = h("input", { type: "number", min: 1, max: 3600, value: 60 });
  const plan = h("textarea", { rows: 16, spellcheck: "false", "aria-label": "Plan" });
  const changes = h("textarea", { rows: 4, spellcheck: "false", "aria-label": "Changes", placeholder: "stats { power += 100 }" });
  const results = h("div", { class: "stack" });
  let runs = 0;
  /** @type {{last: string, byKit: Record<string, string[] | undefined>}} What was typed outlasts a change of kit or of screen. */
  const drafts = JSON.parse(sessionStorage.getItem(DRAFTS) ?? '{"last": "", "byKit": {}}');

  function keepDraft() {
    // From here on, a reload brings the draft back and not the fight.
    history.replaceState(null, "", "#plans");
    drafts.last = kit.value;
    drafts.byKit[kit.value] = [plan.value, changes.value, fight.value];
    sessionStorage.setItem(DRAFTS, JSON.stringify(drafts));
  }

  function openDraft() {
    [plan.value, changes.value, fight.value] = drafts.byKit[kit.value] ?? ["", "", fight.value];
    return asWritten();
  }

  /** @param {{plan: string} | {fightMs: number}} rotation */
  async function run(rotation) {
    const number = ++runs;
    try {
      const { report } = await call("SimulationService/RunSkills", { kit: kit.value, changes: changes.value, ...rotation }, signal);
      if (number !== runs) return;
      if (report.plan) {
        plan.value = report.plan;
        keepDraft();
      }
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
      options: { kit: kit.value, changes: changes.value, fight_ms: 1000 * fight.valueAsNumber },
      seats: [{ playerId: me.id }],
      visibility: "VISIBILITY_PRIVATE",
    });
    openMatch(match);
  }

  kit.addEventListener("change", () => attempt(openDraft));
  for (const typed of [plan, changes, fight]) typed.addEventListener("input", keepDraft);
  const buttons = [button("Run the plan", asWritten, { class: "primary" }), button("Use the priority list", byPriority), button("Click skills", byHand)];
  const editor = [field("Kit", kit), field("Seconds", fight), plan, h("details", {}, h("summary", {}, "Changes to the kit"), changes)];
  root.className = "lobby";
  fill(root, card("Skill plan", ...editor, h("div", { class: "row" }, ...buttons)), results);

  if (!matchId) {
    if (kits.some((it) => it.id === drafts.last)) kit.value = drafts.last;
    return openDraft();
  }
  const { content } = await call("MatchService/ExportMatch", { matchId }, signal);
  const { variant, options, files } = await setupOf(matchId, signal);
  if (variant === "custom") kit.append(h("option", { value: files.get("kit"), selected: true }, "the fight's own"));
  else kit.value = variant;
  [plan.value, changes.value] = [new TextDecoder().decode(bytesOf(content)), files.get("changes") ?? ""];
  if (options?.fight_ms) fight.valueAsNumber = options.fight_ms / 1000;
  await asWritten();
}

/**
 * Only a fight's first event holds the texts of its kit and its changes.
 * @param {string} matchId
 * @param {AbortSignal} signal
 * @returns {Promise<{variant: string, options?: {fight_ms?: number}, files: Map<string, string>}>}
 */
async function setupOf(matchId, signal) {
  for await (const { events } of stream("MatchService/WatchMatch", { matchId }, signal)) {
    const setup = events[0]?.matchCreated.setup;
    if (setup) return { ...setup, files: new Map(JSON.parse(setup.content)) };
  }
  throw new ApiError({});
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
