// The rules that the SDK adds to a game: whose turn is next, and what a withdrawal does.

import { CONTEXT } from "./context.js";
import { type AnyGame, type Outcome, setupOf } from "./game.js";
import { checkedDefaultAction, checkedLegal, checkedOutcome, checkedScores, synchronous } from "./returned.js";

/** The most actions in a row that are played for withdrawn seats. */
const MAX_AUTOMATIC_ACTIONS = 1_000;
export const LEAVER_ADVICE =
  "a withdrawn seat keeps the turn, so give the game a defaultAction that ends it, or a withdraw method";

export function act(game: AnyGame, seat: number, action: string): void {
  applyAndPass(game, seat, action);
  if (game[CONTEXT].withdrawn.length > 0) passLeavers(game);
}

export function withdraw(game: AnyGame, seat: number): void {
  const context = game[CONTEXT];
  if (context.withdrawn.includes(seat) || outcomeOf(game)) return;
  context.withdrawn = Object.freeze([...context.withdrawn, seat]);
  if (isDecidedByWithdrawals(game)) return;
  const effects = synchronous("withdraw", game.withdraw?.(seat));
  context.disclosure?.addEffects(effects);
  passLeavers(game);
}

export function outcomeOf(game: AnyGame): Outcome | undefined {
  const { withdrawn } = game[CONTEXT];
  if (withdrawn.length === 0) return checkedOutcome(game);
  if (isDecidedByWithdrawals(game)) return { winners: remainingSeats(game), reason: "WITHDRAWAL" };
  const outcome = checkedOutcome(game);
  if (!outcome) return undefined;
  const winners = outcome.winners.filter((seat) => !withdrawn.includes(seat));
  if (winners.length > 0 || outcome.winners.length === 0) return { ...outcome, winners };
  // Only leavers won, so the win goes to the best of the rest. Without scores, they all have 0.
  const [scores, remaining] = [scoresOf(game, outcome), remainingSeats(game)];
  const best = Math.max(...remaining.map((seat) => scores[seat]));
  return { ...outcome, winners: remaining.filter((seat) => scores[seat] === best) };
}

/** It is empty if the game has no scores yet. */
export function scoresOf(game: AnyGame, outcome: Outcome | undefined): readonly number[] {
  const scores = outcome?.scores ?? checkedScores(game, synchronous("scores", game.scores?.()), "scores");
  return scores ?? (outcome ? setupOf(game).variant.seats.map((_, seat) => Number(outcome.winners.includes(seat))) : []);
}

function applyAndPass(game: AnyGame, seat: number, action: string): void {
  const context = game[CONTEXT];
  context.isTurnAssigned = false;
  const effects = synchronous("apply", game.apply(seat, action));
  context.disclosure?.addEffects(effects);
  if (context.isTurnAssigned) return;
  const { turn } = context;
  context.turn =
    typeof turn === "number" ? (seat + 1) % setupOf(game).variant.seats.length : turn.filter((other) => other !== seat);
}

/** Makes sure that no withdrawn seat is to move. */
function passLeavers(game: AnyGame): void {
  const context = game[CONTEXT];
  const { seats } = setupOf(game).variant;
  const isLeaver = (seat: number) => context.withdrawn.includes(seat);

  for (let played = 0; !game.withdraw; played++) {
    const seat = game.toMove.find(isLeaver);
    if (seat === undefined || outcomeOf(game)) return;
    if (played === MAX_AUTOMATIC_ACTIONS) throw new Error(`${played} actions were played in a row; ${LEAVER_ADVICE}`);
    const action = checkedDefaultAction(game, seat) ?? checkedLegal(game, seat).at(0);
    if (action === undefined) break;
    context.disclosure?.playFor(seat, seats[seat], action);
    context.isPlayingForLeaver = true;
    applyAndPass(game, seat, action);
    context.isPlayingForLeaver = false;
  }
  const { turn } = context;
  const remaining = remainingSeats(game);
  if (typeof turn === "number") context.turn = remaining.find((seat) => seat >= turn) ?? remaining[0] ?? turn;
  else context.turn = turn.filter((seat) => !isLeaver(seat));
}

function isDecidedByWithdrawals(game: AnyGame): boolean {
  return setupOf(game).variant.seats.length - game[CONTEXT].withdrawn.length <= 1;
}

function remainingSeats(game: AnyGame): number[] {
  return [...setupOf(game).variant.seats.keys()].filter((seat) => !game[CONTEXT].withdrawn.includes(seat));
}
