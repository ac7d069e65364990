// Judges steps, and answers questions about a point.

import type { MessageInitShape } from "@bufbuild/protobuf";

import type { PositionSchema } from "../gen/teban/game/v1/game_pb.js";
import type { Section } from "./board.js";
import { toJsonObject } from "./disclosure.js";
import type { AnyGame, View } from "./game.js";
import type { Progress, Step } from "./progress.js";
import { canonicalJson } from "./state.js";
import { outcomeOf, scoresOf } from "./turns.js";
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
    scores: checkedScores(game, scoresOf(game, outcome)),
    chance: [],
  };
  if (pending) return { ...standing, chance: pending.bounds };
  if (outcome) {
    const { reason, winners } = outcome;
    if (typeof reason !== "string" || !Array.isArray(winners) || !winners.every((seat) => isSeat(game, seat))) {
      throw new TypeError(
        `outcome must give a reason, and a list of seats as its winners, and not ${JSON.stringify(outcome)}`,
      );
    }
    return { ...standing, outcome: { reason, winners: [...winners] } };
  }
  if (game.toMove.length === 0)
    throw new Error(
      "nobody is to move, and there is no outcome; assign this.turn when the last seat has acted or withdrawn",
    );
  return { ...standing, seatsToMove: [...game.toMove].sort((a, b) => a - b) };
}

export function legalActions({ game, pending }: Progress, seat: number, ignoreTurn = false): readonly string[] {
  requireSeat(game, seat);
  const mayAct = !pending && (ignoreTurn ? !game.withdrawn.includes(seat) : game.toMove.includes(seat));
  if (!mayAct || outcomeOf(game)) return [];
  const actions = game.legal(seat);
  if (Array.isArray(actions) && actions.every((action) => typeof action === "string" && action)) return actions;
  throw new TypeError("legal must return an array of strings, none of them empty");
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
  const text = game.canonical?.(seat, trimmed) ?? trimmed;
  if (legal.includes(text)) return text;
  const lowerCase = text.toLowerCase();
  const alike = new Set(legal.filter((action) => action.toLowerCase() === lowerCase));
  if (alike.size === 1) return [...alike][0];

  const refusal = game.refusal?.(seat, text);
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
  const returned = hasStarted ? game.view(viewer) : {};
  if (typeof returned !== "object" || returned === null)
    throw new TypeError("view must return a list of sections, or a View");
  const view: View = Array.isArray(returned) ? { sections: returned as Section[] } : (returned as View);
  const { secrets } = setup.variant;
  if (secrets && !standing.outcome) standing.scores = checkedScores(game, view.scores ?? []);
  const position = {
    text: view.text ?? (secrets ? "" : standing.position),
    diagram: view.diagram ?? "",
    detail: view.detail && toJsonObject(view.detail, "a view's detail"),
    board: view.sections && { sections: [...view.sections] },
  } satisfies MessageInitShape<typeof PositionSchema>;
  return { position, standing };
}

export function requireSeat(game: AnyGame, seat: number): void {
  if (isSeat(game, seat)) return;
  throw new Violation("INVALID_SEAT", `there is no seat ${seat}; the seats are 0 to ${game.seats.length - 1}`, {
    malformed: true,
  });
}

function isSeat(game: AnyGame, seat: number): boolean {
  return Number.isInteger(seat) && seat >= 0 && seat < game.seats.length;
}

function positionOf(game: AnyGame): string {
  const position = game.position ? game.position() : canonicalJson(game);
  if (typeof position !== "string") throw new TypeError("position must return a string");
  return position;
}

function checkedScores(game: AnyGame, scores: readonly number[]): number[] {
  // Adding 0 turns -0, which a negated penalty gives, into 0.
  if ([0, game.seats.length].includes(scores.length) && scores.every(Number.isFinite))
    return scores.map((score) => score + 0);
  throw new TypeError(`scores must be one finite number for each of the ${game.seats.length} seats`);
}
