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
