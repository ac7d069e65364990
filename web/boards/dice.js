// Liar's Dice: the cups around a table, the last showdown, and a bid to choose.

import { classes, h, patch } from "../dom.js";
import { capitalize, count } from "../format.js";
import { bidName } from "../games.js";
import { nameAt } from "../names.js";
import { mySeats } from "../session.js";
import { button, row } from "../widgets.js";
import { dieFace } from "./data.js";

/** @import { Board, BoardState, Match } from "../types.js" */
/** @typedef {{count: number, face: number}} Bid */
/** @typedef {{cups: number[][], bid: Bid, found: number, loser: number}} Showdown */
/** @typedef {{dice: number[], cup: number[] | null, bid: Bid | null, bidder: number | null, showdown: Showdown | null}} Table */

const FACES = [1, 2, 3, 4, 5, 6];

/** @returns {Board} */
export function diceBoard() {
  const element = h("div", { class: "dice-table stack" });
  /** @type {Bid | undefined} */
  let chosen;

  /** @param {BoardState} state */
  function bidding(state) {
    const { legal, canMove, play } = state;
    const isLegal = (/** @type {Bid} */ bid) => canMove && legal.includes(`${bid.count}x${bid.face}`);
    const bids = legal.filter((text) => text !== "liar").map((text) => ({ count: parseInt(text), face: Number(text.at(-1)) }));
    const bid = chosen && isLegal(chosen) ? chosen : canMove ? bids[0] : undefined;
    const choose = (/** @type {Bid | undefined} */ other) => {
      chosen = other;
      show(state);
    };
    /** @type {(sign: string, name: string, step: number) => HTMLElement} */
    const stepper = (sign, name, step) => {
      const others = bids.filter((other) => other.count === (bid?.count ?? NaN) + step);
      return button(sign, () => choose(others.find(({ face }) => face === bid?.face) ?? others[0]), {
        "aria-label": name,
        disabled: !others.length,
      });
    };
    const faces = FACES.map((face) => {
      // A lower face needs one more die.
      const other = bids.find((other) => other.face === face && other.count >= (bid?.count ?? Infinity));
      const attributes = { class: "item die", "aria-label": `Face ${face}`, "aria-pressed": String(face === bid?.face), disabled: !other };
      return h("button", { type: "button", onclick: () => choose(other), ...attributes }, dieFace(`${face}`));
    });
    const raise = () => {
      chosen = undefined;
      return bid && play(`${bid.count}x${bid.face}`);
    };
    return h(
      "div",
      { class: "card bidding", "data-key": "bidding" },
      row(row(stepper("−", "Fewer dice", -1), h("output", {}, bid ? `${bid.count} ×` : "–"), stepper("+", "More dice", 1)), row(...faces)),
      row(
        button(bid ? `Bid ${bidName(bid.count, bid.face)}` : "Bid", raise, { class: "primary", "data-key": "bid", disabled: !bid }),
        button("Liar!", () => play("liar"), { class: "danger", disabled: !(canMove && legal.includes("liar")) }),
      ),
    );
  }

  /** @param {BoardState} state */
  function show(state) {
    /** @type {Table} */
    const table = state.match.position?.detail;
    const { bid, dice, showdown } = table;
    const all = count(
      dice.reduce((sum, each) => sum + each),
      "die",
      "dice",
    );
    const claim = state.match.seatsToMove.length
      ? bid
        ? `At least ${bidName(bid.count, bid.face)} among ${all}?`
        : `No bid yet, with ${all} on the table.`
      : "";
    const felt = h(
      "div",
      { class: "felt" },
      h("ul", {}, ...dice.map((_, seat) => cup(state.match, table, seat))),
      h("p", { class: "claim" }, claim),
    );
    patch(
      element,
      felt,
      mySeats(state.match).length > 0 && !state.match.outcome && bidding(state),
      showdown && lastRound(state.match, showdown),
    );
  }
  return { element, show };
}

/**
 * @param {(number | undefined)[]} faces A die with none is hidden.
 * @param {string} owner
 * @param {number} [counted] The face that stands out.
 */
function diceRow(faces, owner, counted) {
  const label = `${owner}: ${faces.map((face) => face ?? "hidden").join(", ") || "no dice"}`;
  const dice = faces.map((face) =>
    h("span", { class: classes("item die", !face && "face-down", face && face === counted && "highlighted") }, dieFace(`${face ?? ""}`)),
  );
  return h("div", { class: "dice", role: "img", "aria-label": label }, ...dice);
}

/**
 * @param {Match} match
 * @param {Table} table
 * @param {number} seat
 */
function cup(match, { dice, bid, bidder }, seat) {
  // The text has every cup that this viewer may see.
  const faces = [...(match.position?.text.split(" ")[0].split("/")[seat] ?? "")].map((face) => Number(face) || undefined);
  const said = bid && bidder === seat ? `bids ${bidName(bid.count, bid.face)}` : dice[seat] ? "" : "is out";
  const attributes = { class: classes(mySeats(match).includes(seat) && "own"), "aria-current": match.seatsToMove.includes(seat) && "true" };
  return h("li", attributes, h("strong", {}, nameAt(match, seat)), diceRow(faces, nameAt(match, seat)), h("span", { class: "said" }, said));
}

/**
 * @param {Match} match
 * @param {Showdown} showdown
 */
function lastRound(match, { cups, bid, found, loser }) {
  const text = `${bidName(bid.count, bid.face)} ${bid.count > 1 ? "were" : "was"} called, and there ${found === 1 ? "was" : "were"} ${found}. ${nameAt(match, loser)} lost a die.`;
  const rows = cups.map(
    (faces, seat) => faces.length > 0 && h("li", {}, h("small", {}, nameAt(match, seat)), diceRow(faces, nameAt(match, seat), bid.face)),
  );
  return h(
    "section",
    { class: "card showdown", "aria-label": "Last round" },
    h("h2", {}, "Last round"),
    h("p", {}, capitalize(text)),
    h("ul", {}, ...rows),
  );
}
