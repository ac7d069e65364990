// Starting, joining, watching and importing matches.

import { matchAddress, openMatch } from "./address.js";
import { call } from "./api.js";
import { attempt, card, fill, h, notify } from "./dom.js";
import { newMatch } from "./new-match.js";
import { learnNames, me, nameAt } from "./session.js";

/** @import { Game, Match } from "./types.js" */

const REFRESH_MS = 4000;
const FILE_BYTES = 4_000_000;

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {AbortSignal} signal
 */
export async function lobby(root, games, signal) {
  const lists = [
    { title: "Your matches", verb: "Open", filter: { playerId: me.id } },
    { title: "Waiting for players", verb: "Join", filter: { status: "MATCH_STATUS_OPEN" } },
    { title: "In play", verb: "Watch", filter: { status: "MATCH_STATUS_ACTIVE" } },
    { title: "Finished", verb: "Replay", filter: { status: "MATCH_STATUS_FINISHED" } },
  ].map((list) => ({ ...list, element: h("ul", { class: "matches" }) }));
  root.className = "lobby";
  fill(
    root,
    h("div", { class: "stack" }, newMatch(games), importer(signal)),
    h("div", { class: "stack" }, ...lists.map((list) => card(list.title, list.element))),
  );

  while (!signal.aborted) {
    await attempt(async () => {
      for (const { verb, filter, element } of lists) {
        /** @type {{matches: Match[]}} */
        const { matches } = await call("MatchService/ListMatches", { ...filter, pageSize: 8 });
        await learnNames(matches);
        const rows = matches.map((match) => row(match, games, verb));
        fill(element, ...rows, !rows.length && h("li", { class: "faint" }, "None yet."));
      }
    });
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
  }
}

/**
 * @param {Match} match
 * @param {Game[]} games
 * @param {string} verb
 */
function row(match, games, verb) {
  const title = games.find((game) => game.id === match.game)?.title ?? match.game;
  const players = match.seats.map((_, seat) => nameAt(match, seat)).join(" · ");
  const isMyTurn = !match.outcome && match.seatsToMove.some((seat) => match.seats[seat].playerId === me.id);
  const link = { href: matchAddress(match.matchId), "data-key": match.matchId };
  const about = h("span", {}, h("strong", {}, title), ` ${match.variant}`, h("small", {}, players));
  const action = isMyTurn && match.status === "MATCH_STATUS_ACTIVE" ? "Your move" : verb;
  return h("li", {}, h("a", link, about, h("span", { class: "verb" }, action)));
}

/** @param {AbortSignal} signal */
function importer(signal) {
  const input = h("input", { type: "file", multiple: true, "aria-label": "Record files" });
  const take = (/** @type {FileList | null | undefined} */ files) =>
    attempt(() => importFiles([...(files ?? [])]).finally(() => (input.value = "")));
  input.addEventListener("change", () => take(input.files));
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  const drop = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    take(event.dataTransfer?.files);
  };
  addEventListener("drop", drop, { signal });
  return card("Import a record", h("div", { class: "drop" }, h("p", {}, "Drop a file here, or choose one."), input));
}

/** @param {File[]} files */
async function importFiles(files) {
  const [ids, remarks] = /** @type {string[][]} */ ([[], []]);
  for (const file of files) {
    try {
      if (file.size > FILE_BYTES) throw new Error(`a record file has at most ${FILE_BYTES} bytes`);
      const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
      for (const match of (await call("MatchService/ImportMatch", { content: btoa(bytes.join("")) })).matches) {
        ids.push(match.matchId);
        remarks.push(...match.warnings);
      }
    } catch (error) {
      remarks.unshift(`${file.name}: ${error instanceof Error ? error.message : error}.`);
    }
  }
  if (ids.length > 1) remarks.unshift(`${ids.length} matches were imported.`);
  notify(remarks.slice(0, 5).join(" "));
  if (ids.length === 1) openMatch({ matchId: ids[0] });
}
