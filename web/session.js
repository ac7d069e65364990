// Who is playing.

import { ApiError, call, credentials } from "./api.js";
import { attempt, byId, fill, h, notify } from "./dom.js";
import { ask, button, card, field, row } from "./widgets.js";

/** @import { Match } from "./types.js" */

/** A guest's token is kept aside while the player is signed in with another. */
const [TOKEN_KEY, GUEST_KEY] = ["teban.token", "teban.guest"];
const RENEW_MS = 3_600_000;

/** It sends "rename". */
export const me = Object.assign(new EventTarget(), { id: "", name: "" });

/** @param {string} playerId */
export function isGuest(playerId) {
  return /^guest-[0-9a-f]{32}$/.test(playerId);
}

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
      restoreGuest();
    }
  }
  byId("player").addEventListener("click", () => attempt(editProfile));
  if (isGuest(me.id)) renew();
}

function tokenInput() {
  return h("input", { type: "password", required: true, pattern: "\\s*[\\w.\\-]+\\s*" });
}

async function newToken() {
  try {
    return (await call("PlayerService/CreateGuest")).guest.token;
  } catch (error) {
    if (!(error instanceof ApiError && error.reason === "GUESTS_DISABLED")) throw error;
    const input = tokenInput();
    const form = h("form", {}, field("Your token", input), row(h("button", { class: "primary" }, "Sign in")));
    fill(byId("screen"), h("div", { class: "narrow" }, card("This server takes no guests", form)));
    await new Promise((resolve) => form.addEventListener("submit", (event) => resolve(event.preventDefault())));
    return input.value.trim();
  }
}

/** @param {string} token */
function saveToken(token) {
  credentials.token = token;
  localStorage.setItem(TOKEN_KEY, token);
}

function restoreGuest() {
  saveToken(localStorage.getItem(GUEST_KEY) ?? "");
  localStorage.removeItem(GUEST_KEY);
}

async function renew() {
  const renewed = await call("PlayerService/RenewGuest").catch(() => undefined);
  // Another tab may have signed in since.
  if (renewed && !localStorage.getItem(GUEST_KEY)) saveToken(renewed.guest.token);
  else if (renewed) credentials.token = renewed.guest.token;
  setTimeout(renew, RENEW_MS);
}

export async function askForToken() {
  const input = tokenInput();
  const hint = "This server's operator gives out tokens. Your matches as a guest come back when you sign out.";
  if (!(await ask("Sign in to play rated matches", ["Sign in"], field("Your token", input, hint)))) return;
  localStorage.setItem(GUEST_KEY, credentials.token);
  saveToken(input.value.trim());
  location.reload();
}

async function editProfile() {
  const input = h("input", { value: me.name, maxlength: 50 });
  const signOut = () => {
    restoreGuest();
    location.reload();
  };
  const account = isGuest(me.id)
    ? row(h("small", {}, "You are a guest, so your matches are not rated."), button("Sign in…", askForToken))
    : row(h("small", {}, `You are signed in as ${me.id}.`), button("Sign out", signOut));
  if (!(await ask("What do others call you?", ["Save"], field("Name", input), account))) return;
  rename((await call("PlayerService/SetDisplayName", { displayName: input.value })).player.displayName);
}

/** @param {string} name */
function rename(name) {
  me.name = name;
  Object.assign(byId("player"), { textContent: name || (isGuest(me.id) ? "Your name" : me.id), hidden: false });
  me.dispatchEvent(new Event("rename"));
}

/** @param {Match} match */
export function mySeats(match) {
  return match.seats.flatMap((seat, index) => (seat.playerId === me.id && !seat.invited ? [index] : []));
}

/** @param {Match} match */
export function isInvited(match) {
  return match.seats.some((seat) => seat.invited && seat.playerId === me.id);
}

/** @param {Match} match */
export function isAlone(match) {
  return mySeats(match).length === match.seats.length;
}

/**
 * The seat for which this player is to move, if any.
 * @param {Match} match
 */
export function moverOf(match) {
  if (match.status !== "MATCH_STATUS_ACTIVE") return undefined;
  return mySeats(match).find((seat) => match.seatsToMove.includes(seat) && !match.seats[seat].botLevel);
}
