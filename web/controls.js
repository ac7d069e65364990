// What a player can do besides moving.

import { matchAddress, openMatch } from "./address.js";
import { ask, button, field, h } from "./dom.js";
import { me, nameAt } from "./session.js";

/** @import { Call, Match, Move } from "./types.js" */

/**
 * @param {Match} match
 * @param {number | undefined} seat This player's.
 * @param {{moves: Move[], isRematchOffered: boolean}} news
 * @param {{command: Call, ask: Call, join: () => Promise<unknown>}} calls
 */
export function controls(match, seat, { moves, isRematchOffered }, calls) {
  const { command, join } = calls;
  const row = (/** @type {(HTMLElement | false)[]} */ ...buttons) => h("div", { class: "row" }, ...buttons);
  if (match.outcome) {
    const hasPlayed = match.seats.some((it) => it.playerId === me.id);
    const rematch = button("Rematch", async () => openMatch((await calls.ask("Rematch")).match));
    const offered = h("p", { role: "alert" }, "You are invited to a rematch.");
    return isRematchOffered ? h("div", { class: "offer" }, offered, row(rematch)) : row(hasPlayed && rematch);
  }
  if (match.status === "MATCH_STATUS_OPEN") {
    if (seat === undefined) return row(button("Join", join, { class: "primary" }));
    return h("div", {}, invitation(match), row(button("Call it off", () => command("AbortMatch"))));
  }
  if (seat === undefined) return row();

  const giveUp = match.seats.length > 1 ? "Resign" : "End";
  const resign = async () => {
    if ((await ask(`${giveUp} this match?`, ["Play on", giveUp])) === giveUp) await command("Resign", { seat });
  };
  // A player with several seats takes back the last move of any.
  const lastMover = moves.findLast((it) => match.seats[it.seat].playerId === me.id)?.seat ?? seat;
  const { offer } = match;
  const standing = row(
    !offer && button("Take back", () => command("RequestTakeback", { seat: lastMover })),
    !offer && match.allowDraws && button("Offer a draw", () => command("OfferDraw", { seat })),
    button(giveUp, resign),
  );
  if (!offer) return standing;
  const undone = moves.filter((it) => it.version > offer.toVersion).length;
  const what = offer.kind === "OFFER_KIND_DRAW" ? "a draw" : `a takeback of ${undone === 1 ? "one move" : `${undone} moves`}`;
  const asked = offer.awaitedSeats.find((it) => match.seats[it].playerId === me.id);
  // While others are asked too, their answers move the version on.
  const expectedVersion = offer.awaitedSeats.length === 1 ? match.version : undefined;
  const answer = (/** @type {boolean} */ accept) => () => command("AnswerOffer", { accept, seat: asked ?? seat, expectedVersion });
  const question =
    asked === undefined
      ? [h("p", {}, `Waiting for an answer about ${what}.`), row(button("Call it off", answer(false)))]
      : [
          h("p", { role: "alert" }, `${nameAt(match, offer.seat)} asks for ${what}.`),
          row(button("Accept", answer(true), { class: "primary" }), button("Decline", answer(false))),
        ];
  return h("div", {}, h("div", { class: "offer" }, ...question), standing);
}

/** @param {Match} match */
function invitation({ matchId, invitationCode }) {
  const value = new URL(matchAddress(matchId, invitationCode), location.href).href;
  const input = h("input", { value, readonly: true, "data-key": "link" });
  input.addEventListener("focus", () => input.select());
  return field("Send this link", input);
}
