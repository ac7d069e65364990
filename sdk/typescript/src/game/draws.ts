// How dice, shuffles and choices become uniform integers. Stored matches depend on these exact mappings.

export interface Draw<T> {
  /** The gateway draws an integer from 0 below each of these. */
  bounds: number[];
  result(values: readonly number[]): T;
  /** The public text, in a variant without secrets. */
  describe(result: T): string;
  /** The values that give a result which a test wants. */
  valuesFor(wanted: unknown): number[];
}

export function dice(sides: number, count: number): Draw<number[]> {
  return {
    bounds: Array<number>(count).fill(sides),
    result: (values) => values.map((value) => value + 1),
    describe: (faces) => `rolled ${faces.join(", ")}`,
    valuesFor: (wanted) => [wanted].flat().map((face) => Number(face) - 1),
  };
}

/** The Fisher–Yates shuffle. Its bounds are `[52, 51, ..., 2]` for 52 items. */
export function shuffle<T>(items: readonly T[]): Draw<T[]> {
  const swap = (order: T[], a: number, b: number) => ([order[a], order[b]] = [order[b], order[a]]);
  const bounds = [];
  for (let bound = items.length; bound > 1; bound--) bounds.push(bound);
  return {
    bounds,
    result(values) {
      const order = [...items];
      values.forEach((value, index) => swap(order, index, index + value));
      return order;
    },
    describe: () => `shuffled ${items.length} items`,
    valuesFor(wanted) {
      const [order, top] = [[...items], [wanted].flat()];
      return items.slice(1).map((_, index) => {
        const value = index < top.length ? indexOf(order.slice(index), top[index]) : 0;
        swap(order, index, index + value);
        return value;
      });
    },
  };
}

export function choice<T>(items: readonly T[], weights: readonly number[] | undefined): Draw<T> {
  if (weights && (weights.length !== items.length || !weights.every((weight) => Number.isInteger(weight) && weight >= 0))) {
    throw new RangeError("choice needs one weight for each item, and each must be a whole number from 0");
  }
  const weightBefore = (index: number) => weights?.slice(0, index).reduce((sum, weight) => sum + weight, 0) ?? index;
  return {
    bounds: [weightBefore(items.length)],
    result: ([value]) => items[weights ? weights.findIndex((weight) => (value -= weight) < 0) : value],
    describe: (item) => `drew ${(typeof item === "object" ? JSON.stringify(item) : String(item)).slice(0, 200)}`,
    valuesFor: (wanted) => [weightBefore(indexOf(items, wanted))],
  };
}

function indexOf(items: readonly unknown[], wanted: unknown): number {
  const index = items.findIndex((item) => JSON.stringify(item) === JSON.stringify(wanted));
  if (index < 0) throw new RangeError(`${JSON.stringify(wanted)} is not among the items that are left to draw`);
  return index;
}
