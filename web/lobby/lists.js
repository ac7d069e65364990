// The lobby's lists of matches.

import { matchAddress } from "../address.js";
import { call } from "../api.js";
import { classes, h, patch } from "../dom.js";
import { capitalize, signed } from "../format.js";
import { describe, scoreText, termsOf } from "../games.js";
import { awaitsMe, inbox } from "../inbox.js";
import { resultOf } from "../match/status.js";
import { loadNames, nameAt, playersOf } from "../names.js";
import { isAlone, isInvited, me, mySeats } from "../session.js";
import { coalesced, every } from "../tasks.js";
import { button, card } from "../widgets.js";

/** @import { Game, Match, RequestOf } from "../types.js" */

const REFRESH_MS = 4000;
const [FIRST_ROWS, MAX_ROWS] = [6, 500];
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Game[]} games
 * @param {AbortSignal} signal
 */
export function matchLists(games, signal) {
  const unfinished = () => (inbox.matches ?? []).toSorted((a, b) => Number(awaitsMe(b)) - Number(awaitsMe(a)) || urgency(a) - urgency(b));
  const lists = [
    matchList("Your matches", { playerId: me.id, status: "MATCH_STATUS_FINISHED" }, games, signal, unfinished),
    matchList("Waiting for players", { status: "MATCH_STATUS_OPEN" }, games, signal),
    matchList("In play", { status: "MATCH_STATUS_ACTIVE" }, games, signal),
    matchList("Finished", { status: "MATCH_STATUS_FINISHED" }, games, signal),
  ];
  const refresh = () => lists.forEach((list) => list.refresh());
  every(REFRESH_MS, () => document.hidden || refresh(), signal);
  inbox.addEventListener("change", lists[0].refresh, { signal });
  me.addEventListener("rename", refresh, { signal });
  refresh();
  return lists.map((list) => list.element);
}

/**
 * The sooner a flag falls, the lower.
 * @param {Match} match
 */
function urgency({ dueTime, status }) {
  return dueTime && status === "MATCH_STATUS_ACTIVE" ? Date.parse(dueTime) : Number.MAX_SAFE_INTEGER;
}

/**
 * @param {string} title
 * @param {RequestOf<"MatchService/ListMatches">} filter
 * @param {Game[]} games
 * @param {AbortSignal} signal
 * @param {() => Match[]} [leading] Gives matches that come first.
 */
function matchList(title, filter, games, signal, leading = () => []) {
  const items = h("ul", { class: "matches" });
  let pageSize = FIRST_ROWS;
  const more = () => {
    pageSize = Math.min(4 * pageSize, MAX_ROWS);
    return refresh();
  };
  const refresh = coalesced(async () => {
    const page = await call("MatchService/ListMatches", { ...filter, pageSize }, signal);
    // A list of other people's matches has no need of the player's own unfinished ones.
    const listed = page.matches.filter((match) => match.outcome || !(mySeats(match).length || isInvited(match)));
    const matches = [...leading().filter(({ matchId }) => !listed.some((match) => match.matchId === matchId)), ...listed];
    await loadNames(playersOf(matches), signal);
    patch(
      items,
      ...matches.map((match) => item(match, games)),
      !matches.length && h("li", { class: "faint" }, "None."),
      page.nextPageToken !== "" && pageSize < MAX_ROWS && h("li", { class: "row" }, button("More", more)),
    );
  });
  return { element: card(title, items), refresh };
}

/**
 * @param {Match} match
 * @param {Game[]} games
 */
function item(match, games) {
  const { title, seatNames } = describe(match, games);
  const players = match.seats.map((_, seat) => nameAt(match, seat)).join(" · ");
  const facts = [termsOf(match), match.record?.date || DATE.format(new Date(match.createTime))].filter(Boolean).join(" · ");
  const about = h("span", {}, h("strong", {}, title), h("small", {}, players), h("small", {}, facts));
  const [kind, text] = state(match, seatNames);
  const change = match.ratingChanges.find(({ playerId }) => playerId === me.id);
  const label = h("span", { class: classes("chip", kind) }, text, change && ` ${signed(Math.round(change.after - change.before))}`);
  return h("li", { "data-key": match.matchId }, h("a", { href: matchAddress(match.matchId) }, about, label));
}

/**
 * A class and a label.
 * @param {Match} match
 * @param {string[]} seatNames
 */
function state(match, seatNames) {
  const isMine = mySeats(match).length > 0;
  if (match.outcome) {
    const [result, { winners, reason }] = [resultOf(match), match.outcome];
    if (result) return [result, capitalize(result)];
    if (match.seats.length === 1) return ["", scoreText(match, 0) || "Over"];
    if (winners.length) return ["", capitalize(`${winners.map((seat) => seatNames[seat]).join(" and ")} won`)];
    return ["", { ABORTED: "Called off", EXPIRED: "Expired", UNFINISHED: "No result" }[reason] ?? "No winner"];
  }
  if (match.status === "MATCH_STATUS_OPEN")
    return isInvited(match) ? ["turn", "Invited"] : isMine ? ["", "Waiting for players"] : ["verb", "Join"];
  if (match.status === "MATCH_STATUS_PAUSED") return ["", "Paused"];
  if (awaitsMe(match)) return ["turn", "Your move"];
  return !isMine ? ["verb", "Watch"] : isAlone(match) ? ["verb", "Continue"] : ["", "Their move"];
}
