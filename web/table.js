// The screen of one match: its board, and everything beside it.

import { analysis } from "./analysis.js";
import { ApiError, call, newId } from "./api.js";
import { boardFor } from "./boards/index.js";
import { controls } from "./controls.js";
import { attempt, button, capitalize, card, fill, h, sleep } from "./dom.js";
import { MatchWatcher } from "./follow.js";
import { matchTitle } from "./games.js";
import { movesAt, replay, reportsAt } from "./moves.js";
import { recordControls } from "./record.js";
import { seats, status } from "./seats.js";
import { loadNames, me, mySeats } from "./session.js";

/** @import { Game, Match, MatchCall, MatchCommand } from "./types.js" */

const [REMATCH_CHECK_MS, MAX_REMATCH_CHECKS] = [3000, 100];

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {string} matchId
 * @param {string} invitationCode
 * @param {AbortSignal} signal
 */
export async function matchScreen(root, games, matchId, invitationCode, signal) {
  /** @type {MatchCall} */
  const callMatch = (method, request) => call(`MatchService/${method}`, Object.assign({ matchId }, request), signal);
  const join = () => callMatch("JoinMatch", { requestId: newId(), invitationCode, entropy: newId() });
  const opened = await openOrJoin(root, callMatch, invitationCode ? join : undefined);
  if (!opened) return;
  let latest = opened;
  const game = games.find((game) => game.id === latest.game);
  const seatNames = game?.variants.find((variant) => variant.id === latest.variant)?.seats ?? [];
  /** @type {number | undefined} The version that is shown, unless that is the newest. */
  let version;
  let [shown, received, isStale, needsDraw, isDrawing, isRematchOffered] = [latest, 0, true, false, false, false];

  /** @type {MatchCommand} */
  const command = async (method, request) => {
    await callMatch(method, Object.assign({ requestId: newId() }, request)).finally(refresh);
  };
  const watcher = new MatchWatcher();
  const board = boardFor(latest.game, {
    signal,
    call: callMatch,
    act: (action) => command("SubmitAction", { action, ...guard(shown), entropy: shown.traits?.chance ? newId() : undefined }),
  });
  const players = seats(seatNames, signal);
  const moves = replay(latest.game, (to) => {
    version = to;
    redraw();
  });
  const analysisCard = analysis(latest.game, watcher, () => ({ matchId, version: shown.version }), signal);
  const [headline, buttons, tools] = [h("p", { class: "status", role: "status" }), h("div", { class: "controls" }), h("div")];
  const heading = card(matchTitle(latest, games), headline, players.element, buttons);
  heading.classList.add("players");
  const beside = [heading, card("Moves", moves.element, tools), game?.abilities?.analysis && analysisCard.element];
  root.className = "table";
  fill(root, board.element, h("div", { class: "beside stack" }, ...beside));

  function refresh() {
    isStale = true;
    redraw();
  }

  /** Draws at most once at a time. Calls that come during a draw are merged into one more. */
  async function redraw() {
    needsDraw = true;
    if (isDrawing) return;
    isDrawing = true;
    while (needsDraw && !signal.aborted) {
      needsDraw = false;
      await attempt(draw);
    }
    isDrawing = false;
  }

  async function draw() {
    if (isStale) {
      isStale = false;
      latest = (await callMatch("GetMatch")).match;
      received = performance.now();
      await loadNames([latest]);
    }
    const requested = version;
    shown = requested === undefined ? latest : (await callMatch("GetMatch", { version: requested })).match;
    // The clocks of an active match keep running, whichever position is shown.
    const isPast = requested !== undefined && latest.outcome;
    players.show(isPast ? shown : { ...latest, scores: shown.scores }, isPast ? undefined : received);
    const mine = mySeats(latest).filter((seat) => !latest.withdrawnSeats.includes(seat));
    const mover = mine.find((seat) => latest.seatsToMove.includes(seat) && !latest.seats[seat].botLevel);
    const isLive = requested === undefined && latest.status === "MATCH_STATUS_ACTIVE";
    const [seat, canMove] = [mover ?? mine.at(0), isLive && mover !== undefined];

    headline.textContent = requested === undefined ? status(latest, seatNames) : "You are looking at an earlier position.";
    document.title = canMove ? "Your move · teban" : "teban";
    const played = movesAt(watcher.events, latest.version);
    fill(buttons, controls(latest, seat, { game, moves: played, isRematchOffered }, { command, call: callMatch, join: () => join().finally(refresh) }));
    root.classList.toggle("in-play", latest.status === "MATCH_STATUS_ACTIVE");
    fill(tools, isRevealed(latest) && recordControls(shown, game, callMatch));
    moves.show(played, reportsAt(watcher.events, latest.version), requested);
    analysisCard.keepOnlyFor(shown.version);
    const viewpoint = mySeats(latest)[0] ?? 0;
    const line = movesAt(watcher.events, shown.version);
    // A finished match whose rules are gone has no position.
    board.element.hidden = !shown.position;
    if (!shown.position) return;
    await board.show({ match: shown, moves: line, seat: isLive ? seat : undefined, canMove, viewpoint });
  }

  redraw();
  await watcher.follow(matchId, signal, refresh);
  if (!mySeats(latest).length || latest.seats.every((seat) => !seat.playerId || seat.playerId === me.id)) return;
  // The match's stream has ended, so poll for a rematch for a few minutes.
  for (let checks = 0; checks < MAX_REMATCH_CHECKS && !signal.aborted; checks++) {
    const isOffered = await isInvitedToRematch(matchId, signal);
    if (isOffered !== isRematchOffered) {
      isRematchOffered = isOffered;
      redraw();
    }
    await sleep(REMATCH_CHECK_MS);
  }
}

/**
 * Another seat that is to move may be quicker, which must not refuse this seat's move.
 * @param {Match} match
 */
const guard = ({ version, seatsToMove }) => (seatsToMove.length > 1 ? { turnVersion: version } : { expectedVersion: version });

/** @param {Match} match */
const isRevealed = ({ traits, outcome }) => !traits?.secrets || (traits.revealAtEnd && Boolean(outcome));

/**
 * @param {string} matchId
 * @param {AbortSignal} signal
 */
async function isInvitedToRematch(matchId, signal) {
  const { matches } = await call("MatchService/ListMatches", { playerId: me.id, status: "MATCH_STATUS_OPEN" }, signal);
  return matches.some((match) => match.rematchOf === matchId && !mySeats(match).length);
}

/**
 * A private match cannot be seen until its invitation has been accepted.
 * @param {HTMLElement} root
 * @param {MatchCall} callMatch
 * @param {(() => Promise<unknown>) | undefined} join
 * @returns {Promise<Match | undefined>}
 */
async function openOrJoin(root, callMatch, join) {
  try {
    return (await callMatch("GetMatch")).match;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!join || error.reason !== "MATCH_NOT_FOUND") {
      const cause = error.reason === "INVALID_MATCH_ID" ? "The link is incomplete." : capitalize(error.message);
      fill(root, card("This match cannot be shown", h("p", {}, cause), h("a", { href: "#" }, "Back to the lobby")));
      return undefined;
    }
    await new Promise((joined) => {
      const accept = button("Join", () => join().then(joined), { class: "primary" });
      fill(root, card("You are invited", h("p", {}, "This match is private. Take a seat to see it."), accept));
    });
    return (await callMatch("GetMatch")).match;
  }
}
