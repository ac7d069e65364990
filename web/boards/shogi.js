// Shogi: drag a piece from the board or the hand, or choose it and then one of its legal squares.

import { classes, h, patch, svg } from "../dom.js";
import { ask, button } from "../widgets.js";
import { drag, float } from "./drag.js";
import { grid } from "./grid.js";
import { KINDS, SIDES, after, locate, pieceAt } from "./shogi-position.js";

/** @import { Board, BoardState } from "../types.js" */
/** @import { Position } from "./shogi-position.js" */

/** @returns {Board} */
export function shogiBoard() {
  /** @type {BoardState} */
  let state;
  /** @type {Position} */
  let position;
  /** A square such as "7g", or a drop such as "P*". */
  let source = "";
  let isDragging = false;

  const board = grid(
    9,
    (cell) => choose(squareAt(cell)),
    (cell, press) => lift(squareAt(cell), press),
  );
  const [far, near] = [h("div", { class: "hand" }), h("div", { class: "hand" })];
  const element = h("div", { class: "shogi" }, far, board.element, near);
  const movesFrom = (/** @type {string} */ start) => (state.canMove && start ? state.legal.filter((move) => move.startsWith(start)) : []);

  /** @param {number} cell */
  function squareAt(cell) {
    const index = state.viewpoint ? 80 - cell : cell;
    return `${9 - (index % 9)}${"abcdefghi"[Math.floor(index / 9)]}`;
  }

  /** @param {string} choice */
  async function choose(choice) {
    const [moves, { play }] = [source ? movesFrom(source + choice) : [], state];
    source = choice !== source && movesFrom(choice).length ? choice : "";
    paint();
    if (moves.length === 1) await play(moves[0]);
    if (moves.length < 2) return;
    const answer = await ask("Promote?", ["Promote", "Do not promote"]);
    if (answer) await play(moves[0].slice(0, 4) + (answer === "Promote" ? "+" : ""));
  }

  /**
   * @param {string} from
   * @param {PointerEvent} press
   */
  function lift(from, press) {
    if (!movesFrom(from).length) return;
    const kind = from[1] === "*" ? from[0] : (pieceAt(position, from)?.kind ?? "");
    const floating = h(
      "div",
      { class: "floating", style: `--cell: ${board.cells[0].offsetWidth}px` },
      piece(kind, SIDES.indexOf(position.side_to_move)),
    );
    const start = () => {
      [source, isDragging] = [from, true];
      element.append(floating);
      paint();
    };
    const end = (/** @type {PointerEvent | undefined} */ event) => {
      floating.remove();
      isDragging = false;
      const [row, column] = event ? board.locate(event) : [-1, -1];
      const target = Math.min(row, column) >= 0 && Math.max(row, column) < 9 ? squareAt(9 * row + column) : "";
      if (target && movesFrom(from + target).length) return choose(target);
      // A piece that is put back stays chosen, as after a click.
      if (target !== from) source = "";
      paint();
    };
    drag(press, { start, move: (event) => float(floating, event), end });
  }

  /**
   * A piece points away from its owner.
   * @param {string} kind
   * @param {number} side
   */
  function piece(kind, side) {
    return h(
      "span",
      { class: classes("piece", side !== state.viewpoint && "far", kind.startsWith("+") && "promoted") },
      KINDS[kind][0],
      h("small", {}, kind),
    );
  }

  function paint() {
    const [last, targets] = [position.last_move ?? "", movesFrom(source).map((move) => move.slice(2, 4))];
    board.cells.forEach((cell, index) => {
      const square = squareAt(index);
      const [occupant, isTarget] = [pieceAt(position, square), targets.includes(square)];
      const isChecked = position.in_check && occupant?.kind === "K" && SIDES[occupant.side] === position.side_to_move;
      const chosen = square === source && classes("chosen", isDragging && "lifted");
      cell.className = classes(
        isTarget && "target",
        chosen,
        last.includes(square) && "last",
        isChecked && "checked",
        movesFrom(square).length > 0 && "movable",
      );
      const words = [
        square,
        occupant && `${SIDES[occupant.side]} ${KINDS[occupant.kind][1]}`,
        isChecked && "in check",
        isTarget && "legal",
      ];
      cell.ariaLabel = words.filter(Boolean).join(", ");
      patch(cell, occupant && piece(occupant.kind, occupant.side));
    });
    board.label((cell) => [...squareAt(cell)]);
    drawHand(near, state.viewpoint);
    drawHand(far, 1 - state.viewpoint);
    patch(
      board.overlay,
      ...state.hints
        .filter((move) => move !== "win")
        .map(hint)
        .reverse(),
    );
  }

  /**
   * @param {HTMLElement} hand
   * @param {number} side
   */
  function drawHand(hand, side) {
    const [counts, isToMove] = [position.hands[side], SIDES[side] === position.side_to_move];
    const pieces = Object.keys(KINDS)
      .filter((kind) => counts[kind])
      .map((kind) => {
        const attributes = {
          type: "button",
          disabled: !(isToMove && state.canMove),
          "aria-label": `${SIDES[side]} ${KINDS[kind][1]} in hand, ${counts[kind]}`,
          "aria-pressed": String(isToMove && source === `${kind}*`),
          "data-key": kind,
          onclick: () => choose(`${kind}*`),
          onpointerdown: (/** @type {PointerEvent} */ press) => isToMove && lift(`${kind}*`, press),
        };
        return h("button", attributes, piece(kind, side), counts[kind] > 1 && h("b", {}, String(counts[kind])));
      });
    const declare = isToMove && movesFrom("win").length > 0 && button("Declare", () => state.play("win"), { class: "primary" });
    patch(hand, h("small", {}, `${side ? "☖" : "☗"} ${SIDES[side]}`), ...pieces, declare);
  }

  /**
   * An arrow, or for a drop a ring with the piece's name.
   * @param {string} move
   * @param {number} rank
   */
  function hint(move, rank) {
    const centre = (/** @type {string} */ square) => locate(square).map((line) => (state.viewpoint ? 8 - line : line) + 0.5);
    const [attributes, [y, x]] = [{ class: classes("hint", rank > 0 && "lesser") }, centre(move.slice(2, 4))];
    if (move[1] === "*") return svg("g", attributes, svg("circle", { cx: x, cy: y, r: 0.4 }), svg("text", { x, y }, KINDS[move[0]][0]));
    const [fromY, fromX] = centre(move.slice(0, 2));
    const [length, angle] = [Math.hypot(x - fromX, y - fromY), (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI];
    const d = `M.2 -.08H${length - 0.35}v-.14L${length} 0l-.35 .22v-.14H.2z`;
    return svg("g", attributes, svg("path", { d, transform: `translate(${fromX} ${fromY}) rotate(${angle})` }));
  }

  return {
    element,
    show(next) {
      state = next;
      position = next.match.position?.detail;
      if (next.pending && next.pending !== "win") position = after(position, next.pending);
      if (!movesFrom(source).length) source = "";
      paint();
    },
  };
}
