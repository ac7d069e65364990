// A match as it is now: its events, its latest position, and the moves that this player sends.

import { ApiError, call, follow, newId } from "../api.js";
import { markSeen } from "../inbox.js";
import { loadNames, playersOf } from "../names.js";
import { me, moverOf, mySeats } from "../session.js";
import { coalesced, every } from "../tasks.js";

/** @import { Board, Match, MatchCall, MatchCommand, MatchEvent } from "../types.js" */

/** An outage changes the clocks with no event, so running clocks are read this often. */
export const POLL_MS = 4000;

export class LiveMatch {
  /** @type {MatchEvent[]} */
  events = [];
  /** @type {string[]} The actions of `seat`. */
  legal = [];
  /** @type {{text: string, from: string | undefined} | undefined} A move that is on its way, and the position's text. */
  pending;
  /** When `match` was read, by `performance.now`. */
  received = performance.now();
  #legalVersion = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Match} match
   * @param {Board} board
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(match, board, changed, signal) {
    this.match = match;
    this.board = board;
    this.changed = changed;
    this.signal = signal;
  }

  /** The seat that this player plays next, if the match is active. */
  get seat() {
    return seatIn(this.match);
  }

  /** @type {MatchCall} */
  call = (method, request) =>
    call(`MatchService/${method}`, Object.assign({ matchId: this.match.matchId }, request), this.signal, Infinity);

  /** @type {MatchCommand} */
  command = async (method, request) => {
    // It is sent for as long as that takes, even once the player has left the screen.
    const sent = Object.assign({ matchId: this.match.matchId, requestId: newId() }, request);
    await call(`MatchService/${method}`, sent, undefined, Infinity).finally(this.refresh);
  };

  refresh = coalesced(async () => {
    const { match } = await this.call("GetMatch");
    const [received, seat] = [performance.now(), seatIn(match)];
    if (match.version !== this.#legalVersion) {
      const ignoreTurn = moverOf(match) === undefined;
      const isNeeded = seat !== undefined && !this.board.queues && (!ignoreTurn || this.board.previews);
      const listed = isNeeded ? await this.call("ListLegalActions", { seat, ignoreTurn }) : { actions: [], version: match.version };
      // The event that came between the two calls brings another refresh.
      if (listed.version !== match.version) return;
      [this.legal, this.#legalVersion] = [listed.actions.map(({ text }) => text), match.version];
    }
    [this.match, this.received] = [match, received];
    markSeen(match);
    this.changed();
    this.#refreshNames();
  });

  #refreshNames = coalesced(() => loadNames(playersOf([this.match]), this.signal).then(this.changed));

  /** Follows the match until it ends, or the player leaves. */
  async watch() {
    me.addEventListener("rename", this.changed, { signal: this.signal });
    const isTimed = () => this.match.clocks && this.match.status === "MATCH_STATUS_ACTIVE";
    every(POLL_MS, () => (isTimed() ? this.refresh() : document.hidden || this.#refreshNames()), this.signal);
    const request = { matchId: this.match.matchId, cursor: "" };
    this.refresh();
    for await (const { events, cursor } of follow("MatchService/WatchMatch", request, this.signal)) {
      request.cursor = cursor;
      this.events.push(...events);
      if (this.events.length > this.match.version) this.refresh();
      else if (events.length) this.changed();
    }
  }

  /**
   * @param {string} text
   * @param {Match} shown The match as the player saw it when they chose the move.
   */
  async play(text, shown) {
    const request = { action: { text }, seat: seatIn(shown), entropy: shown.traits?.chance ? newId() : undefined };
    if (this.board.queues) return this.#enqueue(request);
    if (this.pending) return;
    this.pending = { text, from: shown.position?.text };
    this.changed();
    try {
      // Unlike `expectedVersion`, this lets the move pass an offer, or another seat's simultaneous move.
      await this.command("SubmitAction", { ...request, turnVersion: shown.version });
    } finally {
      this.pending = undefined;
      this.changed();
    }
  }

  /** @param {{action: {text: string}}} request */
  #enqueue(request) {
    const sent = { matchId: this.match.matchId, requestId: newId(), ...request };
    const done = this.#queue.then(async (last) => {
      await call("MatchService/SubmitAction", sent, undefined, Infinity).catch((error) => {
        // The second click of a double click finds its skill on cooldown.
        if (!(error instanceof ApiError && error.code === "failed_precondition" && last === request.action.text)) throw error;
      });
      this.refresh();
    });
    const remember = () => request.action.text;
    this.#queue = done.then(remember, remember);
    return done;
  }
}

/** @param {Match} match */
function seatIn(match) {
  if (match.status !== "MATCH_STATUS_ACTIVE") return undefined;
  return moverOf(match) ?? mySeats(match).find((seat) => !match.withdrawnSeats.includes(seat) && !match.seatsToMove.includes(seat));
}
