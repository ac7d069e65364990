// A position as data, which teban's page and `teban play` draw.

import { Color as WireColor, Shape } from "../gen/teban/game/v1/game_pb.js";
import { isItem, listOf, textOf, wrongInView } from "./parts.js";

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

/** A number stands for its digits, and the rest for no text. */
export type Text = string | number | null | undefined | false;

/** A board, from top to bottom. A text is a label, items that follow one another are a row, and `false` is left out. */
export type Sections = Section | readonly (Sections | Item | Text | readonly (Item | Text)[])[];

/** What any item may have. */
export interface ItemOptions {
  /** The action that a click plays. It is ignored while it is not legal. */
  action?: Text;
  /** All the actions that the item takes part in. Each click narrows them, and the last one left is played. */
  actions?: readonly Text[] | null;
  color?: Color | null;
  /** It stands out, as the last move might. */
  highlighted?: boolean;
}

/** What a grid may have. */
export interface GridOptions {
  /** A line of text above it. */
  label?: Text;
  columnLabels?: readonly Text[];
  /** From the top. */
  rowLabels?: readonly Text[];
  /** Its cells are light and dark in turn. */
  checkered?: boolean;
}

/**
 * A grid, by rows from the top. A text stands for a cell.
 *
 * ```ts
 * grid([[cell("X"), cell("", { action: "b1" })]], { columnLabels: ["a", "b"] })
 * ```
 */
export function grid(rows: readonly (readonly (Item | Text)[])[], options: GridOptions = {}): Section {
  const cells = listOf(rows, "a grid's rows").map((cells) => listOf(cells, "each row of a grid").map(toItem));
  const columns = cells[0]?.length ?? 0;
  if (columns < 1 || columns > 64 || cells.some(({ length }) => length !== columns)) {
    throw new RangeError("in view, a grid needs rows of one length, from 1 to 64");
  }
  const [columnLabels, rowLabels] = [options.columnLabels, options.rowLabels].map((labels) =>
    listOf(labels ?? [], "a grid's labels").map((text) => textOf(text, "a label")),
  );
  if (![0, columns].includes(columnLabels.length) || ![0, cells.length].includes(rowLabels.length)) {
    throw new RangeError("in view, a grid needs a label for each column or none, and for each row or none");
  }
  return { ...row(cells.flat(), options.label), columns, columnLabels, rowLabels, checkered: Boolean(options.checkered) };
}

/** Items from left to right, such as a hand of cards, with a line of text above them. A text stands for a cell, and `false` is left out. */
export function row(items: readonly (Item | Text)[], label?: Text): Section {
  const shown = listOf(items, "a row's items").filter((item) => item !== false);
  return {
    label: textOf(label, "a label"),
    items: shown.map(toItem),
    columns: 0,
    columnLabels: [],
    rowLabels: [],
    checkered: false,
  };
}

/** A line of text. */
export function label(text: Text): Section {
  return row([], text);
}

/** Plain text, or an empty cell. */
export function cell(text?: Text, options: ItemOptions = {}): Item {
  return item(Shape.UNSPECIFIED, text, options);
}

/** A round piece. */
export function disc(color: Color, options: Omit<ItemOptions, "color"> & { text?: Text } = {}): Item {
  return item(Shape.DISC, options.text, { ...options, color });
}

/** A playing card. With no text, it is face down. */
export function card(text?: Text, options: ItemOptions = {}): Item {
  return item(Shape.CARD, text, options);
}

/** A die. With no value, it is hidden. */
export function die(value?: Text, options: ItemOptions = {}): Item {
  return item(Shape.DIE, value, options);
}

/** A button. Unless it is given actions, its text is its action. */
export function button(text: Text, options: ItemOptions = {}): Item {
  return item(Shape.BUTTON, text, options.action === undefined && !options.actions ? { ...options, action: text } : options);
}

function toItem(value: Item | Text): Item {
  return isItem(value) ? value : cell(value);
}

function item(shape: Shape, text: Text, options: ItemOptions): Item {
  if (typeof options === "string") throw wrongInView("an item's options", "an object such as { action }", options);
  const { action, actions, color, highlighted } = options;
  if (color && !Object.hasOwn(COLORS, color))
    throw wrongInView("a colour", `one of ${Object.keys(COLORS).join(", ")}`, color);
  const all = [action, ...listOf(actions ?? [], "an item's actions")].map((action) => textOf(action, "an action"));
  return {
    text: textOf(text, "an item's text"),
    shape,
    color: color ? COLORS[color] : WireColor.UNSPECIFIED,
    actions: all.filter(Boolean),
    highlighted: Boolean(highlighted),
  };
}
