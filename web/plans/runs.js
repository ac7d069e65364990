// What the server makes of a plan.

import { ApiError, bytesOf, call, follow } from "../api.js";
import { characterOf, newPlan } from "./store.js";
import { annotated, assignments, changedValues, hasHeader, namesOf, withoutHeader } from "./text.js";

/** @import { Kit } from "../types.js" */
/** @import { Plan } from "./store.js" */

/**
 * A plan's kit with its character, and the changes that give it.
 * @param {Plan} plan
 * @param {AbortSignal} signal
 */
export async function describe(plan, signal) {
  const character = characterOf(plan);
  const request = { kit: plan.kit, plan: plan.text, changes: character.changes };
  // Nothing can be added to JSON, so the server first turns it into the kit language.
  if (request.changes.trim().startsWith("{")) request.changes = (await call("SimulationService/DescribeKit", request, signal)).kit.changes;
  request.changes = [request.changes, assignments(character)].filter((text) => text.trim()).join("\n");
  const { kit } = await call("SimulationService/DescribeKit", request, signal).catch((error) => {
    // A plan with a mistake still needs its form and its list of skills.
    if (!(error instanceof ApiError && error.metadata.file === "plan")) throw error;
    return call("SimulationService/DescribeKit", { ...request, plan: "" }, signal);
  });
  return { kit, changes: request.changes };
}

/**
 * The changes that give a plan's character without the plan, and so without its header.
 * @param {Plan} plan
 * @param {{kit: Kit, changes: string}} described
 */
export function changesAlone(plan, { kit, changes }) {
  return hasHeader(plan.text) ? `${changes}\n${assignments(changedValues(kit))}` : changes;
}

/**
 * A new plan for a text that the server has written from another.
 * @param {string} name
 * @param {string} text
 * @param {Plan} source
 * @param {Kit} kit
 */
export function derived(name, text, source, kit) {
  // The text's own header repeats the changes. They must apply once, and where possible from the form.
  const keepsHeader = hasHeader(source.text) && hasHeader(text);
  const characters = keepsHeader ? {} : source.characters;
  return newPlan(name, {
    kit: source.kit,
    seconds: source.seconds,
    characters,
    text: annotated(keepsHeader ? text : withoutHeader(text), namesOf(kit)),
  });
}

/**
 * A fight's moves as a new plan.
 * @param {string} matchId
 * @param {AbortSignal} signal
 */
export async function planOfFight(matchId, signal) {
  const { content } = await call("MatchService/ExportMatch", { matchId }, signal);
  const text = new TextDecoder().decode(bytesOf(content));
  // Only a fight's first event holds the text of a kit that is not built in.
  for await (const { events } of follow("MatchService/WatchMatch", { matchId }, signal)) {
    const setup = events[0]?.matchCreated?.setup;
    if (!setup) continue;
    const kit = setup.variant === "custom" ? String(new Map(JSON.parse(setup.content)).get("kit")) : setup.variant;
    const described = (await call("SimulationService/DescribeKit", { kit }, signal)).kit;
    return newPlan("Fight", { kit, text: annotated(text, namesOf(described)) });
  }
  throw new ApiError({});
}
