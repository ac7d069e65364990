// What a player can do besides moving.

import { matchAddress, openMatch } from "./address.js";
import { newId } from "./api.js";
import { ask, button, field, h, select } from "./dom.js";
import { botChoices } from "./games.js";
import { me, nameAt } from "./session.js";

/** @import { Game, Match, MatchCall, MatchCommand, Move } from "./types.js" */

/**
 * @param {Match} match
 * @param {number | undefined} seat This player's seat.
 * @param {{game: Game | undefined, moves: Move[], isRematchOffered: boolean}} state
 * @param {{command: MatchCommand, call: MatchCall, join: () => Promise<unknown>}} calls
 */
export function controls(match, seat, { game, moves, isRematchOffered }, calls) {
  const { command, join } = calls;
  const row = (/** @type {(HTMLElement | false)[]} */ ...buttons) => h("div", { class: "row" }, ...buttons);
  const decline = button("Decline the match", () => command("DeclineInvitation"));
  if (match.outcome) {
    const hasPlayed = match.seats.some((holder) => holder.playerId === me.id);
    const rematch = button("Rematch", async () => openMatch((await calls.call("Rematch", { requestId: newId() })).match));
    const offered = h("p", { role: "alert" }, "You are invited to a rematch.");
    return isRematchOffered ? h("div", { class: "offer" }, offered, row(rematch)) : row(hasPlayed && rematch);
  }
  if (match.status === "MATCH_STATUS_OPEN") {
    const isInvited = match.seats.some((holder) => holder.invited && holder.playerId === me.id);
    if (seat === undefined) return row(button("Join", join, { class: "primary" }), isInvited && decline);
    const open = match.seats.findLastIndex((holder) => !holder.playerId && !holder.botLevel);
    const addBot = async () => {
      const level = select(botChoices(game));
      const answer = await ask("Give a seat to a bot?", ["Cancel", "Seat it"], field("Strength", level));
      if (answer === "Seat it") await command("SeatBot", { seat: open, botLevel: Number(level.value) });
    };
    const abort = match.allowAbort && button("Call it off", () => command("AbortMatch"));
    return h("div", {}, invitation(match), row(open >= 0 && !match.byHost && button("Add a bot", addBot), abort));
  }
  if (seat === undefined) return row();

  const resignLabel = match.seats.length > 1 ? "Resign" : "End";
  const resign = async () => {
    if ((await ask(`${resignLabel} this match?`, ["Play on", resignLabel])) === resignLabel) await command("Resign", { seat });
  };
  // A player with several seats takes back the last move of any.
  const lastMover = moves.findLast((move) => match.seats[move.seat].playerId === me.id)?.seat ?? seat;
  const { offer } = match;
  const actions = row(
    match.unconfirmedSeats.includes(seat) && decline,
    !offer && match.allowTakebacks && button("Take back", () => command("RequestTakeback", { seat: lastMover })),
    !offer && match.allowDraws && button("Offer a draw", () => command("OfferDraw", { seat })),
    button(resignLabel, resign),
  );
  if (!offer) return actions;
  const undone = moves.filter((move) => move.version > offer.toVersion).length;
  const what = offer.kind === "OFFER_KIND_DRAW" ? "a draw" : `a takeback of ${undone === 1 ? "one move" : `${undone} moves`}`;
  const awaited = offer.awaitedSeats.find((index) => match.seats[index].playerId === me.id);
  // If others must answer too, their answers change the version, so none is expected.
  const expectedVersion = offer.awaitedSeats.length === 1 ? match.version : undefined;
  const answer = (/** @type {boolean} */ accept) => () => command("AnswerOffer", { accept, seat: awaited ?? seat, expectedVersion });
  const question =
    awaited === undefined
      ? [h("p", {}, `Waiting for an answer about ${what}.`), row(button("Call it off", answer(false)))]
      : [
          h("p", { role: "alert" }, `${nameAt(match, offer.seat)} asks for ${what}.`),
          row(button("Accept", answer(true), { class: "primary" }), button("Decline", answer(false))),
        ];
  return h("div", {}, h("div", { class: "offer" }, ...question), actions);
}

/** @param {Match} match */
function invitation({ matchId, invitationCode }) {
  const value = new URL(matchAddress(matchId, invitationCode), location.href).href;
  const input = h("input", { value, readonly: true, "data-key": "link" });
  input.addEventListener("focus", () => input.select());
  return field("Send this link", input);
}
