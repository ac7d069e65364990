// A fight: click a skill to cast it, and watch the cooldowns.

import { h, patch } from "../dom.js";
import { formatAmount, formatSeconds } from "../format.js";
import { readableName, skillNames } from "../games.js";
import { damageChart, timeline } from "../plans/charts.js";
import { card, row } from "../widgets.js";

/** @import { Board, BoardState, Move } from "../types.js" */
/** @typedef {{name: string, alias: string | null, damage: number, usable: boolean, cooldown: number, running: number, stacks: number, keydown: number}} Skill */

/** @returns {Board} */
export function skillsBoard() {
  const element = h("div", { class: "stack" });
  /** @type {Set<string>} Those that are never usable are passive, and get no button. */
  const active = new Set();

  /** @param {BoardState} state */
  function show({ match, moves, canMove, play }) {
    /** @type {{clock: number, fight_ms: number | null, total_damage: number, skills?: Skill[], error?: string}} */
    const { clock, fight_ms, total_damage, skills = [], error } = match.position?.detail ?? {};
    skills.filter((skill) => skill.usable || skill.cooldown).forEach((skill) => active.add(skill.name));
    skills.forEach(({ name, alias }) => skillNames.set(name, readableName(name, alias ?? undefined)));
    const nameOf = (/** @type {string} */ name) => skillNames.get(name) ?? name;
    /** @type {(text: string, label: (Node | string)[], isReady?: boolean, key?: string) => HTMLElement} Every click counts, however soon after the last. */
    const command = (text, label, isReady = true, key = text) =>
      h(
        "button",
        { type: "button", "data-key": key, "aria-disabled": String(!(canMove && isReady)), onclick: () => canMove && play(text) },
        ...label,
      );

    const buttons = skills
      .filter((skill) => active.has(skill.name))
      .map((skill) => {
        const label = [h("strong", {}, nameOf(skill.name)), h("small", {}, stateOf(skill))];
        return command(`${skill.keydown ? "RESOLVE" : "CAST"} ${quoted(skill.name)}`, label, skill.usable || skill.keydown > 0, skill.name);
      });
    const waits = [500, 1000, 5000].map((time) => command(`ELAPSE ${time}`, [`Wait ${formatSeconds(time)}`]));
    const stops = skills
      .filter((skill) => skill.keydown)
      .map(({ name }) => command(`KEYDOWNSTOP ${quoted(name)}`, [`Stop ${nameOf(name)}`]));
    const title = `${formatAmount(total_damage)} damage in ${formatSeconds(clock)}${fight_ms ? ` of ${formatSeconds(fight_ms)}` : ""}`;
    const asPlan = h("a", { href: `#plans/${match.matchId}` }, "Edit as a plan");
    patch(
      element,
      card(
        title,
        error && h("p", {}, error),
        h("div", { class: "skills" }, ...buttons),
        row(...(canMove ? [...waits, ...stops] : []), asPlan),
      ),
      timeline({ casts: castsOf(moves), clock }, nameOf),
      damageChart(
        skills.map(({ name, damage }) => ({ skill: name, damage })),
        nameOf,
      ),
    );
  }
  return { element, queues: true, show };
}

/** @param {string} name */
function quoted(name) {
  return `"${name}"`;
}

/** @param {Skill} skill */
function stateOf({ usable, cooldown, running, stacks, keydown }) {
  const notes = [
    keydown ? `channel ${formatSeconds(keydown)}` : cooldown ? `ready in ${formatSeconds(cooldown)}` : usable ? "ready" : "not ready",
    running && running < 1e8 && `on for ${formatSeconds(running)}`,
    stacks && `×${stacks}`,
  ];
  return notes.filter(Boolean).join(", ");
}

/** @param {Move[]} moves */
function castsOf(moves) {
  let clock = 0;
  return moves.flatMap(({ text, effects }) => {
    const skill = /^(?:CAST|USE) "(.*)"$/.exec(text)?.[1];
    const casts = skill ? [{ skill, clock }] : [];
    clock += effects.elapsed ?? 0;
    return casts;
  });
}
