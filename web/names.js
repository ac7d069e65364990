// What players are called.

import { call } from "./api.js";
import { isGuest, me } from "./session.js";

/** @import { Match } from "./types.js" */

/** A name is looked up again after this long, since its player may have changed it. */
const MAX_AGE_MS = 7000;

/** @type {Map<string, {name: string, time: number}>} */
const names = new Map();

/**
 * @param {string[]} ids
 * @param {AbortSignal} signal
 */
export async function loadNames(ids, signal) {
  const time = performance.now();
  const playerIds = [...new Set(ids)].filter((id) => id && time - (names.get(id)?.time ?? -Infinity) > MAX_AGE_MS).slice(0, 500);
  if (!playerIds.length) return;
  for (const { playerId, displayName } of (await call("PlayerService/GetPlayers", { playerIds }, signal)).players) {
    names.set(playerId, { name: displayName, time });
  }
}

/** @param {Match[]} matches */
export function playersOf(matches) {
  return matches.flatMap((match) => match.seats.map((seat) => seat.playerId));
}

/** @param {string} playerId */
export function nameOf(playerId) {
  if (playerId === me.id) return me.name || "You";
  if (playerId.startsWith("teban:erased-")) return "Erased player";
  if (playerId.startsWith("teban:bot-")) return `Bot, level ${playerId.split("-")[1]}`;
  return names.get(playerId)?.name || (isGuest(playerId) ? `Guest ${playerId.slice(-4)}` : playerId);
}

/**
 * @param {Match} match
 * @param {number} seat
 */
export function nameAt(match, seat) {
  const { playerId, botLevel, invited } = match.seats[seat];
  if (botLevel) return `Bot, level ${botLevel}`;
  if (match.origin === "ORIGIN_IMPORTED") return match.record?.playerNames[seat] || "Unnamed";
  if (!playerId) return match.outcome ? "Empty seat" : "Open seat";
  return nameOf(playerId) + (invited ? " (invited)" : "");
}
