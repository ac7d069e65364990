// A position as data, which teban's page and `teban play` draw.

import { Color as WireColor, Shape } from "../gen/teban/game/v1/game_pb.js";

const COLORS = {
  black: WireColor.BLACK,
  white: WireColor.WHITE,
  red: WireColor.RED,
  yellow: WireColor.YELLOW,
  green: WireColor.GREEN,
  blue: WireColor.BLUE,
  purple: WireColor.PURPLE,
  orange: WireColor.ORANGE,
};

/** The colour of a disc, or of any other item's text. A front end picks the shade. */
export type Color = keyof typeof COLORS;

/** A cell, a disc, a card, a die or a button. */
export interface Item {
  text: string;
  shape: Shape;
  color: WireColor;
  actions: string[];
  highlighted: boolean;
}

/** A grid, a row or a label. */
export interface Section {
  label: string;
  items: Item[];
  columns: number;
  columnLabels: string[];
  rowLabels: string[];
  checkered: boolean;
}

/** What any item may have. */
export interface ItemOptions {
  /** The action that a click plays. It is ignored while it is not legal. */
  action?: string;
  /** All the actions that the item takes part in. Each click narrows them, and the last one left is played. */
  actions?: readonly string[];
  color?: Color;
  /** It stands out, as the last move might. */
  highlighted?: boolean;
}

/** What a grid may have. */
export interface GridOptions {
  /** A line of text above it. */
  label?: string;
  columnLabels?: readonly string[];
  /** From the top. */
  rowLabels?: readonly string[];
  /** Its cells are light and dark in turn. */
  checkered?: boolean;
}

/**
 * A grid, by rows from the top.
 *
 * ```ts
 * grid([[cell("X"), cell("", { action: "b1" })]], { columnLabels: ["a", "b"] })
 * ```
 */
export function grid(rows: readonly (readonly Item[])[], options: GridOptions = {}): Section {
  const columns = rows[0]?.length ?? 0;
  if (columns < 1 || columns > 64 || rows.some((cells) => cells.length !== columns)) {
    throw new RangeError("a grid needs rows of one length, from 1 to 64");
  }
  const { columnLabels = [], rowLabels = [], checkered = false } = options;
  if (![0, columns].includes(columnLabels.length) || ![0, rows.length].includes(rowLabels.length)) {
    throw new RangeError("a grid needs a label for each column or none, and for each row or none");
  }
  return {
    ...row(rows.flat(), options.label),
    columns,
    columnLabels: [...columnLabels],
    rowLabels: [...rowLabels],
    checkered,
  };
}

/** Items from left to right, such as a hand of cards, with a line of text above them. */
export function row(items: readonly Item[], label = ""): Section {
  return { label, items: [...items], columns: 0, columnLabels: [], rowLabels: [], checkered: false };
}

/** A line of text. */
export function label(text: string): Section {
  return row([], text);
}

/** Plain text, or an empty cell. */
export function cell(text: string | number = "", options: ItemOptions = {}): Item {
  return item(Shape.UNSPECIFIED, text, options);
}

/** A round piece. */
export function disc(color: Color, options: Omit<ItemOptions, "color"> & { text?: string } = {}): Item {
  return item(Shape.DISC, options.text ?? "", { ...options, color });
}

/** A playing card. With no text, it is face down. */
export function card(text = "", options: ItemOptions = {}): Item {
  return item(Shape.CARD, text, options);
}

/** A die. With no value, it is hidden. */
export function die(value: number | string = "", options: ItemOptions = {}): Item {
  return item(Shape.DIE, value, options);
}

/** A button. Unless it is given actions, its text is its action. */
export function button(text: string, options: ItemOptions = {}): Item {
  return item(Shape.BUTTON, text, options.action === undefined && !options.actions ? { ...options, action: text } : options);
}

function item(shape: Shape, text: string | number, { action, actions = [], color, highlighted = false }: ItemOptions): Item {
  if (color !== undefined && !Object.hasOwn(COLORS, color)) {
    throw new RangeError(`there is no colour ${JSON.stringify(color)}; use one of ${Object.keys(COLORS).join(", ")}`);
  }
  const all = action === undefined ? [...actions] : [action, ...actions];
  return { text: String(text), shape, color: color ? COLORS[color] : WireColor.UNSPECIFIED, actions: all, highlighted };
}
