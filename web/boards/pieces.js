// The shapes of the Blokus pieces. A square is a row and a column.

/** @type {Record<string, string>} */
const DRAWINGS = {
  1: "#",
  2: "##",
  I3: "###",
  V3: "#./##",
  I4: "####",
  L4: "#../###",
  T4: "###/.#.",
  Z4: "##./.##",
  O: "##/##",
  F: ".##/##./.#.",
  I5: "#####",
  L5: "#.../####",
  N: "##../.###",
  P: "##/##/#.",
  T5: "###/.#./.#.",
  U: "#.#/###",
  V5: "#../#../###",
  W: "#../##./.##",
  X: ".#./###/.#.",
  Y: ".#../####",
  Z5: "##./.#./.##",
};

export const PIECES = Object.keys(DRAWINGS);

/**
 * A piece's squares, counted from the one nearest its middle, which is held under the pointer.
 * @param {string} name
 */
export function squaresOf(name) {
  const rows = DRAWINGS[name].split("/");
  const squares = rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "#" ? [[y, x]] : [])));
  const offCentre = (/** @type {number[]} */ [y, x]) => Math.hypot(y - (rows.length - 1) / 2, x - (rows[0].length - 1) / 2);
  const [top, left] = squares.reduce((best, square) => (offCentre(square) < offCentre(best) ? square : best));
  return squares.map(([y, x]) => [y - top, x - left]);
}

/** @param {number[][]} squares */
export function turned(squares) {
  return squares.map(([y, x]) => [x, -y]);
}

/** @param {number[][]} squares */
export function flipped(squares) {
  return squares.map(([y, x]) => [y, -x]);
}

/**
 * The same squares, moved against the top and the left.
 * @param {number[][]} squares
 */
export function normalized(squares) {
  const [top, left] = [0, 1].map((axis) => Math.min(...squares.map((square) => square[axis])));
  return squares.map(([y, x]) => [y - top, x - left]);
}

/**
 * A text that is the same for the same squares in any order.
 * @param {number[][]} squares
 */
export function keyOf(squares) {
  return squares.map(String).sort().join(" ");
}

const PIECES_BY_SHAPE = new Map(
  PIECES.flatMap((name) => {
    const shapes = [squaresOf(name), flipped(squaresOf(name))];
    while (shapes.length < 8) shapes.push(turned(shapes[shapes.length - 2]));
    return shapes.map((shape) => [keyOf(normalized(shape)), name]);
  }),
);

/** @param {number[][]} squares */
export function pieceOf(squares) {
  return PIECES_BY_SHAPE.get(keyOf(normalized(squares)));
}
