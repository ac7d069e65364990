// Keeps a bug in a game from failing other matches, and from writing a secret to the log.

import { Violation } from "../game/violation.js";

/** Gets each exception of a game's own code. */
export type OnFailure = (game: string, error: unknown, hasSecrets: boolean) => void;

/** An exception's text goes to the caller, which is the gateway or `teban rules check`. */
export function toViolation(error: unknown, report: (error: unknown) => void) {
  if (error instanceof Violation) {
    const { reason, message, locations, malformed } = error;
    return { reason, message, locations, malformed };
  }
  report(error);
  const text = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
  return {
    reason: "RULES_FAILED",
    message: `the game failed while judging this: ${text.slice(0, 500)}`,
    locations: [],
    malformed: false,
  };
}

export const logFailure: OnFailure = (game, error, hasSecrets) => {
  if (!hasSecrets) return console.error(`${game} failed:`, error);
  const { stack = "", message = "" } = error instanceof Error ? error : {};
  const start = stack.indexOf(message);
  const frames =
    start < 0
      ? []
      : stack
          .slice(start + message.length)
          .split("\n")
          .filter((line) => line.startsWith("    at "));
  console.error(
    [`${game} failed. The error's text may hold secrets, so it is left out; "teban rules check" shows it.`, ...frames].join(
      "\n",
    ),
  );
};
