// A match as a record: its headers, a link, a file, and a fork.

import { openMatch } from "../address.js";
import { bytesOf, call, newId } from "../api.js";
import { h, notify } from "../dom.js";
import { capitalize } from "../format.js";
import { botChoices } from "../games.js";
import { me } from "../session.js";
import { ask, button, card, copy, field, row, select } from "../widgets.js";

/** @import { Game, RecordTree, SeatRequest } from "../types.js" */
/** @import { View } from "./cursor.js" */
/** @import { LiveMatch } from "./live.js" */

/** @param {RecordTree} record */
export function headersCard({ headers, truncated }) {
  const facts = headers.flatMap(({ name, value }) => [h("dt", {}, capitalize(name)), h("dd", {}, value)]);
  const omission = truncated && h("p", { class: "faint" }, "Some variations or comments cannot be shown. The download has them all.");
  return (facts.length > 0 || truncated) && card("Record", h("dl", {}, ...facts), omission);
}

/**
 * @param {LiveMatch} live
 * @param {View} view
 * @param {Game | undefined} game
 * @param {string[]} seatNames
 */
export function recordControls(live, view, game, seatNames) {
  const { canStudy, traits, outcome } = live.match;
  const isRevealed = !traits?.secrets || (traits.revealAtEnd && Boolean(outcome));
  const formats = isRevealed ? (game?.recordFormats ?? []) : [];
  const isOver = !view.match.seatsToMove.length;
  return row(
    canStudy && button("Fork from here", () => fork(live, view, game, seatNames), { disabled: isOver && view.canExplore }),
    formats.length > 0 && button("Download", () => download(live, formats)),
    button("Copy link", () =>
      copy(
        location.href,
        live.match.visibility === "VISIBILITY_PRIVATE" ? "This match is private, so the link opens only for those who are in it." : "",
      ),
    ),
  );
}

/**
 * @param {LiveMatch} live
 * @param {View} view
 * @param {Game | undefined} game
 * @param {string[]} seatNames
 */
async function fork(live, { node, match }, game, seatNames) {
  const side = select(
    seatNames.map((name, seat) => [`${seat}`, name]),
    `${match.seatsToMove[0] ?? 0}`,
  );
  const opponent = select([
    ...(seatNames.length > 1 ? botChoices(game) : []),
    ["me", "Myself, on this screen"],
    ["friend", "A friend, by a link"],
  ]);
  if (seatNames.length > 1 && !(await ask("Play on from here", ["Fork"], field("Play as", side), field("Against", opponent)))) return;
  /** @type {SeatRequest[]} */
  const seats = seatNames.map((_, seat) =>
    `${seat}` === side.value || opponent.value === "me" ? { playerId: me.id } : { botLevel: Number(opponent.value) || 0 },
  );
  const terms = { requestId: newId(), seats, visibility: /** @type {const} */ ("VISIBILITY_PRIVATE") };
  // A variation is in no match, so only its position can be carried over.
  const start = { game: match.game, variant: match.variant, options: match.options, startPosition: match.position?.text };
  const created = node.version
    ? live.call("ForkMatch", { ...terms, version: node.version })
    : call("MatchService/CreateMatch", { ...terms, ...start });
  openMatch((await created).match);
}

/**
 * @param {LiveMatch} live
 * @param {string[]} formats
 */
async function download({ match, call }, formats) {
  const choice = select(
    formats.map((format) => [format, format.toUpperCase()]),
    match.record?.format,
  );
  if (formats.length > 1 && !(await ask("Download the record", ["Download"], field("Format", choice)))) return;
  const { content, warnings } = await call("ExportMatch", { format: choice.value });
  const href = URL.createObjectURL(new Blob([bytesOf(content)]));
  h("a", { href, download: `${match.game}-${match.matchId.slice(0, 8)}.${choice.value}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (warnings.length) notify(warnings.join(" "));
}
