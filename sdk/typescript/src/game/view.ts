// Reads what a game's `view` returns. It takes any form whose meaning is plain.

import { create, toBinary } from "@bufbuild/protobuf";

import { PositionSchema } from "../gen/teban/game/v1/game_pb.js";
import { type Section, label, row } from "./board.js";
import { toJsonObject } from "./disclosure.js";
import type { AnyGame, View } from "./game.js";
import { isItem, isSection, textOf, wrongInView } from "./parts.js";
import { checkedScores, synchronous } from "./returned.js";

const VIEW_FIELDS = ["sections", "text", "diagram", "detail", "scores"];

/** `defaultText` is the position's text if the view has none. */
export function readView(game: AnyGame, returned: unknown, defaultText: string) {
  const { sections, text, diagram, detail, scores } = toView(synchronous("view", returned));
  const position = {
    text: textOf(text ?? defaultText, "the text"),
    diagram: textOf(diagram, "the diagram"),
    detail: detail === undefined || detail === null ? undefined : toJsonObject(detail, "a view's detail"),
    board: sections ? { sections: toSections(sections) } : undefined,
  };
  try {
    // A section or an item that was written by hand must fail here, where the author hears of it.
    toBinary(PositionSchema, create(PositionSchema, position));
  } catch (cause) {
    throw new TypeError(`in view, a section or an item has a field of the wrong type: ${String(cause)}`, { cause });
  }
  return { position, scores: checkedScores(game, scores, "the scores of view") ?? [] };
}

function toView(returned: unknown): View {
  if (typeof returned === "string") return { diagram: returned };
  if (Array.isArray(returned) || isSection(returned) || isItem(returned)) return { sections: [returned].flat() };
  const isPlain = typeof returned === "object" && returned !== null && !(Symbol.iterator in returned);
  if (isPlain && Object.keys(returned).every((key) => VIEW_FIELDS.includes(key))) return returned;
  throw wrongInView("the result", `sections, a diagram as a string, or { ${VIEW_FIELDS.join(", ")} }`, returned);
}

function toSections(parts: unknown): Section[] {
  const list = [parts].flat();
  return list.flatMap((part, index): Section[] => {
    if (isSection(part)) return [part];
    // `isOver && label("...")` leaves a false behind.
    if (part === false || part === null || part === undefined || part === "") return [];
    if (typeof part === "string" || typeof part === "number") return [label(part)];
    if (Array.isArray(part)) return part.flat().some(isSection) || part.length === 0 ? toSections(part) : [row(part)];
    if (!isItem(part)) throw wrongInView("a section", "made by grid, row or label", part);
    // Items that follow one another share a row.
    if (isItem(list[index - 1])) return [];
    const end = list.findIndex((other, at) => at > index && !isItem(other));
    return [row(list.slice(index, end < 0 ? undefined : end).filter(isItem))];
  });
}
