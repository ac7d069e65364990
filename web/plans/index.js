// Writing plans for a kit, and seeing what they deal.

import { openMatch } from "../address.js";
import { ApiError, call, newId } from "../api.js";
import { attempt, fill, h, notify } from "../dom.js";
import { formatSeconds } from "../format.js";
import { me } from "../session.js";
import { sleep, superseding } from "../tasks.js";
import { ask, button, card, field, row, select } from "../widgets.js";
import { characterForm } from "./character.js";
import { editor } from "./editor.js";
import { optimiser } from "./optimiser.js";
import { problemsOf, results } from "./results.js";
import { changesAlone, derived, describe, planOfFight } from "./runs.js";
import { characterOf, newPlan, remove, save, savedPlans } from "./store.js";
import { jobOf, namesOf } from "./text.js";

/** @import { Game } from "../types.js" */
/** @import { Plan } from "./store.js" */

/** A plan is run once the typing has paused for this long. */
const REST_MS = 350;
/** A plan's last cast may end this long after the fight does. */
const SLACK_MS = 2000;

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {string} matchId A fight whose moves are to become a plan, if any.
 * @param {AbortSignal} signal
 */
export async function plans(root, games, matchId, signal) {
  const kits = games.find((game) => game.id === "skills")?.variants.filter((variant) => variant.id !== "custom") ?? [];
  const first = () => savedPlans()[0] ?? newPlan("My plan", { kit: kits[0]?.id ?? "" });
  let plan = matchId ? await planOfFight(matchId, signal) : first();
  // A reload must not make a second copy of the fight.
  history.replaceState(null, "", "#plans");
  const nextRun = superseding(signal);

  const saved = select([], undefined, {
    "aria-label": "Saved plans",
    onchange: () => open(savedPlans().find(({ id }) => id === saved.value) ?? plan),
  });
  const job = select([], undefined, { onchange: chooseJob });
  /** @type {HTMLInputElement} */
  const seconds = h("input", {
    type: "number",
    min: 1,
    max: 3600,
    step: "any",
    required: true,
    oninput: () => seconds.reportValidity() && edit({ seconds: seconds.valueAsNumber }),
  });
  const [text, character, report] = [editor((typed) => edit({ text: typed })), characterForm(() => edit({})), results()];
  const search = optimiser(prepareSearch, signal);

  /** @param {Plan} opened */
  function open(opened) {
    plan = Object.assign(opened, { used: Date.now() });
    text.open(plan.text);
    drawChoices();
    return Promise.all([attempt(() => save(plan)), run(0)]);
  }

  function drawSaved() {
    const others = savedPlans().filter(({ id }) => id !== plan.id);
    fill(
      saved,
      ...[plan, ...others].map(({ id, name, kit }) =>
        h("option", { value: id }, `${name} · ${kits.find(({ id }) => id === kit)?.title ?? "its own kit"}`),
      ),
    );
  }

  function drawChoices() {
    drawSaved();
    const known = kits.some(({ id }) => id === plan.kit) ? kits : [{ id: plan.kit, title: "The fight's own kit" }, ...kits];
    fill(job, ...known.map(({ id, title }) => h("option", { value: id, selected: id === plan.kit }, title)));
    seconds.valueAsNumber = plan.seconds;
    character.open(characterOf(plan));
  }

  /** @param {Partial<Plan>} fields */
  function edit(fields) {
    const named = kits.find(({ id }) => id === jobOf(fields.text ?? ""))?.id;
    const kit = named ?? fields.kit ?? plan.kit;
    const isNewKit = kit !== plan.kit;
    Object.assign(plan, fields, { kit, isEdited: true });
    if (isNewKit) drawChoices();
    attempt(() => save(plan));
    attempt(() => run(REST_MS));
  }

  /** A plan whose header names its job cannot be another's. */
  function chooseJob() {
    if (!kits.some(({ id }) => id === jobOf(plan.text))) return edit({ kit: job.value });
    notify(`The header of "${plan.name}" names its job, so this is a new plan. The other is in the list.`);
    return open(newPlan("My plan", { kit: job.value, seconds: plan.seconds, characters: plan.characters }));
  }

  /** @param {number} delay */
  async function run(delay) {
    const signal = nextRun();
    await sleep(delay);
    signal.throwIfAborted();
    try {
      const { kit, changes } = await describe(plan, signal);
      // A header's length is taken over when it is new, and may then be changed.
      if (kit.fightMs && kit.fightMs !== plan.statedFightMs) seconds.valueAsNumber = plan.seconds = kit.fightMs / 1000;
      plan.statedFightMs = kit.fightMs;
      const [nameOf, isWritten] = [namesOf(kit), Boolean(plan.text.trim())];
      character.show(kit);
      text.listSkills(kit, nameOf);
      search.show(plan, nameOf);
      const rotation = isWritten ? { plan: plan.text, checkPlayable: true } : { fightMs: 1000 * plan.seconds };
      const answer = (await call("SimulationService/RunSkills", { kit: plan.kit, changes, ...rotation }, signal)).report;
      text.mark(problemsOf(answer, nameOf));
      report.show({
        report: answer,
        name: isWritten ? plan.name : "The priority list",
        kit: kit.name,
        nameOf,
        note: isWritten && lengthNote(answer.clock),
      });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const line = error.metadata.file === "plan" ? Number(error.metadata.line ?? 0) : 0;
      character.show(undefined);
      text.mark(line ? [{ line, message: error.message.replace(/^plan:\d+: /, ""), kind: "error" }] : []);
      report.fail(error.message);
    }
  }

  /** @param {number} clock */
  function lengthNote(clock) {
    if (Math.abs(clock - 1000 * plan.seconds) <= SLACK_MS) return undefined;
    const message = `This plan lasts ${formatSeconds(clock)}, not ${plan.seconds} s. A plan runs to its end; the length of the fight is for the priority list, the optimiser and a fight by hand.`;
    return h("p", { class: "warning", role: "note" }, message);
  }

  async function usePriorityList() {
    const source = plan;
    const described = await describe(source, signal);
    const request = { kit: source.kit, changes: changesAlone(source, described), fightMs: 1000 * source.seconds };
    const written = (await call("SimulationService/RunSkills", request, signal)).report.plan;
    if (!written) throw new Error("that plan would be too long; choose a shorter fight.");
    await open(derived("Priority list", written, source, described.kit));
  }

  async function prepareSearch() {
    const source = structuredClone(plan);
    const { kit, changes } = await describe(source, signal);
    /** @type {import("./optimiser.js").Search["accept"]} */
    const accept = (found) => {
      const made = { ...derived("Optimised", found.plan, source, kit), optimization: { ...found, plan: "" } };
      const state = (/** @type {Plan} */ { id, kit, text, seconds, characters }) => JSON.stringify([id, kit, text, seconds, characters]);
      if (state(plan) === state(source)) return open(made);
      // The player has gone on working, and must not find themselves typing in another plan.
      save({ ...made, used: plan.used - 1 });
      drawSaved();
      return notify(`The search has ended. Its plan is in the list, as "${made.name}".`);
    };
    return { goal: { kit: source.kit, changes, plan: source.text, fightMs: 1000 * source.seconds }, accept };
  }

  async function startFight() {
    const options = { kit: plan.kit, changes: changesAlone(plan, await describe(plan, signal)), fight_ms: 1000 * plan.seconds };
    const request = { requestId: newId(), game: "skills", options, seats: [{ playerId: me.id }] };
    openMatch((await call("MatchService/CreateMatch", { ...request, visibility: "VISIBILITY_PRIVATE" })).match);
  }

  async function rename() {
    const input = h("input", { value: plan.name, required: true, maxlength: 60 });
    if (await ask("Rename this plan", ["Rename"], field("Name", input))) await open({ ...plan, name: input.value });
  }

  async function discard() {
    if (!(await ask(`Delete "${plan.name}"?`, ["Delete"], h("p", {}, "Its text and its character are gone for good.")))) return;
    remove(plan);
    await open(first());
  }

  const blank = () => open(newPlan("My plan", { kit: plan.kit, seconds: plan.seconds, characters: plan.characters }));
  const library = row(saved, button("New", blank), button("Rename", rename), button("Delete", discard));
  const starts = row(button("Use the priority list", usePriorityList), button("Fight by hand", startFight));
  const planCard = card("Skill plan", library, field("Job", job), field("Seconds", seconds), text.element, starts);
  // Another tab's edit must not be overwritten by this tab's older text.
  const onstorage = (/** @type {StorageEvent} */ { key, newValue }) => {
    if (!key?.endsWith(plan.id) || !newValue) return;
    plan = JSON.parse(newValue);
    text.open(plan.text);
    drawChoices();
    attempt(() => run(REST_MS));
  };
  addEventListener("storage", onstorage, { signal });
  root.className = "plans";
  fill(
    root,
    h("div", { class: "stack" }, planCard, character.element),
    h("div", { class: "stack" }, report.summary, search.element, report.charts),
  );
  await open(plan);
}
