// What the service's process and the bots' processes, which both run a game's code, have in common.

import { Worker } from "node:worker_threads";

import { logFailure } from "./failures.js";

/** The process then ends with its parent, and outlives a promise that a game lets fail. */
export function runAsChild(parentId: number): void {
  new Worker(new URL("watchdog.js", import.meta.url), { workerData: parentId }).unref();
  process.on("disconnect", () => process.exit());
  // Nothing tells which game it was, so the text counts as secret.
  process.on("unhandledRejection", (error) => logFailure("an async function of a game", error, true));
}
