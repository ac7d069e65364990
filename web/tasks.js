// Work that takes time.

import { attempt } from "./dom.js";

/** @param {number} time In milliseconds. */
export function sleep(time) {
  return new Promise((resolve) => setTimeout(resolve, time));
}

/**
 * Runs `work` at most once at a time. Calls that come during a run are merged into one more, and all wait for that.
 * @param {() => Promise<unknown>} work
 */
export function coalesced(work) {
  /** @type {Promise<void> | undefined} */
  let running;
  let isWanted = false;
  const run = async () => {
    while (isWanted) {
      isWanted = false;
      await attempt(work);
    }
    running = undefined;
  };
  return () => {
    isWanted = true;
    return (running ??= run());
  };
}

/**
 * Gives signals of which each aborts the one before, so that only the newest of some requests counts.
 * @param {AbortSignal} signal Aborts them all.
 */
export function superseding(signal) {
  let current = new AbortController();
  return () => {
    current.abort();
    current = new AbortController();
    return AbortSignal.any([signal, current.signal]);
  };
}

/**
 * @param {number} interval In milliseconds.
 * @param {() => unknown} work
 * @param {AbortSignal} signal
 */
export function every(interval, work, signal) {
  const timer = setInterval(work, interval);
  if (signal.aborted) clearInterval(timer);
  signal.addEventListener("abort", () => clearInterval(timer));
}
