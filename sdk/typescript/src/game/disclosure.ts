import { type JsonObject, create, fromJson, toBinary } from "@bufbuild/protobuf";
import { StructSchema } from "@bufbuild/protobuf/wkt";

import { NoteSchema } from "../gen/teban/game/v1/game_pb.js";

// The contract's limits for one step. What is played for withdrawn seats is cut to fit them.
const MAX_TEXT_BYTES = 4 << 10;
const MAX_EFFECTS_BYTES = 8 << 10;
const MAX_NOTES_BYTES = 32 << 10;
/** More than the bytes that join one part to the others. */
const FRAMING_BYTES = 8;

interface Note {
  seats: number[];
  detail: JsonObject;
}

/** One thing that was told, and whether the SDK was playing for a withdrawn seat at the time. */
type Part<T> = { value: T; isAutomatic: boolean };

/** What one step tells. A method that draws makes several steps, and each gets what followed its own draw. */
export class Disclosure {
  readonly #hasSecrets: boolean;
  readonly #isAction: boolean;
  #notes: Part<Note>[] = [];
  #announcements: Part<string>[] = [];
  #drawText = "";
  #effects: JsonObject | undefined;
  /** The actions that the SDK has played for withdrawn seats. */
  #played: JsonObject[] = [];
  /** The action that is being played for a withdrawn seat. */
  #playing: JsonObject | undefined;
  #prefix = "";

  constructor(hasSecrets: boolean, isAction: boolean) {
    this.#hasSecrets = hasSecrets;
    this.#isAction = isAction;
  }

  get publicText(): string {
    // Without secrets, everyone sees an action's own text, and the contract allows no other.
    if (this.#isAction && !this.#hasSecrets) return "";
    const texts = cut(this.#announcements, MAX_TEXT_BYTES, (text) => new TextEncoder().encode(text).length);
    return texts.join("; ") || (this.#hasSecrets ? "" : this.#drawText);
  }

  get notes(): Note[] {
    return cut(this.#notes, MAX_NOTES_BYTES, (note) => toBinary(NoteSchema, create(NoteSchema, note)).length);
  }

  get effects(): JsonObject | undefined {
    if (this.#played.length === 0) return this.#effects;
    const bytesOf = (value: JsonObject) => toBinary(StructSchema, fromJson(StructSchema, value)).length;
    const room = MAX_EFFECTS_BYTES - FRAMING_BYTES - bytesOf({ ...this.#effects, played_for_withdrawn: [] });
    const parts = this.#played.map((value) => ({ value, isAutomatic: true }));
    const played = cut(parts, room, bytesOf);
    return played.length > 0 ? { ...this.#effects, played_for_withdrawn: played } : this.#effects;
  }

  /** Forgets what the steps before a draw have already told. */
  clear(): void {
    this.#notes = [];
    this.#announcements = [];
    this.#effects = undefined;
    this.#played = [];
    this.#prefix = "";
  }

  announce(text: string): void {
    if (text !== "") this.#announcements.push({ value: this.#prefix + text, isAutomatic: this.#playing !== undefined });
  }

  describeDraw(text: string): void {
    this.#drawText = text;
  }

  tell(seats: number[], detail: object): void {
    const value = { seats, detail: toJsonObject(detail, "the detail of tell") };
    this.#notes.push({ value, isAutomatic: this.#playing !== undefined });
  }

  playFor(seat: number, name: string, action: string): void {
    this.#playing = this.#hasSecrets ? { seat } : { seat, action };
    this.#prefix = `played for ${name}: `;
  }

  /** Takes what `apply` or `withdraw` has returned. */
  addEffects(returned: unknown): void {
    const effects =
      returned === undefined || returned === null ? undefined : toJsonObject(returned, "what apply or withdraw returns");
    if (this.#playing) this.#played.push(effects ? { ...this.#playing, effects } : this.#playing);
    else this.#effects = effects;
  }
}

/** Drops the automatic parts, which come last, from the first that does not fit. */
function cut<T>(parts: readonly Part<T>[], room: number, bytesOf: (value: T) => number): T[] {
  const fails = ({ value, isAutomatic }: Part<T>) => (room -= bytesOf(value) + FRAMING_BYTES) < 0 && isAutomatic;
  const end = parts.at(-1)?.isAutomatic ? parts.findIndex(fails) : -1;
  return parts.slice(0, end < 0 ? undefined : end).map(({ value }) => value);
}

/** Takes a snapshot, since the game may go on to change the object. */
export function toJsonObject(value: unknown, what: string): JsonObject {
  if (typeof value !== "object" || value === null || Symbol.iterator in value || value instanceof Promise) {
    throw new TypeError(`${what} must be a plain object, such as { cards }`);
  }
  const replacer = (_: string, item: unknown) =>
    item instanceof Set ? [...item] : item instanceof Map ? Object.fromEntries(item) : item;
  return JSON.parse(JSON.stringify(value, replacer)) as JsonObject;
}
