// Shogi: choose a piece on the board or in hand, and then one of its legal squares.

import { ask, button, fill, h } from "../dom.js";
import { grid } from "../grid.js";

/** @import { Board, BoardContext, BoardState } from "../types.js" */

/** @type {Record<string, string[]>} */
const KINDS = {
  K: ["玉", "king"],
  R: ["飛", "rook"],
  B: ["角", "bishop"],
  G: ["金", "gold"],
  S: ["銀", "silver"],
  N: ["桂", "knight"],
  L: ["香", "lance"],
  P: ["歩", "pawn"],
  "+R": ["龍", "dragon"],
  "+B": ["馬", "horse"],
  "+S": ["全", "promoted silver"],
  "+N": ["圭", "promoted knight"],
  "+L": ["杏", "promoted lance"],
  "+P": ["と", "promoted pawn"],
};
const SIDES = ["black", "white"];

/**
 * @param {BoardContext} context
 * @returns {Board}
 */
export function shogiBoard(context) {
  /** @type {BoardState} */
  let state;
  /** @type {string[]} The legal moves, in USI. */
  let legal = [];
  /** A square such as "7g", or a drop such as "P*". */
  let source = "";
  let isFlipped = false;

  const board = grid(9, (cell) => choose(squareAt(cell)));
  const [far, near, tools] = [h("div", { class: "hand" }), h("div", { class: "hand" }), h("div", { class: "row" })];
  const nearSide = () => state.viewpoint ^ Number(isFlipped);

  /** @param {number} cell */
  function squareAt(cell) {
    const index = nearSide() ? 80 - cell : cell;
    return `${9 - (index % 9)}${"abcdefghi"[Math.floor(index / 9)]}`;
  }

  /** @param {string} choice */
  async function choose(choice) {
    const moves = source ? legal.filter((move) => move.startsWith(source + choice)) : [];
    source = choice !== source && legal.some((move) => move.startsWith(choice)) ? choice : "";
    paint();
    if (moves.length === 1) await context.act({ text: moves[0] });
    if (moves.length < 2) return;
    const answer = await ask("Promote?", ["Promote", "Do not promote"]);
    if (answer) await context.act({ text: moves[0].slice(0, 4) + (answer === "Promote" ? "+" : "") });
  }

  /**
   * A piece points away from its owner.
   * @param {string} kind
   * @param {number} side
   */
  function piece(kind, side) {
    const marks = ["piece", side !== nearSide() && "far", kind.startsWith("+") && "promoted"];
    return h("span", { class: marks.filter(Boolean).join(" ") }, KINDS[kind][0], h("small", {}, kind));
  }

  function paint() {
    const position = state.match.position?.detail;
    const last = position.last_move ?? "";
    board.cells.forEach((cell, index) => {
      const square = squareAt(index);
      /** @type {string | null} */
      const letters = position.board[square.charCodeAt(1) - 97][9 - Number(square[0])];
      const kind = letters?.toUpperCase();
      const side = Number(letters !== kind);
      const isTarget = source !== "" && legal.some((move) => move.startsWith(source + square));
      const isChecked = position.in_check && kind === "K" && SIDES[side] === position.side_to_move;
      const marks = [isTarget && "target", square === source && "chosen", last.includes(square) && "last", isChecked && "checked"];
      cell.className = marks.filter(Boolean).join(" ");
      const words = [square, kind && `${SIDES[side]} ${KINDS[kind][1]}`, isChecked && "in check", isTarget && "legal"];
      cell.title = cell.ariaLabel = words.filter(Boolean).join(", ");
      fill(cell, kind && piece(kind, side));
    });
    board.label((cell) => [...squareAt(cell)]);
    drawHand(near, nearSide(), position.hands);
    drawHand(far, 1 - nearSide(), position.hands);
    const flip = () => {
      isFlipped = !isFlipped;
      paint();
    };
    fill(tools, button("Flip the board", flip), legal.includes("win") && button("Declare", () => context.act({ text: "win" })));
  }

  /**
   * @param {HTMLElement} hand
   * @param {number} side
   * @param {Record<string, number>[]} hands
   */
  function drawHand(hand, side, hands) {
    const held = Object.keys(KINDS).filter((kind) => hands[side][kind]);
    const pieces = held.map((kind) => {
      const isMine = state.canMove && state.seat === side;
      const marks = {
        "aria-label": `${SIDES[side]} ${KINDS[kind][1]} in hand, ${hands[side][kind]}`,
        "aria-pressed": String(isMine && source === `${kind}*`),
        "data-key": kind,
      };
      const count = hands[side][kind] > 1 && h("b", {}, String(hands[side][kind]));
      return h("button", { type: "button", disabled: !isMine, onclick: () => choose(`${kind}*`), ...marks }, piece(kind, side), count);
    });
    fill(hand, h("span", { class: "faint" }, `${SIDES[side]}'s hand`), ...pieces);
  }

  return {
    element: h("div", { class: "shogi stack" }, far, board.element, near, tools),
    async show(next) {
      const listed = next.canMove ? (await context.call("ListLegalActions", { seat: next.seat })).actions : [];
      state = next;
      legal = listed.map((action) => action.text);
      if (!legal.some((move) => move.startsWith(source))) source = "";
      paint();
    },
  };
}
