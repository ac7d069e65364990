// The players, their scores and their clocks.

import { seconds } from "./api.js";
import { formatAmount } from "./charts.js";
import { capitalize, fill, h } from "./dom.js";
import { mySeats, nameAt } from "./session.js";

/** @import { Match } from "./types.js" */

const CAUSES = new Map([
  ["RESIGN", "resignation"],
  ["TIME_UP", "a flag fell"],
  ["DRAW", "a draw was agreed"],
  ["ABORTED", "it was called off"],
  ["EXPIRED", "nobody joined in time"],
  ["TOO_LONG", "it reached the limit of its length"],
  ["UNFINISHED", "the record ends here"],
]);

/**
 * @param {string[]} seatNames
 * @param {AbortSignal} signal
 */
export function seats(seatNames, signal) {
  const element = h("ul", { class: "seats" });
  let tick = () => {};
  const ticking = setInterval(() => tick(), 200);
  signal.addEventListener("abort", () => clearInterval(ticking));

  /**
   * @param {Match} match
   * @param {number | undefined} received When the match was read, by `performance.now`. Without it the clocks stand still.
   */
  function show(match, received) {
    const clocks = match.seats.map(() => h("span", { class: "clock", role: "timer", hidden: !match.clocks }));
    const rows = clocks.map((clock, seat) => {
      const score = match.scores[seat] ? ` · ${formatAmount(match.scores[seat])}` : "";
      const note = `${seatNames[seat] ?? ""}${score}${match.withdrawnSeats.includes(seat) ? " · out" : ""}`;
      const name = h("span", {}, h("strong", {}, nameAt(match, seat)), h("small", {}, note));
      return h("li", { "aria-current": isRunning(match, seat) && "true" }, name, clock);
    });
    fill(element, ...rows);
    tick = () => {
      const since = received === undefined ? 0 : (performance.now() - received) / 1000;
      clocks.forEach((clock, seat) => (clock.textContent = timeLeft(match, seat, since)));
    };
    tick();
  }
  return { element, show };
}

/**
 * @param {Match} match
 * @param {number} seat
 */
function isRunning(match, seat) {
  return match.status === "MATCH_STATUS_ACTIVE" && match.seatsToMove.includes(seat);
}

/**
 * @param {Match} match
 * @param {number} seat
 * @param {number} since The seconds since the match was read.
 */
function timeLeft(match, seat, since) {
  const { clocks, timeControl } = match;
  if (!clocks || !timeControl) return "";
  const { main, periods, elapsed = clocks.elapsed } = clocks.seats[seat];
  const turn = match.seatsToMove.includes(seat) ? seconds(elapsed) + (isRunning(match, seat) ? since : 0) : 0;
  const left = seconds(main) - Math.max(0, turn - seconds(timeControl.lagAllowance));
  const period = seconds(timeControl.byoyomi) || timeControl.daysPerMove * 86_400;
  if (left > 0) return formatClock(left);
  const periodsLeft = period ? periods - Math.floor(-left / period) : 0;
  if (periodsLeft <= 0) return formatClock(0);
  return formatClock(period - (-left % period)) + (periodsLeft > 1 ? ` ×${periodsLeft}` : "");
}

/** @param {number} time In seconds. */
function formatClock(time) {
  const whole = Math.ceil(time);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/**
 * @param {Match} match
 * @param {string[]} seatNames
 */
export function status(match, seatNames) {
  const seatName = (/** @type {number} */ seat) => seatNames[seat] ?? `seat ${seat}`;
  if (match.outcome) {
    const { reason, winners } = match.outcome;
    const cause = CAUSES.get(reason) ?? reason.toLowerCase().replaceAll("_", " ");
    const result = winners.length ? `${winners.map(seatName).join(" and ")} won` : "no winner";
    return capitalize(match.seats.length > 1 ? `${result}: ${cause}.` : "the match is over.");
  }
  if (match.status === "MATCH_STATUS_OPEN") return "Waiting for players.";
  if (match.status === "MATCH_STATUS_PAUSED") return "A host has paused the match.";
  const own = match.seatsToMove.find((seat) => mySeats(match).includes(seat));
  return own === undefined ? capitalize(`${match.seatsToMove.map(seatName).join(", ")} to move.`) : `Your move, as ${seatName(own)}.`;
}
