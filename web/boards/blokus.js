// Blokus: pick a piece or drag it, turn it, see whether it fits, and place it.

import { classes, h, isShortcut, patch, svg } from "../dom.js";
import { button, row } from "../widgets.js";
import { drag, float } from "./drag.js";
import { grid } from "./grid.js";
import { flipped, keyOf, pieceOf, turned } from "./pieces.js";
import { cellName, misfit, outline, squaresIn } from "./placement.js";
import { MARKS, Tray, miniature, stocks } from "./tray.js";

/** @import { Board, BoardState } from "../types.js" */
/** @import { Colour, Position } from "./placement.js" */

/** A piece that a finger drags from the tray is shown this many pixels higher, so that it can be seen. */
const LIFT = 56;

/**
 * @param {AbortSignal} signal
 * @returns {Board}
 */
export function blokusBoard(signal) {
  /** @type {BoardState} */
  let state;
  /** @type {Position} */
  let position;
  /** @type {ReturnType<typeof grid>} */
  let board;
  /** @type {Map<string, string>} The legal moves, by the key of their squares. */
  let legal = new Map();
  /** @type {number[] | undefined} The row and the column of the held piece's middle. */
  let anchor;
  const tray = new Tray(paint, dragFromTray, () => board.focus());
  const [element, tools, others] = [h("div", { class: "blokus" }), h("div"), h("div")];
  const panel = h(
    "div",
    { class: "blokus card pieces" },
    tools,
    tray.element,
    h("details", {}, h("summary", {}, "Pieces left, and scoring"), others),
  );

  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const transform = { r: turned, f: flipped }[event.key.toLowerCase()];
    if (transform && isShortcut(event)) tray.transform(transform);
  };
  addEventListener("keydown", onkeydown, { signal });

  /**
   * The colour that a seat places next.
   * @param {number | undefined} seat
   */
  function colourOf(seat) {
    const first = (position.colour_to_move ?? 1) - 1;
    const inTurn = [...position.colours.slice(first), ...position.colours.slice(0, first)];
    return inTurn.find((colour) => colour.seat === seat && !colour.blocked);
  }

  /** The squares under the held piece, which is pushed onto the board if it would stick out. */
  function covered() {
    const [at, squares] = [anchor, tray.squares];
    if (!at || !squares) return [];
    const [top, left] = at.map((line, axis) => {
      const offsets = squares.map((square) => square[axis]);
      return Math.min(Math.max(line, -Math.min(...offsets)), position.size - 1 - Math.max(...offsets));
    });
    return squares.map(([y, x]) => [top + y, left + x]);
  }

  /** @param {number[] | undefined} square */
  function moveTo(square) {
    if (String(square) === String(anchor)) return;
    anchor = square;
    if (tray.squares) paint();
  }

  async function place() {
    const text = legal.get(keyOf(covered()));
    if (!text || !state.canMove) return;
    [anchor, tray.held] = [undefined, undefined];
    await state.play(text);
  }

  /** @param {number} cell */
  const squareOf = (cell) => [Math.floor(cell / position.size), cell % position.size];
  /** A finger hides what it points at, so it only moves the piece, and a button places it. */
  const drop = (/** @type {PointerEvent | undefined} */ event) => event?.pointerType === "mouse" && place();

  /**
   * @param {number} cell
   * @param {PointerEvent} press
   */
  function dragOnBoard(cell, press) {
    if (!tray.squares) return;
    const [from, start] = [squareOf(cell), anchor ?? squareOf(cell)];
    drag(press, { move: (event) => moveTo(board.locate(event).map((line, axis) => start[axis] + line - from[axis])), end: drop });
  }

  /**
   * @param {PointerEvent} press
   * @param {() => void} pick
   */
  function dragFromTray(press, pick) {
    const floating = h("div", { class: "floating" });
    const start = () => {
      pick();
      patch(element.appendChild(floating), miniature(tray.squares ?? [], /** @type {Colour} */ (tray.colour)));
    };
    const move = (/** @type {PointerEvent} */ { clientX, clientY, pointerType }) => {
      const point = { clientX, clientY: clientY - (pointerType === "mouse" ? 0 : LIFT) };
      const square = board.locate(point);
      floating.hidden = square.every((line) => line >= 0 && line < position.size);
      float(floating, point);
      moveTo(floating.hidden ? square : undefined);
    };
    const end = (/** @type {PointerEvent | undefined} */ event) => {
      floating.remove();
      return drop(event);
    };
    drag(press, { start, move, end });
  }

  function paint() {
    const colour = colourOf(state.seat);
    const squares = state.pending ? squaresIn(state.pending, position) : covered();
    const fits = Boolean(state.pending) || legal.has(keyOf(squares));
    const [ghost, last] = [new Set(squares.map(String)), state.moves.at(-1)?.text.split(",") ?? []];
    board.cells.forEach((cell, index) => {
      const [y, x] = squareOf(index);
      const [name, isGhost] = [cellName([y, x], position), ghost.has(`${y},${x}`)];
      const owner = position.colours[position.board[y][x] - 1];
      const starter = position.colours.find(({ start_squares }) => start_squares.includes(name));
      const shown = isGhost ? colour : (owner ?? starter);
      const kind = isGhost ? (fits ? "ghost" : "ghost bad") : owner ? "taken" : starter && "start";
      const [className, label] = [
        classes(shown?.name, kind, last.includes(name) && "last"),
        name + (owner ? `, ${owner.name}` : starter ? `, start of ${starter.name}` : ""),
      ];
      if (cell.className === className && cell.ariaLabel === label) return;
      Object.assign(cell, { className, ariaLabel: label, textContent: isGhost && !fits ? "✗" : MARKS[shown?.colour ?? 0] });
    });
    element.classList.toggle("holding", Boolean(tray.squares));
    const advice =
      !colour || state.pending
        ? ""
        : !tray.squares
          ? `Pick a piece of ${colour.name}.`
          : !squares.length
            ? "Put it on the board."
            : fits
              ? "✓ It fits."
              : `✗ ${misfit(squares, colour, position)}`;
    const disabled = !tray.squares;
    const turn = [
      button("Rotate", () => tray.transform(turned), { title: "R", disabled }),
      button("Flip", () => tray.transform(flipped), { title: "F", disabled }),
    ];
    patch(
      tools,
      row(
        ...turn,
        button("Place", place, { class: "primary", disabled: !(state.canMove && fits) }),
        h("p", { class: "advice", role: "status" }, advice),
      ),
    );
    tray.draw();
  }

  return {
    element,
    panel,
    previews: true,
    show(next) {
      const isNew = next.legal !== state?.legal;
      [state, position] = [next, next.match.position?.detail];
      if (!board) {
        const choose = (/** @type {number} */ cell, /** @type {boolean} */ byTouch) => {
          moveTo(squareOf(cell));
          return byTouch || place();
        };
        board = grid(position.size, choose, dragOnBoard, (cell) => moveTo(squareOf(cell)));
        board.label((cell) => [cellName(squareOf(cell), position)[0], cellName(squareOf(cell), position).slice(1)]);
        element.append(board.element);
      }
      if (isNew) {
        legal = new Map(next.legal.map((text) => [keyOf(squaresIn(text, position)), text]));
        tray.playable = new Set(next.legal.map((text) => pieceOf(squaresIn(text, position))));
      }
      const colour = colourOf(next.seat);
      tray.offer(colour ?? position.colours.find(({ seat }) => seat === next.viewpoint) ?? position.colours[0], Boolean(colour));
      patch(others, ...stocks(position, next.match.options?.scoring));
      const hints = next.hints.map((text, rank) =>
        svg("path", { class: classes("hint", rank > 0 && "lesser"), d: outline(squaresIn(text, position)) }),
      );
      patch(board.overlay, ...hints.reverse());
      paint();
    },
  };
}
