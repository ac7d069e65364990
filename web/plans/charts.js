// The timeline of a fight, and its damage by skill.

import { classes, h } from "../dom.js";
import { formatAmount, formatSeconds, percent, signed } from "../format.js";
import { card } from "../widgets.js";

/** @import { Child } from "../dom.js" */
/** @import { Report } from "../types.js" */
/** @typedef {(name: string) => string} NameOf */

/** Marks that are closer than this fraction of the fight would overlap, so they are merged. */
const RESOLUTION = 1 / 400;
/** In seconds. */
const TICK_STEPS = [0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const MAX_TICKS = 6;

/**
 * @param {{casts: {skill: string, clock: number}[], clock: number} & Partial<Pick<Report, "buffSpans" | "buffUptime" | "bestWindow">>} run
 * @param {NameOf} nameOf
 */
export function timeline({ casts, clock, buffSpans = [], buffUptime = [], bestWindow }, nameOf) {
  const at = (/** @type {number} */ time) => `${(100 * time) / (clock || 1)}%`;
  const stretch = (/** @type {{start: number, end: number}} */ { start, end }) => `left: ${at(start)}; width: ${at(end - start)}`;
  const best = () => bestWindow && h("u", { style: stretch(bestWindow) });
  const [castsBy, spansBy] = [Map.groupBy(casts, ({ skill }) => skill), Map.groupBy(buffSpans, ({ skill }) => skill)];
  const rows = [...new Set([...castsBy.keys(), ...spansBy.keys()])].map((skill) => {
    const own = castsBy.get(skill) ?? [];
    const times = new Set(own.map((cast) => Math.round(cast.clock / (clock || 1) / RESOLUTION) * RESOLUTION * clock));
    const spans =
      spansBy
        .get(skill)
        ?.map((span) => h("b", { style: stretch(span), title: `${formatSeconds(span.start)} to ${formatSeconds(span.end)}` })) ?? [];
    const uptime = buffUptime.find((buff) => buff.skill === skill)?.uptime;
    const amount = [own.length && `×${own.length}`, uptime && `${percent(uptime)} up`].filter(Boolean).join(" · ");
    return bar(nameOf(skill), [best(), ...spans, ...[...times].map((time) => h("i", { style: `left: ${at(time)}` }))], amount);
  });
  const step = 1000 * (TICK_STEPS.find((seconds) => clock / 1000 / seconds <= MAX_TICKS) ?? clock / 1000);
  const ticks = Array.from({ length: Math.floor(clock / step) + 1 }, (_, index) =>
    h("span", { style: `left: ${at(index * step)}` }, formatSeconds(index * step)),
  );
  const axis = h(
    "li",
    { class: "axis" },
    h("span"),
    h("span", { class: "track", role: "group", "aria-label": "Time" }, ...ticks),
    h("span"),
  );
  const window =
    bestWindow &&
    `The best window, which is shaded, deals ${formatAmount(bestWindow.damage)} from ${formatSeconds(bestWindow.start)} to ${formatSeconds(bestWindow.end)}.`;
  return card("Timeline", h("ul", { class: "chart" }, axis, ...rows), window && h("p", { class: "faint" }, window));
}

/**
 * @param {{skill: string, damage: number}[]} skills
 * @param {NameOf} nameOf
 * @param {{skill: string, damage: number}[]} [baseline]
 */
export function damageChart(skills, nameOf, baseline) {
  const dropped =
    baseline?.filter(({ skill }) => !skills.some((other) => other.skill === skill)).map(({ skill }) => ({ skill, damage: 0 })) ?? [];
  const sorted = [...skills.filter((skill) => skill.damage > 0).sort((a, b) => b.damage - a.damage), ...dropped];
  const total = sorted.reduce((sum, skill) => sum + skill.damage, 0) || 1;
  const rows = sorted.map(({ skill, damage }) => {
    const before = baseline && (baseline.find((other) => other.skill === skill)?.damage ?? 0);
    const change = before !== undefined && before !== damage && difference(damage - before, formatAmount);
    return bar(
      nameOf(skill),
      [h("em", { style: `width: ${(100 * damage) / (sorted[0].damage || 1)}%` })],
      `${formatAmount(damage)} · ${percent(damage / total)}`,
      change,
    );
  });
  return card("Damage", h("ul", { class: "chart" }, ...rows), !rows.length && h("p", { class: "faint" }, "None yet."));
}

/**
 * @param {number} amount
 * @param {(size: number) => string} format
 */
export function difference(amount, format) {
  return h("span", { class: classes("difference", amount > 0 && "gain", amount < 0 && "loss") }, signed(amount, format));
}

/**
 * @param {string} name
 * @param {Child[]} marks
 * @param {Child[]} amounts
 */
export function bar(name, marks, ...amounts) {
  return h("li", {}, h("span", { title: name }, name), h("span", { class: "track" }, ...marks), h("span", {}, ...amounts));
}
