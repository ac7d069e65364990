// The players, their ratings, their scores and their clocks.

import { call } from "../api.js";
import { isDown } from "../connection.js";
import { attempt, classes, h, patch } from "../dom.js";
import { signed } from "../format.js";
import { scoreText } from "../games.js";
import { ratingText } from "../leaderboard.js";
import { nameAt } from "../names.js";
import { isGuest } from "../session.js";
import { every } from "../tasks.js";
import { formatClock, isRunning, timeLeft } from "./clocks.js";
import { POLL_MS } from "./live.js";

/** @import { Match } from "../types.js" */
/** @import { LiveMatch } from "./live.js" */

/** A server that has not answered for this long is taken to be down. */
const MAX_SILENCE_MS = POLL_MS + 2000;
const LOW_SECONDS = 10;

/**
 * @param {LiveMatch} live
 * @param {string[]} seatNames
 */
export function seats(live, seatNames) {
  const element = h("ul", { class: "seats" });
  /** @type {Map<string, string>} */
  const ratings = new Map();
  let [shown, now] = [live.match, 0];

  /** @param {string} playerId */
  function rating(playerId) {
    const change = live.match.ratingChanges.find((change) => change.playerId === playerId);
    if (change) return `${Math.round(change.before)} ${signed(Math.round(change.after) - Math.round(change.before))}`;
    if (!playerId || isGuest(playerId) || live.match.outcome || ratings.has(playerId)) return ratings.get(playerId);
    ratings.set(playerId, "");
    attempt(async () => {
      const [found] = (await call("PlayerService/GetRatings", { playerId, game: shown.game }, live.signal)).ratings;
      ratings.set(playerId, found ? ratingText(found) : "");
      draw();
    });
    return "";
  }

  function draw() {
    // Time in which the server does not answer is not charged, so the clocks stop with it.
    const isStopped = isDown() || performance.now() - live.received > MAX_SILENCE_MS;
    if (!isStopped) now = performance.now();
    const rows = shown.seats.map(({ playerId }, seat) => {
      const [left, runs] = [timeLeft(shown, seat, Math.max(0, now - live.received) / 1000), isRunning(shown, seat)];
      const marks = classes("clock", runs && isStopped && "stopped", runs && left.time < LOW_SECONDS && "low");
      const clock = shown.clocks && h("span", { class: marks, role: "timer" }, formatClock(left));
      const standing = live.match.outcome?.winners.includes(seat) ? "winner" : shown.withdrawnSeats.includes(seat) && "out";
      const facts = [scoreText(shown, seat), seatNames[seat], standing].filter(Boolean).join(" · ");
      const name = h(
        "span",
        { class: "name", title: nameAt(live.match, seat) },
        h("strong", {}, nameAt(live.match, seat)),
        h("small", {}, rating(playerId)),
      );
      return h("li", { "aria-current": runs && "true" }, h("span", { class: "who" }, name, h("small", { title: facts }, facts)), clock);
    });
    patch(element, ...rows);
  }
  every(200, () => shown.clocks && shown.status === "MATCH_STATUS_ACTIVE" && draw(), live.signal);

  /** @param {Match} match */
  function show(match) {
    shown = match;
    draw();
  }
  return { element, show };
}
