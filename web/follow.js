// Watches a match. A tab keeps only one stream open, so the watch pauses during an analysis.

import { recover, stream } from "./api.js";

/** @import { MatchEvent } from "./types.js" */

export class MatchWatcher {
  /** @type {MatchEvent[]} */
  events = [];
  #watch = new AbortController();
  /** @type {Promise<unknown>} */
  #paused = Promise.resolve();

  /**
   * Reads events until the match ends or `signal` aborts, and resumes after each break.
   * @param {string} matchId
   * @param {AbortSignal} signal
   * @param {() => void} changed
   */
  async follow(matchId, signal, changed) {
    let cursor = "";
    while (!signal.aborted) {
      await this.#paused;
      this.#watch = new AbortController();
      const stop = AbortSignal.any([signal, this.#watch.signal]);
      try {
        let isFirst = true;
        for await (const response of stream("MatchService/WatchMatch", { matchId, cursor }, stop)) {
          cursor = response.cursor;
          this.events.push(...response.events);
          // An outage may have changed the clocks, with no event.
          if (response.events.length || isFirst) changed();
          isFirst = false;
        }
        return;
      } catch (error) {
        if (!stop.aborted) await recover(error);
      }
    }
  }

  /**
   * Closes the stream while `work` runs.
   * @param {() => Promise<void>} work
   */
  pauseFor(work) {
    this.#watch.abort();
    const done = this.#paused.then(work);
    this.#paused = done.catch(() => undefined);
    return done;
  }
}
