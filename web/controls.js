// What a player can do besides moving.

import { matchAddress, openMatch } from "./address.js";
import { bytesOf, newId } from "./api.js";
import { ask, button, field, h, notify } from "./dom.js";
import { me, nameAt } from "./session.js";

/** @import { Game, Match } from "./types.js" */
/** @typedef {(method: string, request?: object) => Promise<any>} Call */

/**
 * @param {Match} match
 * @param {number | undefined} seat This player's.
 * @param {{command: Call, ask: Call, join: () => Promise<unknown>}} calls
 */
export function controls(match, seat, calls) {
  const { command, join } = calls;
  const row = (/** @type {(HTMLElement | false)[]} */ ...buttons) => h("div", { class: "row" }, ...buttons);
  if (match.outcome) {
    const hasPlayed = match.seats.some((it) => it.playerId === me.id);
    return row(hasPlayed && button("Rematch", async () => openMatch((await calls.ask("Rematch")).match)));
  }
  if (match.status === "MATCH_STATUS_OPEN") {
    if (seat === undefined) return row(button("Join", join, { class: "primary" }));
    return h("div", {}, invitation(match), row(button("Call it off", () => command("AbortMatch"))));
  }
  if (seat === undefined) return row();

  const resign = async () => {
    if ((await ask("Resign this match?", ["Play on", "Resign"])) === "Resign") await command("Resign", { seat });
  };
  const { offer } = match;
  const standing = row(
    !offer && button("Take back", () => command("RequestTakeback", { seat })),
    !offer && match.allowDraws && button("Offer a draw", () => command("OfferDraw", { seat })),
    button(match.seats.length > 1 ? "Resign" : "End", resign),
  );
  if (!offer) return standing;
  const what = offer.kind === "OFFER_KIND_DRAW" ? "a draw" : "a takeback";
  const asked = offer.awaitedSeats.find((it) => match.seats[it].playerId === me.id);
  const answer = (/** @type {boolean} */ accept) => () => command("AnswerOffer", { accept, seat: asked ?? seat });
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

/**
 * @param {Match} shown
 * @param {Game | undefined} game
 * @param {Call} call
 */
export function recordControls(shown, game, call) {
  const fork = async () => {
    const request = { requestId: newId(), version: shown.version, visibility: "VISIBILITY_PRIVATE" };
    openMatch((await call("ForkMatch", request)).match);
  };
  const download = async () => {
    const formats = game?.recordFormats ?? [];
    const format = formats.length > 1 ? await ask("In which format?", formats) : formats[0];
    if (!format) return;
    const { content, warnings } = await call("ExportMatch", { format });
    const href = URL.createObjectURL(new Blob([bytesOf(content)]));
    h("a", { href, download: `${shown.game}-${shown.matchId.slice(0, 8)}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (warnings.length) notify(warnings.join(" "));
  };
  const hasRecords = Boolean(game?.recordFormats.length);
  return h("div", { class: "row" }, button("Fork from here", fork), hasRecords && button("Download", download));
}
