// Forking a match, and downloading its record.

import { openMatch } from "./address.js";
import { bytesOf, newId } from "./api.js";
import { ask, button, field, h, notify, select } from "./dom.js";
import { botChoices } from "./games.js";
import { me } from "./session.js";

/** @import { Game, Match, MatchCall, SeatRequest } from "./types.js" */

/**
 * @param {Match} shown
 * @param {Game | undefined} game
 * @param {MatchCall} call
 */
export function recordControls(shown, game, call) {
  const fork = async () => {
    const bots = shown.seats.length > 1 ? botChoices(game) : [];
    const opponent = select([["", "Myself, on this screen"], ...bots]);
    if (bots.length && (await ask("Play on from here", ["Fork", "Cancel"], field("Against", opponent))) !== "Fork") return;
    const mover = shown.seatsToMove[0] ?? 0;
    /** @type {SeatRequest[]} */
    const seats = shown.seats.map((_, seat) => (seat === mover || !opponent.value ? { playerId: me.id } : { botLevel: Number(opponent.value) }));
    const { match } = await call("ForkMatch", { requestId: newId(), version: shown.version, seats, visibility: "VISIBILITY_PRIVATE" });
    openMatch(match);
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
