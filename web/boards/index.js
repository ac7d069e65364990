import { blokusBoard } from "./blokus.js";
import { diceBoard } from "./dice.js";
import { genericBoard } from "./generic.js";
import { shogiBoard } from "./shogi.js";
import { skillsBoard } from "./skills.js";

/** @import { Board } from "../types.js" */

/** @type {Map<string, (signal: AbortSignal) => Board>} */
const BOARDS = new Map([
  ["blokus", blokusBoard],
  ["liars_dice", diceBoard],
  ["shogi", shogiBoard],
  ["skills", skillsBoard],
]);

/**
 * @param {string} game
 * @param {AbortSignal} signal Aborts when the player leaves the screen.
 */
export function boardFor(game, signal) {
  return (BOARDS.get(game) ?? genericBoard)(signal);
}
