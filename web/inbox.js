// The player's unfinished matches, which are followed on every screen.

import { matchAddress, openMatch, readAddress } from "./address.js";
import { chime, isPlaying, showTurn } from "./alerts.js";
import { call, follow } from "./api.js";
import { attempt, byId, h, notify } from "./dom.js";
import { isAlone, isInvited, me, moverOf } from "./session.js";
import { coalesced } from "./tasks.js";

/** @import { Match } from "./types.js" */

/** Only one tab keeps the stream, and it needs a lock for that, which a page over plain HTTP lacks. */
const POLL_MS = navigator.locks ? 15_000 : 2000;
const STATUSES = /** @type {const} */ (["MATCH_STATUS_OPEN", "MATCH_STATUS_ACTIVE", "MATCH_STATUS_PAUSED"]);

/** It sends "change". */
export const inbox = Object.assign(new EventTarget(), { matches: /** @type {Match[] | undefined} */ (undefined) });

/** @type {Map<string, Match>} Each match as this tab last saw it. */
const seen = new Map();

/** @param {Match} match One that a screen has shown, so that only what follows is news. */
export function markSeen(match) {
  if ((seen.get(match.matchId)?.version ?? 0) <= match.version) seen.set(match.matchId, match);
}

/** @param {Match} match */
export function awaitsMe(match) {
  return match.status === "MATCH_STATUS_OPEN" ? isInvited(match) : moverOf(match) !== undefined && !isAlone(match);
}

const refreshInbox = coalesced(async () => {
  const matches = [];
  // In this order, a match that starts meanwhile is not missed.
  for (const status of STATUSES) {
    matches.push(...(await call("MatchService/ListMatches", { playerId: me.id, status, pageSize: 200 }, undefined, Infinity)).matches);
  }
  const isFirst = !inbox.matches;
  inbox.matches = [...new Map(matches.map((match) => [match.matchId, match])).values()];
  for (const match of inbox.matches) {
    if (!isFirst && match.matchId !== readAddress().id) announce(match, seen.get(match.matchId));
    markSeen(match);
  }
  const waiting = inbox.matches.filter((match) => awaitsMe(match) && match.matchId !== readAddress().id);
  Object.assign(byId("waiting"), { textContent: String(waiting.length), hidden: !waiting.length });
  showTurn({ elsewhere: waiting.some((match) => match.status === "MATCH_STATUS_ACTIVE") });
  inbox.dispatchEvent(new Event("change"));
});

/**
 * @param {Match} match
 * @param {Match | undefined} before
 */
function announce(match, before) {
  if (before && before.version >= match.version) return;
  // A match that the player has just begun in another tab is no news.
  const isNew = before ? before.status === "MATCH_STATUS_OPEN" : match.creator !== me.id;
  const hasStarted = isNew && match.status === "MATCH_STATUS_ACTIVE" && !isAlone(match);
  if (hasStarted || (before && awaitsMe(match))) chime(match);
  if (!hasStarted) return;
  // A stranger who names the player for a seat must not take over their screen.
  const isAgreed = before || match.byHost || !match.creator;
  const isUrgent = !readAddress().screen || (match.timeControl && !match.timeControl.daysPerMove);
  if (isAgreed && isUrgent && !isPlaying()) openMatch(match);
  else notify("A match of yours has started. ", h("a", { href: matchAddress(match.matchId) }, "Go to it"));
}

export function watchInbox() {
  const tabs = new BroadcastChannel(`teban.inbox.${me.id}`);
  // The screen of a match follows that match itself.
  const hear = (/** @type {string[]} */ matchIds) => matchIds.some((id) => id !== readAddress().id) && refreshInbox();
  tabs.addEventListener("message", (event) => hear(event.data));
  // Over HTTP/1.1, all tabs together have only six connections.
  navigator.locks?.request(tabs.name, () =>
    attempt(async () => {
      const request = { cursor: "" };
      for await (const { events, cursor } of follow("PlayerService/WatchPlayer", request, new AbortController().signal)) {
        request.cursor = cursor;
        const matchIds = events.map(({ event }) => event?.matchId ?? "");
        tabs.postMessage(matchIds);
        hear(matchIds);
      }
    }),
  );
  addEventListener("hashchange", refreshInbox);
  setInterval(refreshInbox, POLL_MS);
  refreshInbox();
}
