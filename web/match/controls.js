// What a player can do besides moving.

import { matchAddress, openMatch } from "../address.js";
import { newId } from "../api.js";
import { h } from "../dom.js";
import { capitalize, count } from "../format.js";
import { botChoices } from "../games.js";
import { inbox } from "../inbox.js";
import { nameAt } from "../names.js";
import { isInvited, me, mySeats } from "../session.js";
import { ask, button, copyField, field, row, select } from "../widgets.js";

/** @import { Game, PlayedMove } from "../types.js" */
/** @import { LiveMatch } from "./live.js" */
/** @typedef {{game: Game | undefined, seatNames: string[], moves: PlayedMove[], join: () => Promise<unknown>}} Context */

/**
 * @param {LiveMatch} live
 * @param {Context} context
 */
export function controls(live, context) {
  if (live.match.outcome) return afterTheEnd(live);
  return live.match.status === "MATCH_STATUS_OPEN" ? atOpenTable(live, context) : inPlay(live, context.moves);
}

/** @param {LiveMatch} live */
function afterTheEnd({ match, call }) {
  if (!match.seats.some((holder) => holder.playerId === me.id)) return [];
  const isOffered = inbox.matches?.some((other) => other.rematchOf === match.matchId && isInvited(other));
  const rematch = button("Rematch", async () => openMatch((await call("Rematch", { requestId: newId() })).match), {
    class: isOffered && "primary",
  });
  return [row(rematch, isOffered && h("span", { role: "alert" }, "You are invited to a rematch."))];
}

/**
 * @param {LiveMatch} live
 * @param {Context} context
 */
function atOpenTable(live, { game, seatNames, join }) {
  const { match, command } = live;
  const [seat] = mySeats(match);
  if (seat === undefined) return [row(button("Join", join, { class: "primary" }), isInvited(match) && declineButton(live))];
  const open = match.seats.flatMap((holder, index) =>
    holder.playerId || holder.botLevel ? [] : [[`${index}`, capitalize(seatNames[index])]],
  );
  const addBot = async () => {
    const [place, level] = [select(open, open.at(-1)?.[0]), select(botChoices(game))];
    if (!(await ask("Give a seat to a bot?", ["Seat it"], open.length > 1 && field("Seat", place), field("Strength", level)))) return;
    await command("SeatBot", { seat: Number(place.value), botLevel: Number(level.value) });
  };
  const leave = async () => {
    // After the last seat is given up, a private match can no longer be read.
    for (const own of mySeats(match)) await live.call("LeaveMatch", { requestId: newId(), seat: own });
    location.hash = "";
  };
  const link = new URL(matchAddress(match.matchId, match.invitationCode), location.href).href;
  const addsBots = open.length > 0 && !match.byHost;
  return [
    copyField("Send this link", link),
    row(addsBots && button("Add a bot", addBot), button("Leave", leave), match.allowAbort && abortButton(live)),
  ];
}

/** @param {LiveMatch} live */
function declineButton({ command }) {
  return button("Decline the match", () => command("DeclineInvitation"));
}

/** @param {LiveMatch} live */
function abortButton({ command }) {
  const note = h("p", {}, "It ends for everyone, with no result.");
  return button("Call it off", async () => (await ask("Call this match off?", ["Call it off"], note)) && command("AbortMatch"));
}

/**
 * @param {LiveMatch} live
 * @param {PlayedMove[]} moves
 */
function inPlay(live, moves) {
  const { match, command } = live;
  const seat = live.seat ?? mySeats(match).find((own) => !match.withdrawnSeats.includes(own));
  if (seat === undefined) return [];
  const resignLabel = match.seats.length > 1 ? "Resign" : "End";
  const resign = async () => (await ask(`${resignLabel} this match?`, [resignLabel])) && command("Resign", { seat });
  // A player with several seats takes back the last move of any.
  const lastMover = moves.findLast((move) => match.seats[move.seat].playerId === me.id)?.seat;
  const canAbort = match.allowAbort && match.seats.length > 1 && !moves.length && !match.traits;
  const disabled = Boolean(match.offer);
  const actions = row(
    match.seats[seat].botLevel > 0 && button("Take my seat back", () => command("SeatBot", { seat, botLevel: 0 }), { class: "primary" }),
    match.allowTakebacks &&
      button("Take back", () => command("RequestTakeback", { seat: lastMover }), { disabled: disabled || lastMover === undefined }),
    match.allowDraws && button("Offer a draw", () => command("OfferDraw", { seat }), { disabled }),
    match.unconfirmedSeats.includes(seat) ? declineButton(live) : canAbort ? abortButton(live) : button(resignLabel, resign),
  );
  return [actions, offerBox(live, seat, moves)];
}

/**
 * @param {LiveMatch} live
 * @param {number} seat
 * @param {PlayedMove[]} moves
 */
function offerBox({ match, command }, seat, moves) {
  const { offer } = match;
  if (!offer) return undefined;
  const undone = moves.filter((move) => move.version > offer.toVersion).length;
  const what = offer.kind === "OFFER_KIND_DRAW" ? "a draw" : `a takeback of ${count(undone, "move")}`;
  const awaited = offer.awaitedSeats.find((index) => match.seats[index].playerId === me.id);
  // If others must answer too, their answers change the version, so none is expected.
  const expectedVersion = offer.awaitedSeats.length === 1 ? match.version : undefined;
  const answer = (/** @type {boolean} */ accept) => () => command("AnswerOffer", { accept, seat: awaited ?? seat, expectedVersion });
  const question =
    awaited === undefined
      ? [h("p", {}, `Waiting for an answer about ${what}.`), row(button("Withdraw", answer(false)))]
      : [
          h("p", { role: "alert" }, h("span", { class: "name" }, nameAt(match, offer.seat)), ` asks for ${what}.`),
          row(button("Accept", answer(true), { class: "primary" }), button("Decline", answer(false))),
        ];
  return h("div", { class: "offer", "data-key": "offer" }, ...question);
}
