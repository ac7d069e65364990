// Any game whose view describes itself as data: grids, rows of cards or dice, labels and buttons.

import { attempt, classes, fill, h, patch } from "../dom.js";
import { button } from "../widgets.js";
import { arrowTarget, keepFocus } from "./grid.js";

/** @import { Item, Section } from "../types.js" */

/** Where a die's pips are, in a grid of three by three. */
const PIPS = new Map(Object.entries({ 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" }));

/**
 * What the player has clicked, and what they can click next.
 * @typedef {object} Picking
 * @property {(key: string) => boolean} isChosen
 * @property {(item: Item) => boolean} isOffered
 * @property {(key: string) => unknown} click
 */

/**
 * @param {HTMLElement} element
 * @param {Section[]} sections
 * @param {Picking} picking
 */
export function drawSections(element, sections, picking) {
  patch(element, ...sections.map((section, index) => h("section", {}, ...drawSection(section, index, picking))));
}

/** @param {string} text "1" to "6" are drawn as pips. */
export function dieFace(text) {
  const pips = PIPS.get(text);
  return pips
    ? h("span", { class: "pips" }, ...[...Array(9).keys()].map((spot) => h(pips.includes(`${spot}`) ? "b" : "i")))
    : h("span", {}, text);
}

/**
 * @param {Section[]} sections
 * @param {string} key
 */
export function itemAt(sections, key) {
  const [section, item] = key.split(":").map(Number);
  return sections[section]?.items[item];
}

/**
 * @param {Section} section
 * @param {number} index
 * @param {Picking} picking
 */
function drawSection(section, index, picking) {
  const items = section.items.map((item, at) => drawItem(item, `${index}:${at}`, place(section, at), picking));
  const group = { role: "group", "aria-label": section.label || "Board" };
  const content = section.columns ? drawGrid(section, items, group) : h("div", { class: "items", ...group }, ...items);
  return [section.label && h("p", {}, section.label), items.length > 0 && content];
}

/**
 * @param {Section} section
 * @param {number} at
 */
function place({ columns, columnLabels, rowLabels }, at) {
  if (!columns) return "";
  const [column, row] = [at % columns, Math.floor(at / columns)];
  const [across, down] = [columnLabels[column], rowLabels[row]];
  return across && down ? across + down : `column ${across ?? column + 1}, row ${down ?? row + 1}`;
}

/**
 * A grid is one stop for Tab, and is walked with the arrow keys.
 * @param {Section} section
 * @param {HTMLButtonElement[]} items
 * @param {Record<string, string>} group
 */
function drawGrid({ columns, columnLabels, rowLabels, checkered }, items, group) {
  const stop = items.find((item) => item.ariaDisabled === "false") ?? items[0];
  items.forEach((item, at) => {
    item.tabIndex = item === stop ? 0 : -1;
    item.classList.toggle("dark", checkered && (Math.floor(at / columns) + (at % columns)) % 2 === 1);
  });
  /** @type {(name: string, texts: string[]) => HTMLElement} */
  const labels = (name, texts) => h("div", { class: name, "aria-hidden": "true" }, ...texts.map((text) => h("span", {}, text)));
  const onkeydown = (/** @type {KeyboardEvent & {currentTarget: HTMLElement}} */ event) => {
    const shown = [...event.currentTarget.querySelectorAll("button")];
    const at = shown.findIndex((item) => item === event.target);
    const target = shown[arrowTarget(event, at, columns, items.length / columns) ?? at];
    shown.forEach((item) => (item.tabIndex = item === target ? 0 : -1));
    target.focus();
  };
  const cells = h("div", { class: "cells", onkeydown, onmousedown: keepFocus, ...group }, ...items);
  const element = h("div", { class: "data-grid" }, labels("columns", columnLabels), cells, labels("rows", rowLabels));
  element.style.setProperty("--columns", String(columns));
  element.style.setProperty("--rows", String(items.length / columns));
  element.style.setProperty("--margin", String(Math.max(0, ...rowLabels.map((label) => [...label].length))));
  return element;
}

/**
 * @param {Item} item
 * @param {string} key
 * @param {string} where
 * @param {Picking} picking
 */
function drawItem(item, key, where, picking) {
  const [shape, color] = [item.shape, item.color].map(
    (name) => String(name).split("_").at(-1)?.toLowerCase().replace("unspecified", "") ?? "",
  );
  const isHidden = !item.text && (shape === "card" || shape === "die");
  const unnamed = isHidden ? `hidden ${shape}` : shape === "disc" ? `${color} disc`.trim() : "empty";
  const element = button("", () => void attempt(() => picking.click(key)), {
    class: classes("item", shape, color, isHidden && "face-down", item.highlighted && "highlighted"),
    "data-key": key,
    "aria-label": [where, item.text || unnamed].filter(Boolean).join(": "),
    "aria-disabled": String(!picking.isOffered(item)),
    "aria-pressed": picking.isChosen(key) && "true",
    tabindex: !picking.isOffered(item) && -1,
  });
  fill(element, shape === "die" ? dieFace(item.text) : h("span", {}, item.text));
  element.style.setProperty("--letters", String(Math.max(2, [...item.text].length + (shape ? 1 : 0))));
  return element;
}
