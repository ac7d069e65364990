// A Blokus piece on the board. A square is a row and a column, from the top left.

/** @typedef {{colour: number, name: string, seat: number | null, pieces_left: string[], start_squares: string[], blocked: boolean}} Colour */
/** @typedef {{variant: string, size: number, board: number[][], colour_to_move: number | null, colours: Colour[]}} Position */

const SIDES = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

/**
 * @param {number[]} square
 * @param {Position} position
 */
export function cellName([y, x], { size }) {
  return `${String.fromCharCode(97 + x)}${size - y}`;
}

/**
 * @param {string} text A move in canonical text.
 * @param {Position} position
 */
export function squaresIn(text, { size }) {
  return text.split(",").map((name) => [size - Number(name.slice(1)), name.charCodeAt(0) - 97]);
}

/**
 * Why a piece cannot lie on squares that the referee does not list.
 * @param {number[][]} squares
 * @param {Colour} colour
 * @param {Position} position
 */
export function misfit(squares, { colour, name, start_squares }, { board }) {
  if (squares.some(([y, x]) => board[y][x])) return "It covers another piece.";
  if (start_squares.length) return `The first piece must cover ${start_squares.join(" or ")}.`;
  if (squares.some(([y, x]) => SIDES.some(([down, right]) => board[y + down]?.[x + right] === colour)))
    return `It must not touch a side of ${name}.`;
  return `It must touch a corner of ${name}.`;
}

/**
 * The border of some squares, as an SVG path.
 * @param {number[][]} squares
 */
export function outline(squares) {
  const inside = new Set(squares.map(String));
  const edges = squares.flatMap(([y, x]) =>
    SIDES.filter(([down, right]) => !inside.has(`${y + down},${x + right}`)).map(
      ([down, right]) => `M${x + Math.max(right, 0)} ${y + Math.max(down, 0)}${down ? "h1" : "v1"}`,
    ),
  );
  return edges.join("");
}
