// The timeline of a fight, and its damage by skill.

import { card, h } from "./dom.js";

const NUMBER_FORMAT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
/** Marks that are closer than this fraction of the fight would overlap, so they are merged. */
const RESOLUTION = 1 / 400;

/** @param {number} amount */
export function formatAmount(amount) {
  return NUMBER_FORMAT.format(amount);
}

/** @param {number} time In milliseconds. */
export function formatSeconds(time) {
  return `${Math.round(time / 100) / 10} s`;
}

/**
 * @param {{skill: string, clock: number}[]} casts
 * @param {number} end
 */
export function timeline(casts, end) {
  const rows = [...Map.groupBy(casts, (cast) => cast.skill)].map(([skill, skillCasts]) => {
    const offsets = new Set(skillCasts.map(({ clock }) => Math.round(clock / (end || 1) / RESOLUTION) * RESOLUTION));
    const marks = [...offsets].map((offset) => {
      const mark = h("i");
      mark.style.left = `${100 * offset}%`;
      return mark;
    });
    return row(skill, marks, `×${skillCasts.length}`);
  });
  return card("Timeline", h("ul", { class: "chart timeline" }, ...rows), h("p", { class: "faint" }, `Casts from 0 to ${formatSeconds(end)}`));
}

/** @param {{skill: string, damage: number}[]} skills */
export function damageChart(skills) {
  const sorted = skills.filter((skill) => skill.damage > 0).sort((a, b) => b.damage - a.damage);
  const total = sorted.reduce((sum, skill) => sum + skill.damage, 0);
  const rows = sorted.map(({ skill, damage }) => {
    const bar = h("b");
    bar.style.width = `${(100 * damage) / sorted[0].damage}%`;
    return row(skill, [bar], `${formatAmount(damage)} · ${Math.round((100 * damage) / total)} %`);
  });
  return card("Damage", h("ul", { class: "chart" }, ...rows), h("p", { class: "faint" }, `${formatAmount(total)} in all`));
}

/**
 * @param {string} name
 * @param {HTMLElement[]} marks
 * @param {string} amount
 */
function row(name, marks, amount) {
  return h("li", {}, h("span", { title: name }, name), h("span", { class: "track" }, ...marks), h("span", {}, amount));
}
