// Opens a match from a link, which may be an invitation.

import { ApiError } from "../api.js";
import { fill, h } from "../dom.js";
import { capitalize } from "../format.js";
import { button, card, row } from "../widgets.js";

/** @import { Match, MatchCall } from "../types.js" */

const DEAD_INVITATION = ["MATCH_NOT_FOUND", "MATCH_FULL", "GAME_OVER"];

/**
 * A private match cannot be seen until its invitation has been accepted.
 * @param {HTMLElement} root
 * @param {MatchCall} call
 * @param {(() => Promise<unknown>) | undefined} join
 * @returns {Promise<Match | undefined>}
 */
export async function openOrJoin(root, call, join) {
  /** @type {(title: string, text: string) => undefined} */
  const giveUp = (title, text) => void fill(root, card(title, h("p", {}, text), h("a", { href: "#" }, "Back to the lobby")));
  root.className = "narrow";
  try {
    return (await call("GetMatch")).match;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.reason !== "MATCH_NOT_FOUND") return giveUp("This match cannot be shown", capitalize(error.message));
    if (!join) return giveUp("This match cannot be shown", "It does not exist, or it is private.");
  }
  const isSeated = await new Promise((resolve) => {
    const refused = (/** @type {ApiError} */ error) => (DEAD_INVITATION.includes(error.reason) ? false : Promise.reject(error));
    const accept = button(
      "Join",
      () =>
        join()
          .then(() => true, refused)
          .then(resolve),
      { class: "primary" },
    );
    fill(root, card("You are invited", h("p", {}, "This match is private. Take a seat to see it."), row(accept)));
  });
  if (isSeated) return (await call("GetMatch")).match;
  return giveUp(
    "This invitation is no longer open",
    "The match has begun without you, or it was called off or has expired. Ask for a new link.",
  );
}
