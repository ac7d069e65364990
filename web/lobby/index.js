// Starting, joining, watching and importing matches.

import { fill, h } from "../dom.js";
import { importer } from "./importer.js";
import { matchLists } from "./lists.js";
import { newMatch } from "./new-match.js";

/** @import { Game } from "../types.js" */

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {AbortSignal} signal
 */
export function lobby(root, games, signal) {
  root.className = "lobby";
  fill(
    root,
    h("div", { class: "stack" }, newMatch(games, signal), importer(signal)),
    h("div", { class: "stack" }, ...matchLists(games, signal)),
  );
}
