/** Why the rules refuse an action, a setup or a point. */
export class Violation extends Error {
  override readonly name = "Violation";
  /** A stable name in upper snake case, such as `ILLEGAL_ACTION`. */
  readonly reason: string;
  /** The cells or squares at fault. */
  readonly locations: string[];
  /** The input could not be understood, so no position would accept it. */
  readonly malformed: boolean;

  constructor(reason: string, message: string, details: { locations?: readonly string[]; malformed?: boolean } = {}) {
    super(message);
    this.reason = reason;
    this.locations = (details.locations ?? []).map(String);
    this.malformed = details.malformed === true;
  }
}

/** Quotes outside input, cut to a length that fits in a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}
