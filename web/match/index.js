// The screen of one match: its board, and everything beside it.

import { call, newId } from "../api.js";
import { boardFor } from "../boards/index.js";
import { attempt, classes, fill, h, patch } from "../dom.js";
import { describe, notation, termsOf } from "../games.js";
import { inbox } from "../inbox.js";
import { moverOf, mySeats } from "../session.js";
import { study } from "../study/index.js";
import { button, card, row, select } from "../widgets.js";
import { controls } from "./controls.js";
import { Cursor } from "./cursor.js";
import { lastOpenVersion, movesAt, reportsAt } from "./events.js";
import { LiveMatch } from "./live.js";
import { moveList } from "./moves.js";
import { news } from "./news.js";
import { openOrJoin } from "./open.js";
import { headersCard, recordControls } from "./record.js";
import { seats } from "./seats.js";
import { headline } from "./status.js";
import { MoveTree } from "./tree.js";
import { turnAlert } from "./turn.js";

/** @import { Place } from "../address.js" */
/** @import { Game, Match, MatchCall } from "../types.js" */
/** @import { View } from "./cursor.js" */

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {{id: string, code: string, place: Place | undefined}} address
 * @param {AbortSignal} signal
 */
export async function matchScreen(root, games, { id, code, place }, signal) {
  /** @type {MatchCall} */
  const callMatch = (method, request) => call(`MatchService/${method}`, Object.assign({ matchId: id }, request), signal);
  const join = () => callMatch("JoinMatch", { requestId: newId(), invitationCode: code, entropy: newId() });
  const opened = await openOrJoin(root, callMatch, code ? join : undefined);
  if (!opened) return;

  const { game, seatNames, title } = describe(opened, games);
  const [board, tree] = [boardFor(opened.game, signal), new MoveTree()];
  const live = new LiveMatch(opened, board, draw, signal);
  const cursor = new Cursor(live, tree, code);
  /** @type {number | undefined} The seat from whose side the player has chosen to look. */
  let side;
  const lookFrom = (/** @type {number} */ seat) => {
    side = seat;
    draw();
  };
  const [players, moves, analysis] = [
    seats(live, seatNames),
    moveList(opened.game, cursor, signal),
    study(cursor, game, seatNames, lookFrom),
  ];
  const [terms, status, actions, tools, facts] = ["terms faint", "status", "controls", "tools", "facts"].map((name) =>
    h("div", { class: name }),
  );
  status.role = "status";
  const [alert, arena] = [turnAlert(signal), h("div", { class: "arena" }, board.element)];
  let hasHistory = false;
  fill(
    root,
    h("div", { class: "about" }, card(title, terms, players.element, status)),
    arena,
    h("div", { class: "beside stack" }, board.panel, actions, card("Moves", moves.element, tools, moves.notes)),
    h("div", { class: "study stack" }, analysis.element, facts),
  );

  /** Once the events have arrived, the address and the record have a main line to refer to. */
  async function openHistory() {
    hasHistory = true;
    if (live.match.origin === "ORIGIN_IMPORTED") {
      const record = (await live.call("GetRecord")).tree;
      tree.addRecord(record);
      fill(facts, headersCard(record));
    }
    if (place) cursor.go(tree.find(live.match.canStudy ? place : { ...place, line: [] }));
    draw();
  }

  function draw() {
    if (signal.aborted) return;
    const { match, events, pending } = live;
    const played = movesAt(events, match.version);
    tree.follow(played, lastOpenVersion(events, match.version));
    if (!hasHistory && events.length >= match.version) attempt(openHistory);
    const [view, viewpoint] = [cursor.view(), side ?? mySeats(match)[0] ?? 0];
    alert(match);
    root.className = classes(
      "table",
      `of-${match.game}`,
      match.outcome ? "is-over" : match.status === "MATCH_STATUS_OPEN" ? "is-open" : "in-play",
    );
    // The clocks of an unfinished match keep running, whichever position is shown.
    players.show(match.outcome && cursor.isAtPresent ? match : { ...match, ...shownBySeats(view.match, Boolean(match.outcome)) });
    const sending = pending && h("span", { class: "sending" }, "Sending your move…");
    const trying = !match.outcome && !cursor.node.version && "You are trying moves out. They are not played.";
    patch(terms, termsOf(match));
    patch(status, h("strong", {}, headline(match, seatNames, events)), h("small", {}, sending || trying || news(match, events)));
    patch(actions, ...controls(live, { game, seatNames, moves: played, join: () => join().finally(live.refresh) }));
    patch(tools, match.game === "shogi" && shogiTools(viewpoint), recordControls(live, view, game, seatNames));
    analysis.show(viewpoint);
    // A finished match whose rules are gone has no position.
    for (const part of [arena, board.panel]) part?.toggleAttribute("hidden", !view.match.position);
    if (view.match.position) drawBoard(view, viewpoint);
    moves.show(reportsAt(events, match.version));
  }

  /**
   * @param {View} view
   * @param {number} viewpoint
   */
  function drawBoard(view, viewpoint) {
    const { match, pending } = live;
    const isLive = view.match === match && cursor.isAtPresent;
    board.show({
      match: view.match,
      moves: view.node.path().flatMap(({ move }) => move ?? []),
      seat: isLive ? live.seat : view.canExplore ? view.match.seatsToMove[0] : undefined,
      canMove: isLive ? moverOf(match) !== undefined && !pending : view.canExplore && view.legal.length > 0,
      legal: view.legal,
      play: async (text) => (isLive ? live.play(text, match) : cursor.go(tree.addLine(view.node, [{ text }])[0])),
      pending: isLive && pending?.from === match.position?.text ? pending?.text : undefined,
      viewpoint,
      hints: view.node === cursor.node ? analysis.hints() : [],
    });
  }

  /** @param {number} viewpoint */
  function shogiTools(viewpoint) {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
      notation.set(target.value);
      // The arrow keys are for the moves.
      target.blur();
      draw();
    };
    const choices = [
      ["western", "Western notation"],
      ["japanese", "Japanese notation"],
    ];
    return row(
      button("Flip the board", () => lookFrom(1 - viewpoint)),
      select(choices, notation.get(), { "aria-label": "Notation", onchange }),
    );
  }

  inbox.addEventListener("change", draw, { signal });
  draw();
  await live.watch();
}

/**
 * What the list of seats shows of an earlier position.
 * @param {Match} match
 * @param {boolean} withClocks
 */
function shownBySeats({ scores, position, clocks, seatsToMove }, withClocks) {
  return withClocks ? { scores, position, clocks, seatsToMove } : { scores, position };
}
