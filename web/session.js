// Who is playing, and what others are called.

import { ApiError, call, credentials } from "./api.js";
import { ask, attempt, byId, field, h, notify } from "./dom.js";

/** @import { Match } from "./types.js" */

const TOKEN_KEY = "teban.token";
const RENEW_MS = 3_600_000;

export const me = { id: "" };
/** @type {Map<string, string>} */
const names = new Map();

/** Uses the token that this browser has kept, or a new guest's, or else asks for one. */
export async function signIn() {
  credentials.token = localStorage.getItem(TOKEN_KEY) ?? "";
  while (!me.id) {
    try {
      if (!credentials.token) saveToken(await newToken());
      const [player] = (await call("PlayerService/GetPlayers")).players;
      me.id = player.playerId;
      rename(player.displayName);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "unauthenticated")) throw error;
      notify(`Your token was refused: ${error.message}`);
      saveToken("");
    }
  }
  byId("player").addEventListener("click", () => attempt(chooseName));
  renew();
}

async function newToken() {
  try {
    return (await call("PlayerService/CreateGuest")).guest.token;
  } catch (error) {
    if (!(error instanceof ApiError && error.reason === "GUESTS_DISABLED")) throw error;
    const input = h("input", { type: "password", required: true, pattern: "\\s*[\\w.\\-]+\\s*" });
    await ask("This server takes no guests", ["Sign in"], field("Your token", input));
    return input.value.trim();
  }
}

/** @param {string} token */
function saveToken(token) {
  credentials.token = token;
  localStorage.setItem(TOKEN_KEY, token);
}

/** Only a guest's token can be renewed. Any other stays as it is. */
async function renew() {
  const renewed = await call("PlayerService/RenewGuest").catch(() => undefined);
  if (renewed) saveToken(renewed.guest.token);
  setTimeout(renew, RENEW_MS);
}

async function chooseName() {
  const input = h("input", { value: names.get(me.id), maxlength: 50 });
  if ((await ask("What do others call you?", ["Save", "Cancel"], field("Name", input))) !== "Save") return;
  rename((await call("PlayerService/SetDisplayName", { displayName: input.value })).player.displayName);
}

/** @param {string} name */
function rename(name) {
  names.set(me.id, name);
  Object.assign(byId("player"), { textContent: name || "Your name", hidden: false });
}

/** @param {Match[]} matches */
export async function loadNames(matches) {
  const ids = matches.flatMap((match) => match.seats.map((seat) => seat.playerId));
  const playerIds = [...new Set(ids)].filter((id) => id && !names.get(id)).slice(0, 500);
  if (!playerIds.length) return;
  for (const player of (await call("PlayerService/GetPlayers", { playerIds })).players) {
    names.set(player.playerId, player.displayName);
  }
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
  if (playerId.startsWith("teban:erased-")) return "Erased player";
  const short = playerId.length > 20 ? `Guest ${playerId.slice(-4)}` : playerId;
  const name = names.get(playerId) || (playerId === me.id ? "You" : short);
  return invited ? `${name} (invited)` : name;
}

/** @param {Match} match */
export function mySeats(match) {
  return match.seats.flatMap((seat, index) => (seat.playerId === me.id && !seat.invited ? [index] : []));
}
