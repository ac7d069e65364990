// One match: its board, and everything beside it.

import { analysis } from "./analysis.js";
import { ApiError, call, newId } from "./api.js";
import { boardFor } from "./boards/index.js";
import { controls } from "./controls.js";
import { attempt, button, card, fill, h, pause, sentence } from "./dom.js";
import { Follower } from "./follow.js";
import { matchTitle } from "./games.js";
import { movesAt, replay } from "./moves.js";
import { recordControls } from "./record.js";
import { seats, status } from "./seats.js";
import { learnNames, me, mySeats } from "./session.js";

/** @import { Game, Match } from "./types.js" */

const [REMATCH_CHECK_MS, REMATCH_CHECKS] = [3000, 100];

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {string} matchId
 * @param {string} invitationCode
 * @param {AbortSignal} signal
 */
export async function table(root, games, matchId, invitationCode, signal) {
  const ask = (/** @type {string} */ method, request = {}) => call(`MatchService/${method}`, { matchId, ...request }, signal);
  const join = () => ask("JoinMatch", { requestId: newId(), invitationCode });
  const entered = await enter(root, ask, invitationCode ? join : undefined);
  if (!entered) return;
  let latest = entered;
  const game = games.find((it) => it.id === latest.game);
  const seatNames = game?.variants.find((it) => it.id === latest.variant)?.seats ?? [];
  /** @type {number | undefined} The version that is shown, unless that is the newest. */
  let version;
  let [shown, received, isStale, isDue, isDrawing, isRematchOffered] = [latest, 0, true, false, false, false];

  const command = async (/** @type {string} */ method, request = {}) => {
    await ask(method, { requestId: newId(), ...request }).finally(refresh);
  };
  const follower = new Follower();
  const board = boardFor(latest.game, {
    signal,
    ask,
    act: (action) => command("SubmitAction", { action, expectedVersion: shown.version }),
  });
  const players = seats(seatNames, signal);
  const moves = replay(latest.game, (to) => {
    version = to;
    redraw();
  });
  const advice = analysis(latest.game, follower, () => ({ matchId, version: shown.version }), signal);
  const [headline, buttons, tools] = [h("p", { class: "status", role: "status" }), h("div", { class: "controls" }), h("div")];
  const heading = card(matchTitle(latest, games), headline, players.element, buttons);
  heading.classList.add("players");
  const beside = [heading, card("Moves", moves.element, tools), game?.abilities?.analysis && advice.element];
  root.className = "table";
  fill(root, board.element, h("div", { class: "beside stack" }, ...beside));

  function refresh() {
    isStale = true;
    redraw();
  }

  /** However many events come, one drawing is under way, and one more follows it. */
  async function redraw() {
    isDue = true;
    if (isDrawing) return;
    isDrawing = true;
    while (isDue && !signal.aborted) {
      isDue = false;
      await attempt(draw);
    }
    isDrawing = false;
  }

  async function draw() {
    if (isStale) {
      isStale = false;
      latest = (await ask("GetMatch")).match;
      received = performance.now();
      await learnNames([latest]);
    }
    const asked = version;
    shown = asked === undefined ? latest : (await ask("GetMatch", { version: asked })).match;
    // The clocks of a match in play go on, whatever position is looked at.
    const isPast = asked !== undefined && latest.outcome;
    players.show(isPast ? shown : { ...latest, scores: shown.scores }, isPast ? undefined : received);
    const mine = mySeats(latest).filter((seat) => !latest.withdrawnSeats.includes(seat));
    const mover = mine.find((seat) => latest.seatsToMove.includes(seat) && !latest.seats[seat].botLevel);
    const isLive = asked === undefined && latest.status === "MATCH_STATUS_ACTIVE";
    const [seat, canMove] = [mover ?? mine.at(0), isLive && mover !== undefined];

    headline.textContent = asked === undefined ? status(latest, seatNames) : "You are looking at an earlier position.";
    document.title = canMove ? "Your move · teban" : "teban";
    const played = movesAt(follower.events, latest.version);
    fill(buttons, controls(latest, seat, { moves: played, isRematchOffered }, { command, ask, join: () => join().finally(refresh) }));
    root.classList.toggle("in-play", latest.status === "MATCH_STATUS_ACTIVE");
    fill(tools, recordControls(shown, game, ask));
    moves.show(played, asked);
    advice.keepOnlyFor(shown.version);
    const viewpoint = mySeats(latest)[0] ?? 0;
    const line = movesAt(follower.events, shown.version);
    // A finished match whose rules are gone has no position.
    board.element.hidden = !shown.position;
    if (!shown.position) return;
    await board.show({ match: shown, moves: line, seat: isLive ? seat : undefined, canMove, viewpoint });
  }

  redraw();
  await follower.follow(matchId, signal, refresh);
  if (!mySeats(latest).length || latest.seats.every((it) => !it.playerId || it.playerId === me.id)) return;
  // The match's stream has ended, so for a few minutes the rematch is looked for.
  for (let checks = 0; checks < REMATCH_CHECKS && !signal.aborted; checks++) {
    const isOffered = await isInvitedToRematch(matchId, signal);
    if (isOffered !== isRematchOffered) {
      isRematchOffered = isOffered;
      redraw();
    }
    await pause(REMATCH_CHECK_MS);
  }
}

/**
 * @param {string} matchId
 * @param {AbortSignal} signal
 */
async function isInvitedToRematch(matchId, signal) {
  /** @type {{matches: Match[]}} */
  const { matches } = await call("MatchService/ListMatches", { playerId: me.id, status: "MATCH_STATUS_OPEN" }, signal);
  return matches.some((it) => it.rematchOf === matchId && !mySeats(it).length);
}

/**
 * A private match cannot be seen until its invitation has been taken up.
 * @param {HTMLElement} root
 * @param {(method: string) => Promise<any>} ask
 * @param {(() => Promise<unknown>) | undefined} join
 * @returns {Promise<Match | undefined>}
 */
async function enter(root, ask, join) {
  try {
    return (await ask("GetMatch")).match;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!join || error.reason !== "MATCH_NOT_FOUND") {
      const cause = error.reason === "INVALID_MATCH_ID" ? "The link is incomplete." : sentence(error.message);
      fill(root, card("This match cannot be shown", h("p", {}, cause), h("a", { href: "#" }, "Back to the lobby")));
      return undefined;
    }
    await new Promise((joined) => {
      const accept = button("Join", () => join().then(joined), { class: "primary" });
      fill(root, card("You are invited", h("p", {}, "This match is private. Take a seat to see it."), accept));
    });
    return (await ask("GetMatch")).match;
  }
}
