// A board of buttons that is one stop for Tab, and is walked with the arrow keys.

import { h, patch, svg } from "../dom.js";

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
 * Only the keyboard gives a cell the focus, so that after a click the arrow keys still step through the moves.
 * @param {MouseEvent} event
 */
export function keepFocus(event) {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * Cells are numbered by rows from the top left.
 * @param {number} size
 * @param {(cell: number, byTouch: boolean) => unknown} choose
 * @param {(cell: number, event: PointerEvent) => unknown} press
 * @param {(cell: number) => unknown} [visit] Called when the mouse or the focus comes to a cell.
 */
export function grid(size, choose, press, visit = () => {}) {
  let byTouch = false;
  const cells = Array.from({ length: size * size }, (_, index) =>
    h("button", {
      type: "button",
      tabindex: index === 0 ? 0 : -1,
      onclick: () => choose(index, byTouch),
      onmousedown: keepFocus,
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        byTouch = event.pointerType !== "mouse";
        press(index, event);
      },
      onpointermove: (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && !event.buttons && visit(index),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        byTouch = false;
        cells[arrowTarget(event, index, size, size) ?? index].focus();
      },
      onfocus: () => {
        cells.forEach((cell, other) => (cell.tabIndex = other === index ? 0 : -1));
        visit(index);
      },
    }),
  );
  const [columns, rows] = ["columns", "rows"].map((name) => h("div", { class: name, "aria-hidden": "true" }));
  const squares = h("div", { class: "grid", role: "group", "aria-label": "Board" }, ...cells);
  // A cell is one unit wide in it.
  const overlay = svg("svg", { class: "overlay", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" });

  return {
    element: h("div", { class: "framed", style: `--size: ${size}` }, columns, squares, overlay, rows),
    cells,
    overlay,
    focus: () => cells.find((cell) => cell.tabIndex === 0)?.focus(),
    /** @param {(cell: number) => string[]} coordinatesOf Gives a cell's column and row. */
    label(coordinatesOf) {
      const lines = [...Array(size).keys()];
      patch(columns, ...lines.map((column) => h("span", {}, coordinatesOf(column)[0])));
      patch(rows, ...lines.map((row) => h("span", {}, coordinatesOf(row * size)[1])));
    },
    /**
     * The row and the column at a point of the window, which may be off the board.
     * @param {{clientX: number, clientY: number}} point
     */
    locate({ clientX, clientY }) {
      const { left, top, width } = squares.getBoundingClientRect();
      return [clientY - top, clientX - left].map((offset) => Math.floor((offset * size) / width));
    },
  };
}
