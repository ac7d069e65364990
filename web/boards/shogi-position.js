// A shogi position, as the API gives it. A square is such as "7g", and a piece is its letters in SFEN.

/** @typedef {{board: (string | null)[][], hands: Record<string, number>[], side_to_move: string, in_check: boolean, last_move: string | null}} Position */

/** @type {Record<string, string[]>} */
export const KINDS = {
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
export const SIDES = ["black", "white"];

/**
 * The row and the column of a square, as black sees the board.
 * @param {string} square
 */
export function locate(square) {
  return [square.charCodeAt(1) - 97, 9 - Number(square[0])];
}

/**
 * @param {Position} position
 * @param {string} square
 */
export function pieceAt({ board }, square) {
  const [row, column] = locate(square);
  const letters = board[row][column];
  return letters ? { kind: letters.toUpperCase(), side: Number(letters !== letters.toUpperCase()) } : undefined;
}

/**
 * How the board will look once a legal move has been accepted.
 * @param {Position} position
 * @param {string} move
 */
export function after(position, move) {
  const next = { ...structuredClone(position), last_move: move, in_check: false };
  const [from, to, side] = [move.slice(0, 2), move.slice(2, 4), SIDES.indexOf(position.side_to_move)];
  /** @type {(square: string, letters: string | null) => void} */
  const put = (square, letters) => void (next.board[locate(square)[0]][locate(square)[1]] = letters);
  const [isDrop, taken] = [from[1] === "*", pieceAt(position, to)?.kind.replace("+", "")];
  const kind = move.slice(4) + (isDrop ? from[0] : pieceAt(position, from)?.kind);
  if (isDrop) next.hands[side][kind] -= 1;
  else put(from, null);
  if (taken) next.hands[side][taken] = (next.hands[side][taken] ?? 0) + 1;
  put(to, side ? kind.toLowerCase() : kind);
  return next;
}
