// Blokus: pick a piece, turn it, see whether it fits, and place it.

import { attempt, button, capitalize, fill, h } from "../dom.js";
import { grid } from "../grid.js";
import { flipped, squaresOf, turned } from "./pieces.js";

/** @import { Board, BoardContext, BoardState } from "../types.js" */
/** @typedef {{colour: number, name: string, seat: number | null, pieces_left: string[], start_squares: string[], blocked: boolean}} Colour */

/** Each colour also has a shape, so that colour is not the only cue. */
const MARKS = ["", "●", "▲", "■", "◆"];
/** The pointer must rest this long before the referee is asked. */
const DEBOUNCE_MS = 90;

/**
 * @param {BoardContext} context
 * @returns {Board}
 */
export function blokusBoard(context) {
  /** @type {BoardState} */
  let state;
  /** @type {{size: number, board: number[][], colour_to_move: number | null, colours: Colour[]}} */
  let position;
  /** @type {ReturnType<typeof grid> | undefined} */
  let board;
  /** @type {{name: string, squares: number[][]} | undefined} */
  let held;
  /** @type {boolean | undefined} */
  let fits;
  let [anchor, debounceTimer] = [-1, 0];

  const verdict = h("p", { class: "verdict", role: "status" });
  const tray = h("div", { class: "tray", role: "group", "aria-label": "Your pieces" });
  const placing = button("Place", place, { class: "primary" });
  const tools = [button("Rotate (R)", () => change(turned)), button("Flip (F)", () => change(flipped)), placing];
  const hand = h("div", { class: "card" }, h("div", { class: "row" }, ...tools, verdict), tray);
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const transform = { r: turned, f: flipped }[event.key.toLowerCase()];
    if (transform && held && !event.ctrlKey && !event.metaKey && !document.querySelector("dialog")) change(transform);
  };
  addEventListener("keydown", onkeydown, { signal: context.signal });
  const stocks = h("div");
  const element = h("div", { class: "blokus stack" }, hand, h("details", { class: "card" }, h("summary", {}, "Pieces left"), stocks));

  /** The colour that this player places next. */
  function myColour() {
    const first = (position.colour_to_move ?? 1) - 1;
    const inTurn = [...position.colours.slice(first), ...position.colours.slice(0, first)];
    return inTurn.find((colour) => colour.seat === state.seat && !colour.blocked);
  }

  function covered() {
    const [row, column] = [Math.floor(anchor / position.size), anchor % position.size];
    return held && anchor >= 0 ? held.squares.map(([y, x]) => [row + y, column + x]) : [];
  }

  /** @param {number} cell */
  function coordinatesOf(cell) {
    return [String.fromCharCode(97 + (cell % position.size)), String(position.size - Math.floor(cell / position.size))];
  }

  /** @param {(squares: number[][]) => number[][]} transform */
  function change(transform) {
    if (held) held.squares = transform(held.squares);
    moved();
  }

  /** @param {number} cell */
  function visit(cell) {
    if (cell === anchor) return;
    anchor = cell;
    if (held) moved();
  }

  function action() {
    return { detail: { colour: myColour()?.colour, cells: covered() } };
  }

  async function place() {
    if (!covered().length || !state.canMove || fits === false) return;
    await context.act(action());
  }

  function moved() {
    clearTimeout(debounceTimer);
    debounceTimer = 0;
    fits = undefined;
    verdict.textContent = covered().length ? "…" : held ? "Point at the board." : `Pick a piece of ${myColour()?.name}.`;
    paint();
    if (!covered().length) return;
    const check = async () => {
      const { legal, violation } = await context.call("CheckAction", { action: action(), seat: state.seat, ignoreTurn: true });
      if (timer !== debounceTimer) return;
      fits = legal;
      verdict.textContent = legal ? "✓ It fits." : `✗ ${capitalize(violation?.message ?? "")}`;
      paint();
    };
    const timer = (debounceTimer = window.setTimeout(() => attempt(check), DEBOUNCE_MS));
  }

  function paint() {
    const ghost = new Set(covered().map(String));
    const last = state.moves.at(-1)?.text.split(",") ?? [];
    board?.cells.forEach((cell, index) => {
      const [row, column, name] = [Math.floor(index / position.size), index % position.size, coordinatesOf(index).join("")];
      const isGhost = ghost.has(`${row},${column}`);
      const owner = position.colours[position.board[row][column] - 1];
      const starter = position.colours.find((colour) => colour.start_squares.includes(name));
      const colour = isGhost ? myColour() : (owner ?? starter);
      const kind = isGhost ? "ghost" : owner ? "taken" : "start";
      const marks = [colour?.name, colour && kind, isGhost && fits === false && "bad", last.includes(name) && "last"];
      cell.className = marks.filter(Boolean).join(" ");
      cell.textContent = isGhost && fits === false ? "✗" : MARKS[colour?.colour ?? 0];
      cell.title = cell.ariaLabel = `${name}${owner ? `, ${owner.name}` : starter ? `, start of ${starter.name}` : ""}`;
    });
    placing.ariaDisabled = String(!(state.canMove && fits));
  }

  /** @param {Colour} colour */
  function drawTray(colour) {
    const pieces = colour.pieces_left.map((name) => {
      const pick = (/** @type {MouseEvent} */ event) => {
        held = { name, squares: squaresOf(name) };
        drawTray(colour);
        moved();
        // A click with a count of 0 came from the keyboard.
        if (!event.detail) board?.focus();
      };
      const marks = { "aria-label": `Piece ${name}`, "aria-pressed": String(held?.name === name), "data-key": name };
      return h("button", { type: "button", class: colour.name, onclick: pick, ...marks }, miniature(name, colour));
    });
    fill(tray, ...pieces);
  }

  return {
    element,
    show(next) {
      const before = board && myColour()?.colour;
      [state, position] = [next, next.match.position?.detail];
      if (!board) {
        // A finger cannot hover, so a tap only moves the piece.
        board = grid(position.size, (_, byTouch) => byTouch || place(), visit);
        board.label(coordinatesOf);
        element.prepend(board.element);
      }
      const colour = myColour();
      if (colour?.colour !== before || !colour?.pieces_left.includes(held?.name ?? "")) held = undefined;
      hand.hidden = !colour;
      if (colour) drawTray(colour);
      fill(stocks, ...position.colours.filter((other) => other !== colour).map(stock));
      moved();
    },
  };
}

/** @param {Colour} colour */
function stock(colour) {
  const marks = { class: `stock ${colour.name}`, role: "img", "aria-label": `${colour.name}: ${colour.pieces_left.join(", ") || "none"}` };
  return h("div", marks, h("small", {}, colour.name), ...colour.pieces_left.map((name) => miniature(name, colour)));
}

/**
 * @param {string} name
 * @param {Colour} colour
 */
function miniature(name, colour) {
  const squares = squaresOf(name);
  const [top, left] = [0, 1].map((axis) => Math.min(...squares.map((square) => square[axis])));
  const tiles = squares.map(([y, x]) => {
    const tile = h("span", { class: "taken" }, MARKS[colour.colour]);
    tile.style.gridArea = `${y - top + 1} / ${x - left + 1}`;
    return tile;
  });
  return h("span", { class: "miniature" }, ...tiles);
}
