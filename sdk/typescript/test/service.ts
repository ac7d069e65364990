// Runs teban-serve, and calls it as a gateway does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import type { JsonObject, MessageInitShape } from "@bufbuild/protobuf";
import { createClient } from "@connectrpc/connect";
import { Http2SessionManager, createGrpcTransport } from "@connectrpc/connect-node";
import { type api, rules } from "teban";

export const COMMAND = fileURLToPath(new URL("../bin/teban-serve.js", import.meta.url));

type Step = MessageInitShape<typeof api.StepSchema>;

export const act = (seat: number, text: string): Step => ({ seat, kind: { case: "action", value: { text } } });
export const draw = (...values: number[]): Step => ({ kind: { case: "chance", value: { values } } });
export const withdrawal = (seat: number): Step => ({ seat, kind: { case: "withdrawal", value: {} } });

/** The point after some steps from a game's start. */
export function at(game: string, steps: Step[] = [], setup: { variant?: string; options?: JsonObject } = {}) {
  return { game, steps, base: { case: "setup" as const, value: setup } };
}

export async function startService(file: URL, ...flags: string[]) {
  const child = spawn(process.execPath, [COMMAND, fileURLToPath(file), "127.0.0.1:0", ...flags], {
    stdio: ["ignore", "pipe", "pipe"],
  });
  // Workers share the pipes, so this also waits for them to end.
  const closed = once(child, "close");
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  const firstLine = once(createInterface({ input: child.stdout }), "line");
  const [line] = await Promise.race([firstLine, closed.then(() => Promise.reject(new Error(`teban-serve ended: ${log}`)))]);
  const address = `127.0.0.1:${/port (\d+)/.exec(line)?.[1]}`;
  const sessionManager = new Http2SessionManager(`http://${address}`);
  const transport = createGrpcTransport({ baseUrl: `http://${address}`, sessionManager });
  return {
    address,
    transport,
    client: createClient(rules.RulesService, transport),
    /** Resolves with the log once it has the text. */
    async logged(text: string) {
      while (!log.includes(text)) await once(child.stderr, "data");
      return log;
    },
    /** Resolves with the exit code and the signal. */
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return closed.finally(() => sessionManager.abort());
    },
  };
}
