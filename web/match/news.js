// Says what has just happened in a match, besides the moves.

import { capitalize, count } from "../format.js";
import { nameAt } from "../names.js";
import { isAlone, mySeats } from "../session.js";

/** @import { Match, MatchEvent } from "../types.js" */

/**
 * The latest news, which stays until every seat has moved again.
 * @param {Match} match
 * @param {MatchEvent[]} events
 */
export function news(match, events) {
  const who = (/** @type {number} */ seat) => (mySeats(match).includes(seat) && !isAlone(match) ? "you" : nameAt(match, seat));
  /** @type {MatchEvent["offerMade"]} */
  let offer;
  let [text, age] = ["", 0];
  for (const event of events.slice(0, match.version)) {
    const { offerMade, offerAnswered, actionAccepted, takenBack, seatWithdrew, timeAdded, botChanged } = event;
    const what = offer?.kind === "OFFER_KIND_DRAW" ? "draw" : "takeback";
    const isLapsing = seatWithdrew || (actionAccepted && (what === "takeback" || offer?.awaitedSeats.includes(actionAccepted.seat)));
    let said;
    if (offerMade) [offer, said] = [offerMade, ""];
    else if (offerAnswered?.accepted && offer) offer = { ...offer, awaitedSeats: offerAnswered.awaitedSeats };
    else if (offerAnswered)
      [offer, said] = [
        undefined,
        `${who(offerAnswered.seat)} ${offerAnswered.seat === offer?.seat ? "withdrew" : "declined"} the ${what} offer.`,
      ];
    else if (takenBack) [offer, said] = [undefined, "the takeback is done."];
    else if (offer && isLapsing) [offer, said] = [undefined, `the ${what} offer lapsed.`];
    if (seatWithdrew && match.seats.length > 2)
      said = `${who(seatWithdrew.seat)} ${seatWithdrew.reason === "TIME_UP" ? "ran out of time" : "resigned"}.`;
    if (actionAccepted?.timedOut) said = `${who(actionAccepted.seat)} ran out of time, so the default move was made.`;
    if (timeAdded) said = `a host gave ${who(timeAdded.seat)} more time.`;
    if (event.outageCredited) said = "the server was down, and that time was not charged.";
    if (botChanged?.seats[botChanged.seat].playerId)
      said = botChanged.seats[botChanged.seat].botLevel ? "a bot has taken over a seat." : "";
    if (match.game === "blokus" && actionAccepted?.effects?.blocked) said = blocked(match, actionAccepted.effects.blocked);
    age = said === undefined ? age + Number(Boolean(actionAccepted)) : 0;
    text = said ?? text;
  }
  if (match.outcome) return match.game === "blokus" ? capitalize(bonuses(match)) : "";
  return age > match.seats.length ? "" : capitalize(text);
}

/**
 * @param {Match} match
 * @returns {{colour: number, name: string, bonus: number}[]}
 */
function coloursOf(match) {
  return match.position?.detail.colours ?? [];
}

/**
 * @param {Match} match
 * @param {number[]} numbers
 */
function blocked(match, numbers) {
  const names = coloursOf(match).flatMap(({ colour, name }) => (numbers.includes(colour) ? [name] : []));
  return `${names.join(" and ")} ${names.length > 1 ? "have" : "has"} no move left.`;
}

/** @param {Match} match */
function bonuses(match) {
  const earned = coloursOf(match).filter(({ bonus }) => bonus);
  return earned
    .map(({ name, bonus }) => `${name} placed every piece, for ${count(bonus, "more point")}.`)
    .map(capitalize)
    .join(" ");
}
