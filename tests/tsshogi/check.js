// Converts every record of the conformance data to every format, and has tsshogi read it back.
import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lines, readGames, withoutMoveNumber } from "./read.js";

/**
 * @typedef {import("./read.js").Game} Game
 * @typedef {object} Expected A line of expected.jsonl.
 * @property {string} file
 * @property {string} format
 * @property {string} start_sfen
 * @property {string[]} moves
 * @property {string} ending
 * @property {string | null} winner
 * @property {{ending: string, winner: string | null}} [site_result] It overrules those two.
 * @property {string} [illegal_last_move]
 * @property {string[]} confirmed_by
 */

/** @type {Record<string, ("names" | "comments" | "variations")[]>} */
const PARTS_BY_FORMAT = {
  kif: ["names", "comments", "variations"],
  kifu: ["names", "comments", "variations"],
  ki2: ["names", "comments", "variations"],
  ki2u: ["names", "comments", "variations"],
  csa: ["names", "comments"],
  jkf: ["names", "comments", "variations"],
  usi: [],
};

/** @type {Record<string, string>} */
const ENDINGS = {
  RESIGN: "resign",
  CHECKMATE: "mate",
  TIME_UP: "timeout",
  DECLARATION: "enteringOfKing",
  REPETITION: "repetitionDraw",
  INTERRUPTED: "interrupt",
  NONE: "none",
};

/**
 * @param {Expected} expected
 * @param {string} format
 * @returns {string} What tsshogi should call the ending.
 */
function endingIn(expected, format) {
  if (format === "usi") return expected.ending === "RESIGN" ? "resign" : "none";
  if (expected.ending !== "FOUL") return ENDINGS[expected.ending];
  const blackToMove = expected.start_sfen.includes(" b ") === (expected.moves.length % 2 === 0);
  const moverWins = blackToMove === (expected.winner === "black");
  // tsshogi 2.2.0 takes the sign of ILLEGAL_ACTION for the winner's, though it writes the fouler's.
  return moverWins && format.startsWith("ki") ? "foulWin" : "foulLose";
}

/**
 * @param {string} path
 * @param {string} format
 * @returns {Game[]}
 */
function convert(path, format) {
  const folder = mkdtempSync(join(tmpdir(), "teban-tsshogi-"));
  try {
    const out = join(folder, `game.${format}`);
    execFileSync("teban", ["record", "convert", path, "--to", format, "--out", out], { stdio: "pipe" });
    const written = readdirSync(folder).sort(new Intl.Collator("en", { numeric: true }).compare);
    return written.flatMap((name) => readGames(join(folder, name), format));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * @param {string} path
 * @param {Expected[]} games
 * @param {string} format
 * @returns {void}
 */
function check(path, games, format) {
  // Where tsshogi cannot read the original, the formats must at least agree with each other.
  const readable = games[0].confirmed_by.includes("tsshogi");
  const originals = readable ? readGames(path, games[0].format) : convert(path, "jkf");
  const written = convert(path, format);
  deepStrictEqual(written.length, games.length);
  games.forEach((expected, index) => {
    const [game, original] = [written[index], originals[index]];
    if (readable && expected.illegal_last_move) {
      // tsshogi keeps that move; teban leaves it out, and keeps what is said from there on.
      for (const comment of original.comments) if (comment.ply > game.moves.length) comment.ply -= 1;
    }
    deepStrictEqual(game.start, withoutMoveNumber(expected.start_sfen));
    deepStrictEqual(game.moves, expected.moves);
    deepStrictEqual(game.ending, endingIn({ ...expected, ...expected.site_result }, format));
    for (const part of PARTS_BY_FORMAT[format]) deepStrictEqual(game[part], original[part]);
  });
}

if (!process.env.TEBAN_VECTORS) throw new Error("TEBAN_VECTORS must name the conformance data");
const records = join(process.env.TEBAN_VECTORS, "shogi", "records");
/** @type {Expected[]} */
const all = lines(readFileSync(join(records, "expected.jsonl"), "utf8")).map((line) => JSON.parse(line));

let [passed, failed] = [0, 0];
for (const file of new Set(all.map((game) => game.file))) {
  for (const format of Object.keys(PARTS_BY_FORMAT)) {
    try {
      check(join(records, file), all.filter((game) => game.file === file), format);
      passed += 1;
    } catch (error) {
      failed += 1;
      console.error(`${file} as ${format}: ${error}`);
    }
  }
}
console.log(`tsshogi read ${passed} of ${passed + failed} conversions as the same game`);
process.exitCode = failed === 0 && passed > 0 ? 0 : 1;
