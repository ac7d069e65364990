// How much time a seat has left.

import { seconds } from "../api.js";

/** @import { Match } from "../types.js" */

/**
 * @param {Match} match
 * @param {number} seat
 */
export function isRunning(match, seat) {
  return match.status === "MATCH_STATUS_ACTIVE" && match.seatsToMove.includes(seat);
}

/**
 * In seconds, with the periods of byoyomi if the main time is spent.
 * @param {Match} match
 * @param {number} seat
 * @param {number} since The seconds since the match was read.
 */
export function timeLeft(match, seat, since) {
  const { clocks, timeControl } = match;
  if (!clocks || !timeControl) return { time: 0, periods: 0 };
  const { main, periods, elapsed = clocks.elapsed } = clocks.seats[seat];
  const turn = match.seatsToMove.includes(seat) ? seconds(elapsed) + (isRunning(match, seat) ? since : 0) : 0;
  const left = seconds(main) - Math.max(0, turn - seconds(timeControl.lagAllowance));
  const period = seconds(timeControl.byoyomi) || timeControl.daysPerMove * 86_400;
  if (left > 0) return { time: left, periods: 0 };
  const periodsLeft = period ? periods - Math.floor(-left / period) : 0;
  return periodsLeft > 0 ? { time: period - (-left % period), periods: periodsLeft } : { time: 0, periods: 0 };
}

/** @param {{time: number, periods: number}} left */
export function formatClock({ time, periods }) {
  const whole = Math.ceil(time);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}${periods > 1 ? ` ×${periods}` : ""}`;
}
