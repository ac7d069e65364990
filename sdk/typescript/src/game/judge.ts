// Judges steps, and answers questions about a point.

import type { AnyGame } from "./game.js";
import type { Progress, Step } from "./progress.js";
import { checkedLegal, isSeat, synchronous } from "./returned.js";
import { canonicalJson } from "./state.js";
import { outcomeOf, scoresOf } from "./turns.js";
import { readView } from "./view.js";
import { Violation, quote } from "./violation.js";

/** How many legal actions a refusal names. */
const MAX_SUGGESTIONS = 8;

export interface Standing {
  position: string;
  seatsToMove: number[];
  scores: number[];
  outcome?: { reason: string; winners: number[] };
  chance: number[];
}

export function standingOf({ game, pending, hasStarted }: Progress): Standing {
  if (!hasStarted) return { position: "", seatsToMove: [], scores: [], chance: pending?.bounds ?? [] };
  const outcome = pending ? undefined : outcomeOf(game);
  const standing = {
    position: positionOf(game),
    seatsToMove: [],
    scores: [...scoresOf(game, outcome)],
    chance: [],
  };
  if (pending) return { ...standing, chance: pending.bounds };
  if (outcome) return { ...standing, outcome: { reason: outcome.reason, winners: [...outcome.winners] } };
  if (game.toMove.length === 0)
    throw new Error(
      "nobody is to move, and there is no outcome; assign this.turn when the last seat has acted or withdrawn",
    );
  return { ...standing, seatsToMove: [...game.toMove].sort((a, b) => a - b) };
}

export function legalActions({ game, pending }: Progress, seat: number, ignoreTurn = false): readonly string[] {
  requireSeat(game, seat);
  const mayAct = !pending && (ignoreTurn ? !game.withdrawn.includes(seat) : game.toMove.includes(seat));
  return mayAct && !outcomeOf(game) ? checkedLegal(game, seat) : [];
}

/** Returns the step in canonical form, or throws the violation. */
export function judge(progress: Progress, step: Step, ignoreTurn = false): Step {
  const { game, pending } = progress;
  if (step.kind === "chance" || step.kind === "start") return step;
  requireSeat(game, step.seat);
  if (pending) throw new Violation("NOT_YOUR_TURN", "a draw comes first");
  if (outcomeOf(game)) throw new Violation("GAME_OVER", "the game is over");
  const name = game.seats[step.seat];
  if (game.withdrawn.includes(step.seat)) throw new Violation("ALREADY_WITHDRAWN", `${name} has withdrawn`);
  if (step.kind === "withdrawal") return step;
  if (!ignoreTurn && !game.toMove.includes(step.seat)) {
    throw new Violation(
      "NOT_YOUR_TURN",
      `it is the turn of ${game.toMove.map((seat) => game.seats[seat]).join(" and ")}, and not of ${name}`,
    );
  }
  return { ...step, text: canonicalText(game, step.seat, step.text, legalActions(progress, step.seat, ignoreTurn)) };
}

function canonicalText(game: AnyGame, seat: number, typed: string, legal: readonly string[]): string {
  if (legal.includes(typed)) return typed;
  const trimmed = typed.trim();
  if (!trimmed) throw new Violation("MALFORMED_ACTION", "an action of this game needs a text", { malformed: true });
  const text = synchronous("canonical", game.canonical?.(seat, trimmed)) ?? trimmed;
  if (legal.includes(text)) return text;
  const lowerCase = text.toLowerCase();
  const alike = new Set(legal.filter((action) => action.toLowerCase() === lowerCase));
  if (alike.size === 1) return [...alike][0];

  const refusal = synchronous("refusal", game.refusal?.(seat, text));
  if (refusal) throw new Violation(String(refusal.reason), String(refusal.message).slice(0, 4_000), refusal);
  const some = legal.slice(0, MAX_SUGGESTIONS).map(quote).join(", ") + (legal.length > MAX_SUGGESTIONS ? ", …" : "");
  throw new Violation(
    "ILLEGAL_ACTION",
    `${quote(text)} is not legal; ${some ? `the legal actions are ${some}` : "no action is"}`,
  );
}

/** What a viewer sees. In a variant with secrets, nothing is filled in from the state. */
export function viewOf(progress: Progress, viewer: number | undefined) {
  const { game, hasStarted, setup } = progress;
  if (viewer !== undefined) requireSeat(game, viewer);
  const standing = standingOf(progress);
  const { secrets } = setup.variant;
  const { position, scores } = readView(game, hasStarted ? game.view(viewer) : {}, secrets ? "" : standing.position);
  if (secrets && !standing.outcome) standing.scores = scores;
  return { position, standing };
}

export function requireSeat(game: AnyGame, seat: number): void {
  if (isSeat(game, seat)) return;
  throw new Violation("INVALID_SEAT", `there is no seat ${seat}; the seats are 0 to ${game.seats.length - 1}`, {
    malformed: true,
  });
}

function positionOf(game: AnyGame): string {
  const position = game.position ? synchronous("position", game.position()) : canonicalJson(game);
  if (typeof position !== "string") throw new TypeError("position must return a string");
  return position;
}
