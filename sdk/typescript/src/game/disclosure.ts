import type { JsonObject } from "@bufbuild/protobuf";

/** How many actions that were played for withdrawn seats fit in a step's effects. */
const MAX_AUTOMATIC = 50;

/** What one step tells. A method that draws makes several steps, and each gets what followed its own draw. */
export class Disclosure {
  notes: { seats: number[]; detail: JsonObject }[] = [];
  readonly #hasSecrets: boolean;
  #announcements: string[] = [];
  #drawText = "";
  #effects: JsonObject | undefined;
  /** The actions that the SDK has played for withdrawn seats. */
  #automatic: JsonObject[] = [];
  /** The withdrawn seat for which an action is being played. */
  #leaver: { seat: number; name: string } | undefined;

  constructor(hasSecrets: boolean) {
    this.#hasSecrets = hasSecrets;
  }

  get publicText(): string {
    return this.#announcements.join("; ") || (this.#hasSecrets ? "" : this.#drawText);
  }

  get effects(): JsonObject | undefined {
    return this.#automatic.length > 0 ? { ...this.#effects, played_for_withdrawn: this.#automatic } : this.#effects;
  }

  /** Forgets what the steps before a draw have already told. */
  clear(): void {
    this.notes = [];
    this.#announcements = [];
    this.#effects = undefined;
    this.#automatic = [];
  }

  announce(text: string): void {
    if (!this.#leaver) this.#announcements.push(String(text));
    else if (this.#announcements.length < MAX_AUTOMATIC) this.#announcements.push(`${this.#leaver.name}: ${text}`);
  }

  describeDraw(text: string): void {
    this.#drawText = text;
  }

  tell(seats: readonly number[], detail: object): void {
    this.notes.push({ seats: [...seats], detail: toJsonObject(detail, "the detail of tell") });
  }

  playFor(seat: number, name: string, action: string): void {
    this.#leaver = { seat, name };
    if (!this.#hasSecrets) this.#addAutomatic({ seat, action });
  }

  addEffects(returned: unknown): void {
    if (returned === undefined || returned === null) return;
    const effects = toJsonObject(returned, "what apply returns");
    if (this.#leaver) this.#addAutomatic({ seat: this.#leaver.seat, effects });
    else this.#effects = effects;
  }

  #addAutomatic(entry: JsonObject): void {
    if (this.#automatic.length < MAX_AUTOMATIC) this.#automatic.push(entry);
  }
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
