// A game's rated players, best first.

import { call } from "./api.js";
import { classes, fill, h, patch } from "./dom.js";
import { loadNames, nameOf } from "./names.js";
import { askForToken, isGuest, me } from "./session.js";
import { button, card, row } from "./widgets.js";

/** @import { Game, PlayerRating } from "./types.js" */

/** @param {PlayerRating} rated */
export function ratingText({ rating, provisional }) {
  return `${Math.round(rating)}${provisional ? "?" : ""}`;
}

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {string} gameId
 * @param {AbortSignal} signal
 */
export async function leaderboard(root, games, gameId, signal) {
  const rated = games.filter(({ variants }) => variants.some(({ seats }) => seats.length > 1));
  const game = rated.find(({ id }) => id === gameId) ?? rated[0];
  const tabs = rated.map(({ id, title }) => h("a", { href: `#leaderboard/${id}`, "aria-current": id === game.id && "page" }, title));
  const [own, list] = [h("div"), h("div")];
  root.className = "narrow";
  fill(root, card("Leaderboard", h("div", { class: "tabs" }, ...tabs), own, list));

  /** @type {PlayerRating[]} */
  const entries = [];
  /** @param {string} pageToken */
  async function load(pageToken) {
    const page = await call("PlayerService/GetLeaderboard", { game: game.id, pageToken }, signal);
    await loadNames(
      page.entries.map(({ playerId }) => playerId),
      signal,
    );
    entries.push(...page.entries);
    const head = h("tr", {}, ...["Rank", "Player", "Rating", "Matches"].map((name) => h("th", {}, name)));
    patch(
      list,
      entries.length
        ? h("table", { class: "ladder" }, head, ...entries.map(entry))
        : h("p", { class: "faint" }, "Nobody has finished a rated match yet."),
      page.nextPageToken && row(button("More", () => load(page.nextPageToken))),
      entries.some(({ provisional }) => provisional) && h("p", { class: "faint" }, "A rating with ? rests on few matches."),
    );
  }
  await load("");
  if (isGuest(me.id)) return fill(own, row(h("small", {}, "A match with a guest in it is not rated."), button("Sign in…", askForToken)));
  const [mine] = (await call("PlayerService/GetRatings", { game: game.id }, signal)).ratings;
  fill(own, h("p", {}, mine ? `Your rating is ${ratingText(mine)}, at rank ${mine.rank}.` : "Finish a rated match to get a rating."));
}

/** @param {PlayerRating} rated */
function entry(rated) {
  const cells = [String(rated.rank), nameOf(rated.playerId), ratingText(rated), String(rated.matches)];
  return h("tr", { class: classes(rated.playerId === me.id && "own") }, ...cells.map((text) => h("td", {}, text)));
}
