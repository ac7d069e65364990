import { blokusBoard } from "./blokus.js";
import { genericBoard } from "./generic.js";
import { shogiBoard } from "./shogi.js";
import { skillsBoard } from "./skills.js";

/** @import { Board, BoardContext } from "../types.js" */

const BOARDS = new Map([
  ["blokus", blokusBoard],
  ["shogi", shogiBoard],
  ["skills", skillsBoard],
]);

/**
 * @param {string} game
 * @param {BoardContext} context
 * @returns {Board}
 */
export function boardFor(game, context) {
  return (BOARDS.get(game) ?? genericBoard)(context);
}
