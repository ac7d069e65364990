import { type Duration, type Timestamp, durationMs, timestampMs } from "@bufbuild/protobuf/wkt";

import type { Match } from "../gen/teban/gateway/v1/match_pb.js";
import type { TimeControl } from "../gen/teban/log/v1/clock_pb.js";
import { type Event, MatchStatus } from "../gen/teban/log/v1/event_pb.js";

/** The time that one seat has now. */
export interface SeatTime {
  /** The main time left. */
  mainMs: number;
  /** What is left of the present period of byoyomi, which is all of it while there is main time. */
  byoyomiMs: number;
  /** The periods of byoyomi left, with the present one. */
  periods: number;
  /** The time until the seat's flag would fall. */
  totalMs: number;
  /** Whether this clock is running. */
  isRunning: boolean;
}

const DAY_MS = 86_400_000;

/** The server's time less `performance.now()`, for each match and event that a client has received. */
const offsets = new WeakMap<Match | Event, number>();

/** The offset of the server's clock, from a time that has just arrived. */
export function clockOffset(serverTime: Timestamp | undefined): number {
  return serverTime ? timestampMs(serverTime) - performance.now() : -Infinity;
}

export function rememberOffset(received: readonly (Match | Event | undefined)[], offset: number): void {
  for (const message of received) if (message && Number.isFinite(offset)) offsets.set(message, offset);
}

/**
 * Gives each seat's time now, from the newest match or event that a client has returned. The list is empty if the
 * match has no clocks. It counts from the server's time with a monotonic clock, so the local time of day is not used.
 *
 * ```ts
 * setInterval(() => show(timeLeft(match)), 200);
 * ```
 */
export function timeLeft(match: Match): SeatTime[];
export function timeLeft(event: Event, timeControl: TimeControl | undefined): SeatTime[];
export function timeLeft(latest: Match | Event, timeControl?: TimeControl): SeatTime[] {
  const isMatch = "startPosition" in latest;
  const control = isMatch ? latest.timeControl : timeControl;
  const time = isMatch ? latest.serverTime : latest.time;
  const { clocks } = latest;
  if (!clocks || !control) return [];
  if (!offsets.has(latest)) rememberOffset([latest], clockOffset(time));
  const offset = offsets.get(latest);
  const since = time && offset !== undefined ? Math.max(0, performance.now() + offset - timestampMs(time)) : 0;
  const periodMs = ms(control.byoyomi) || control.daysPerMove * DAY_MS;

  return clocks.seats.map((clock, seat) => {
    const isToMove = latest.seatsToMove.includes(seat);
    const isRunning = isToMove && latest.status === MatchStatus.ACTIVE;
    const turnMs = isToMove ? ms(clock.elapsed ?? clocks.elapsed) + (isRunning ? since : 0) : 0;
    const charged = Math.max(0, turnMs - ms(control.lagAllowance));
    const mainMs = Math.max(0, ms(clock.main) - charged);
    const overtime = Math.max(0, charged - ms(clock.main));
    const periods = periodMs ? Math.max(0, clock.periods - Math.floor(overtime / periodMs)) : 0;
    const byoyomiMs = periods ? periodMs - (overtime % periodMs) : 0;
    return { mainMs, byoyomiMs, periods, totalMs: mainMs + byoyomiMs + Math.max(0, periods - 1) * periodMs, isRunning };
  });
}

function ms(duration: Duration | undefined): number {
  return duration ? durationMs(duration) : 0;
}
