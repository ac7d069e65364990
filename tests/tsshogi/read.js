// Reads a record file with tsshogi, into plain values that can be compared.
import { readFileSync } from "node:fs";
import * as tsshogi from "tsshogi";

/**
 * @typedef {object} Game
 * @property {string} start The start position, as SFEN without the move number.
 * @property {string[]} moves The main line.
 * @property {string} ending tsshogi's name for the closing word, or "none".
 * @property {string[]} names Black's and white's.
 * @property {{ ply: number, text: string }[]} comments The main line's, a line each.
 * @property {string[]} variations Each move off the main line, with the path to it and its comment.
 */

/** @type {Record<string, (text: string) => (tsshogi.Record | Error)[]>} */
const READERS = {
  kif: (text) => [tsshogi.importKIF(text)],
  ki2: (text) => [tsshogi.importKI2(text)],
  jkf: (text) => [tsshogi.importJKFString(text)],
  csa: (text) => text.split(/^\/\r?\n/m).map((game) => tsshogi.importCSA(markRemarks(game))),
  usi: (text) => lines(text).map((line) => tsshogi.Record.newByUSI(line)),
};

/**
 * @param {string} path
 * @param {string} format
 * @returns {Game[]}
 */
export function readGames(path, format) {
  const records = READERS[format.slice(0, 3)](decode(readFileSync(path)));
  return records.map((record) => {
    if (record instanceof Error) throw record;
    return describe(record);
  });
}

/**
 * @param {string} text
 * @returns {string[]} The lines that are not blank, trimmed.
 */
export function lines(text) {
  return text.split("\n").map((line) => line.trim()).filter(Boolean);
}

/**
 * @param {string} sfen
 * @returns {string}
 */
export function withoutMoveNumber(sfen) {
  return sfen.split(" ").slice(0, 3).join(" ");
}

/**
 * Below the position teban keeps every remark as a comment, and tsshogi only those with a star.
 * @param {string} csa
 * @returns {string}
 */
function markRemarks(csa) {
  const moves = csa.search(/^[+-]/m);
  return csa.slice(0, moves) + csa.slice(moves).replace(/^'(?!\*)/gm, "'*");
}

/**
 * @param {Uint8Array} bytes
 * @returns {string}
 */
function decode(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("shift_jis", { fatal: true }).decode(bytes);
  }
}

/**
 * @param {tsshogi.Record} record
 * @returns {Game}
 */
function describe(record) {
  const names = [tsshogi.getBlackPlayerName, tsshogi.getWhitePlayerName];
  /** @type {Game} */
  const game = {
    start: withoutMoveNumber(record.initialPosition.sfen),
    moves: [],
    ending: "none",
    names: names.map((name) => name(record.metadata)?.trim() ?? ""),
    comments: [],
    variations: [],
  };
  /** @type {tsshogi.ImmutableNode | null} */
  let node = record.first;
  for (; node; node = node.next) {
    const ply = node.ply;
    game.variations.push(...movesBelow(node.branch, `${ply}:`));
    game.comments.push(...lines(node.comment).map((text) => ({ ply, text })));
    if (node.move instanceof tsshogi.Move) game.moves.push(node.move.usi);
    else if (ply > 0 && game.ending === "none") game.ending = endingName(node.move);
  }
  game.variations.sort();
  return game;
}

/**
 * tsshogi has no name for a sealed move, which interrupts the game.
 * @param {tsshogi.SpecialMove} ending
 * @returns {string}
 */
function endingName(ending) {
  return ending.type === "any" && ending.name === "封じ手" ? "interrupt" : ending.type;
}

/**
 * @param {tsshogi.ImmutableNode | null} node
 * @param {string} path
 * @returns {string[]} The moves of a node, of its alternatives and of all that follows them.
 */
function movesBelow(node, path) {
  if (!node) return [];
  const alternatives = movesBelow(node.branch, path);
  if (!(node.move instanceof tsshogi.Move)) return alternatives;
  const here = `${path} ${node.move.usi}`;
  return [[here, ...lines(node.comment)].join(" | "), ...movesBelow(node.next, here), ...alternatives];
}
