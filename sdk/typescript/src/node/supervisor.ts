// Runs teban-serve in a child process. A game that never returns blocks that process's signal handlers, but not these.

import { fork } from "node:child_process";
import { fileURLToPath } from "node:url";

const TICK_MS = 200;
/** The service sends a heartbeat every half second. */
const BLOCKED_MS = 3_000;
/** Longer than the service's own wait for calls in flight. */
const STOP_MS = 3_500;

const parentId = process.ppid;
// npm runs a script in a shell, which may die without passing the signal on.
const isRunByNpm = /^(exec )?teban-serve\b[^&]*$/.test(process.env.npm_lifecycle_script ?? "");
const service = fork(fileURLToPath(new URL("command.js", import.meta.url)), process.argv.slice(2));
/** Counted in ticks, so that a machine's sleep does not count. It is undefined until the games have loaded. */
let silentMs: number | undefined;
let isStopping = false;

function stop(): void {
  if (isStopping) return;
  isStopping = true;
  service.kill("SIGTERM");
  setTimeout(() => {
    console.error("teban-serve: the service does not stop, so it is killed");
    service.kill("SIGKILL");
  }, STOP_MS);
}

process.on("SIGINT", stop).on("SIGTERM", stop);
service.on("message", () => (silentMs = 0));
service.on("exit", (code, signal) => {
  if (signal && !isStopping) console.error(`teban-serve: the service was ended by ${signal}`);
  process.exit(code ?? 1);
});
setInterval(() => {
  if (isRunByNpm && process.ppid !== parentId) stop();
  if (silentMs === undefined || (silentMs += TICK_MS) !== BLOCKED_MS) return;
  console.error(
    `teban-serve: the service has been blocked for ${BLOCKED_MS / 1_000} s; does one of the game's methods never return?`,
  );
}, TICK_MS);
