// The Blokus pieces that a colour has left.

import { classes, h, patch } from "../dom.js";
import { isShared } from "../games.js";
import { PIECES, normalized, squaresOf, turned } from "./pieces.js";

/** @import { Colour, Position } from "./placement.js" */

/** Each colour also has a shape, so that colour is not the only cue. */
export const MARKS = ["", "●", "▲", "■", "◆"];

export class Tray {
  element = h("div", { class: "tray", role: "group", "aria-label": "Your pieces" });
  /** @type {Colour | undefined} */
  colour;
  /** @type {string | undefined} */
  held;
  /** @type {Set<string | undefined>} The pieces that fit somewhere. */
  playable = new Set();
  #isActive = false;
  /** Each piece stays as it was last turned. */
  #shapes = new Map(PIECES.map((name) => [name, squaresOf(name)]));

  /**
   * @param {() => void} changed
   * @param {(press: PointerEvent, pick: () => void) => void} pressed
   * @param {() => void} pickedByKey
   */
  constructor(changed, pressed, pickedByKey) {
    this.changed = changed;
    this.pressed = pressed;
    this.pickedByKey = pickedByKey;
  }

  /** The held piece's squares, counted from its middle. */
  get squares() {
    return this.held === undefined ? undefined : this.#shapes.get(this.held);
  }

  /**
   * @param {Colour} colour
   * @param {boolean} isActive Whether its pieces can be picked up.
   */
  offer(colour, isActive) {
    if (!isActive || colour.colour !== this.colour?.colour || !colour.pieces_left.includes(this.held ?? "")) this.held = undefined;
    [this.colour, this.#isActive] = [colour, isActive];
  }

  /** @param {(squares: number[][]) => number[][]} change */
  transform(change) {
    if (this.held && this.squares) this.#shapes.set(this.held, change(this.squares));
    this.changed();
  }

  draw() {
    const { colour } = this;
    // A placed piece leaves a gap, so that the others stay where they are.
    const slots = PIECES.map((name) => (colour?.pieces_left.includes(name) ? this.#piece(name, colour) : h("span")));
    patch(this.element, ...slots);
  }

  /**
   * @param {string} name
   * @param {Colour} colour
   */
  #piece(name, colour) {
    const pick = () => {
      this.held = name;
      this.changed();
    };
    const onclick = (/** @type {MouseEvent} */ event) => {
      // A click with a count of 0 came from the keyboard.
      if (this.held === name && event.detail) this.transform(turned);
      else pick();
      if (!event.detail) this.pickedByKey();
    };
    const attributes = {
      type: "button",
      class: classes(this.#isActive && !this.playable.has(name) && "unplayable"),
      disabled: !this.#isActive,
      "aria-label": `Piece ${name}`,
      "aria-pressed": String(this.held === name),
      "data-key": name,
      onclick,
      onpointerdown: (/** @type {PointerEvent} */ press) => this.#isActive && this.pressed(press, pick),
    };
    return h("button", attributes, miniature(this.#shapes.get(name) ?? [], colour));
  }
}

/**
 * @param {number[][]} squares
 * @param {Colour} colour
 */
export function miniature(squares, colour) {
  const tiles = normalized(squares).map(([y, x]) => h("span", { style: `grid-area: ${y + 1} / ${x + 1}` }));
  return h("span", { class: `miniature ${colour.name}` }, ...tiles);
}

/**
 * Every colour's pieces, and how they score.
 * @param {Position} position
 * @param {string} scoring
 */
export function stocks(position, scoring) {
  const rows = position.colours.map((colour) => {
    const name = isShared(position, colour) ? `${colour.name} (shared, and scores for nobody)` : colour.name;
    const attributes = { class: "stock", role: "img", "aria-label": `${name}: ${colour.pieces_left.join(", ") || "none"}` };
    return h("div", attributes, h("small", {}, name), ...colour.pieces_left.map((piece) => miniature(squaresOf(piece), colour)));
  });
  const bonus = scoring === "basic" ? "" : " A colour that places all 21 pieces gets a bonus of 15, or 20 if the single square came last.";
  return [...rows, h("p", { class: "faint" }, `Each square on the board scores a point.${bonus}`)];
}
