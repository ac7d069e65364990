// A fight: click a skill to cast it, and watch the cooldowns.

import { damageChart, formatAmount, formatSeconds, timeline } from "../charts.js";
import { button, card, fill, h } from "../dom.js";

/** @import { Board, BoardContext, Move } from "../types.js" */
/** @typedef {{name: string, damage: number, usable: boolean, cooldown: number, running: number, stacks: number, keydown: number}} Skill */

/**
 * @param {BoardContext} context
 * @returns {Board}
 */
export function skillsBoard(context) {
  const element = h("div", { class: "stack" });
  /** @type {Set<string>} Those that are never usable are passive, and get no button. */
  const active = new Set();

  /**
   * @param {Skill} skill
   * @param {boolean} canMove
   */
  function skillButton({ name, usable, cooldown, running, stacks, keydown }, canMove) {
    const notes = [
      keydown ? `channel ${formatSeconds(keydown)}` : cooldown ? `ready in ${formatSeconds(cooldown)}` : usable ? "ready" : "not ready",
      running && running < 1e8 && `on for ${formatSeconds(running)}`,
      stacks && `×${stacks}`,
    ];
    const onclick = () => canMove && context.act({ detail: { command: keydown ? "RESOLVE" : "CAST", skill: name } });
    const marks = { "data-key": name, "aria-disabled": String(!(canMove && (usable || keydown))) };
    return h("button", { type: "button", onclick, ...marks }, h("strong", {}, name), h("small", {}, notes.filter(Boolean).join(", ")));
  }

  return {
    element,
    show({ match, moves, canMove }) {
      /** @type {{kit: string, clock: number, total_damage: number, skills?: Skill[], error?: string}} */
      const { kit, clock, total_damage, skills = [], error } = match.position?.detail ?? {};
      skills.filter((skill) => skill.usable || skill.cooldown).forEach((skill) => active.add(skill.name));
      const buttons = skills.filter((skill) => active.has(skill.name)).map((skill) => skillButton(skill, canMove));
      const waits = [500, 1000, 5000].map((time) => button(`Wait ${formatSeconds(time)}`, () => context.act({ text: `ELAPSE ${time}` })));
      const stops = skills
        .filter((skill) => skill.keydown)
        .map(({ name }) => button(`Stop ${name}`, () => context.act({ detail: { command: "KEYDOWNSTOP", skill: name } })));
      const asPlan = h("a", { href: `#plans/${match.matchId}` }, "Edit as a plan");
      fill(
        element,
        card(
          `${kit}: ${formatAmount(total_damage)} damage in ${formatSeconds(clock)}`,
          error && h("p", {}, error),
          h("div", { class: "skills" }, ...buttons),
          h("div", { class: "row" }, ...(canMove ? [...waits, ...stops] : []), asPlan),
        ),
        timeline(castsOf(moves), clock),
        damageChart(skills.map(({ name, damage }) => ({ skill: name, damage }))),
      );
    },
  };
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
