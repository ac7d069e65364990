// Says how a match stands.

import { capitalize, words } from "../format.js";
import { moverName } from "../games.js";
import { nameOf } from "../names.js";
import { isAlone, me, moverOf, mySeats } from "../session.js";

/** @import { Match, MatchEvent } from "../types.js" */

const CAUSES = new Map([
  ["RESIGN", "resignation"],
  ["TIME_UP", "time ran out"],
  ["DRAW", "a draw was agreed"],
  ["ADJUDICATION", "a host decided"],
  ["ALL_BLOCKED", "most points"],
  ["TOO_LONG", "it reached the limit of its length"],
  ["UNFINISHED", "the record ends here"],
]);

/**
 * The result for this player, if they played against someone and there is one.
 * @param {Match} match
 */
export function resultOf(match) {
  const [mine, { reason = "", winners = [] } = {}] = [mySeats(match), match.outcome];
  if (!reason || !mine.length || isAlone(match) || ["ABORTED", "EXPIRED"].includes(reason)) return undefined;
  if (!winners.length || winners.length === match.seats.length) return "drawn";
  return winners.some((seat) => mine.includes(seat)) ? "won" : "lost";
}

/**
 * @param {Match} match
 * @param {string[]} seatNames
 * @param {MatchEvent[]} events
 */
export function headline(match, seatNames, events) {
  if (match.outcome) return capitalize(ending(match, match.outcome, seatNames, events));
  if (match.status === "MATCH_STATUS_OPEN") return "Waiting for players.";
  if (match.status === "MATCH_STATUS_PAUSED") return "A host has paused the match.";
  const [mine, own] = [mySeats(match), moverOf(match)];
  if (own !== undefined) return match.seats.length > 1 ? `Your move, as ${moverName(match, seatNames[own])}.` : "Your move.";
  if (mine.length && mine.every((seat) => match.withdrawnSeats.includes(seat))) {
    return `You ${hasFlagged(mine, events) ? "ran out of time" : "resigned"}. The others play on.`;
  }
  /** @type {{seat: number, blocked: boolean}[]} */
  const colours = match.game === "blokus" ? (match.position?.detail.colours ?? []) : [];
  const myColours = colours.filter(({ seat }) => mine.includes(seat));
  if (myColours.length && myColours.every(({ blocked }) => blocked)) return "You have no move left.";
  return capitalize(`${match.seatsToMove.map((seat) => moverName(match, seatNames[seat])).join(", ")} to move.`);
}

/**
 * @param {number[]} seats
 * @param {MatchEvent[]} events
 */
function hasFlagged(seats, events) {
  return events.some(({ seatWithdrew }) => seatWithdrew?.reason === "TIME_UP" && seats.includes(seatWithdrew.seat));
}

/**
 * @param {Match} match
 * @param {{reason: string, winners: number[]}} outcome
 * @param {string[]} seatNames
 * @param {MatchEvent[]} events
 */
function ending(match, { reason, winners }, seatNames, events) {
  if (reason === "EXPIRED") return "this invitation has expired.";
  if (reason === "ABORTED") {
    const actor = events.at(-1)?.actor;
    return actor ? `${actor === me.id ? "you" : nameOf(actor)} called the match off.` : "the match was called off.";
  }
  if (match.seats.length === 1) return "the match is over.";
  const [cause, result] = [CAUSES.get(reason) ?? words(reason), resultOf(match)];
  if (result === "won")
    return `${winners.length > 1 ? "you share the win" : "you won"}: ${reason === "TIME_UP" ? "their time ran out" : cause}.`;
  if (result === "lost" && hasFlagged(mySeats(match), events)) return "you lost: your time ran out.";
  if (!winners.length) return `no winner: ${cause}.`;
  if (winners.length === match.seats.length) return "a tie: the scores are equal.";
  const victory = `${winners.map((seat) => seatNames[seat]).join(" and ")} won: ${cause}.`;
  return result === "lost" ? `you lost. ${capitalize(victory)}` : victory;
}
