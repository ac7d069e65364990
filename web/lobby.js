// Starting, joining, watching and importing matches.

import { matchAddress } from "./address.js";
import { call } from "./api.js";
import { attempt, button, card, fill, h, sleep } from "./dom.js";
import { matchTitle } from "./games.js";
import { importer } from "./importer.js";
import { newMatch } from "./new-match.js";
import { loadNames, me, nameAt } from "./session.js";

/** @import { Game, Match, RequestOf } from "./types.js" */

const REFRESH_MS = 4000;
const [FIRST_ROWS, MAX_ROWS] = [8, 500];
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {AbortSignal} signal
 */
export async function lobby(root, games, signal) {
  const lists = [
    matchList("Your matches", "Open", { playerId: me.id }, games, signal),
    matchList("Waiting for players", "Join", { status: "MATCH_STATUS_OPEN" }, games, signal),
    matchList("In play", "Watch", { status: "MATCH_STATUS_ACTIVE" }, games, signal),
    matchList("Finished", "Replay", { status: "MATCH_STATUS_FINISHED" }, games, signal),
  ];
  root.className = "lobby";
  fill(
    root,
    h("div", { class: "stack" }, newMatch(games), importer(signal)),
    h("div", { class: "stack" }, ...lists.map((list) => list.element)),
  );
  while (!signal.aborted) {
    await attempt(() => Promise.all(lists.map((list) => list.refresh())));
    await sleep(REFRESH_MS);
  }
}

/**
 * @param {string} title
 * @param {string} verb
 * @param {RequestOf<"MatchService/ListMatches">} filter
 * @param {Game[]} games
 * @param {AbortSignal} signal
 */
function matchList(title, verb, filter, games, signal) {
  const items = h("ul", { class: "matches" });
  let pageSize = FIRST_ROWS;

  async function refresh() {
    const requested = pageSize;
    const { matches, nextPageToken } = await call("MatchService/ListMatches", { ...filter, pageSize }, signal);
    await loadNames(matches);
    if (requested !== pageSize) return;
    const more = button("More", () => {
      pageSize = Math.min(4 * pageSize, MAX_ROWS);
      return refresh();
    });
    fill(
      items,
      ...matches.map((match) => row(match, games, verb)),
      !matches.length && h("li", { class: "faint" }, "None yet."),
      nextPageToken !== "" && pageSize < MAX_ROWS && h("li", { class: "row" }, more),
    );
  }
  return { element: card(title, items), refresh };
}

/**
 * @param {Match} match
 * @param {Game[]} games
 * @param {string} verb
 */
function row(match, games, verb) {
  const facts = [...match.seats.map((_, seat) => nameAt(match, seat)), DATE.format(new Date(match.createTime))];
  const isMyTurn = !match.outcome && match.seatsToMove.some((seat) => match.seats[seat].playerId === me.id);
  const link = { href: matchAddress(match.matchId), "data-key": match.matchId };
  const about = h("span", {}, h("strong", {}, matchTitle(match, games)), h("small", {}, facts.join(" · ")));
  const action = isMyTurn && match.status === "MATCH_STATUS_ACTIVE" ? "Your move" : verb;
  return h("li", {}, h("a", link, about, h("span", { class: "verb" }, action)));
}
