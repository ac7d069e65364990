// A board of buttons that is one stop for Tab, and is walked with the arrow keys.

import { fill, h } from "./dom.js";

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The cell that an arrow key leads to. Any other key leads nowhere.
 * @param {KeyboardEvent} event
 * @param {number} from
 * @param {number} columns
 * @param {number} rows
 */
export function arrowTarget(event, from, columns, rows) {
  const step = ARROWS[event.key];
  if (!step) return undefined;
  event.preventDefault();
  /** @type {(line: number, count: number) => number} */
  const within = (line, count) => Math.min(count - 1, Math.max(0, line));
  return within(Math.floor(from / columns) + step[0], rows) * columns + within((from % columns) + step[1], columns);
}

/**
 * Cells are numbered by rows from the top left.
 * @param {number} size
 * @param {(cell: number, byTouch: boolean) => unknown} choose
 * @param {(cell: number) => unknown} [visit] Called when the mouse or the focus comes to a cell.
 */
export function grid(size, choose, visit = () => {}) {
  let byTouch = false;
  const cells = Array.from({ length: size * size }, (_, index) =>
    h("button", {
      type: "button",
      tabindex: index === 0 ? 0 : -1,
      onclick: () => choose(index, byTouch),
      onpointerdown: (/** @type {PointerEvent} */ event) => (byTouch = event.pointerType !== "mouse"),
      onpointermove: (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && visit(index),
      onkeydown: (/** @type {KeyboardEvent} */ event) => walk(index, event),
      onfocus: () => {
        cells.forEach((cell, other) => (cell.tabIndex = other === index ? 0 : -1));
        visit(index);
      },
    }),
  );

  /**
   * @param {number} from
   * @param {KeyboardEvent} event
   */
  function walk(from, event) {
    byTouch = false;
    cells[arrowTarget(event, from, size, size) ?? from].focus();
  }

  const [columns, rows] = ["columns", "rows"].map((name) => h("div", { class: name, "aria-hidden": "true" }));

  /** @param {(cell: number) => string[]} coordinatesOf Gives a cell's column and row. */
  function label(coordinatesOf) {
    const lines = [...Array(size).keys()];
    fill(columns, ...lines.map((column) => h("span", {}, coordinatesOf(column)[0])));
    fill(rows, ...lines.map((row) => h("span", {}, coordinatesOf(row * size)[1])));
  }

  const squares = h("div", { class: "grid", role: "group", "aria-label": "Board" }, ...cells);
  const element = h("div", { class: "framed" }, columns, squares, rows);
  element.style.setProperty("--size", String(size));
  return { element, cells, label, focus: () => cells.find((cell) => cell.tabIndex === 0)?.focus() };
}
