// Runs `teban up` on a free port, with a data folder of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export async function up(rulesAddress: string, variables: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "teban-"));
  const env = { ...process.env, ...variables, TEBAN_DATA_DIR: join(folder, "data") };
  async function start(listen: string) {
    const child = spawn("teban", ["up", "--json", "--listen", listen, "--rules", rulesAddress], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const ended = once(child, "exit");
    const failed = ended.then(() => Promise.reject(new Error("teban up did not start")));
    const [line] = await Promise.race([once(createInterface({ input: child.stdout }), "line"), failed]);
    return { url: (JSON.parse(line) as { url: string }).url, stop: (signal: NodeJS.Signals) => (child.kill(signal), ended) };
  }
  let server = await start("127.0.0.1:0");
  return {
    url: server.url,
    token: (...args: string[]) => execFileSync("teban", ["token", ...args], { env, encoding: "utf8" }).trim(),
    async killAndRestart() {
      await server.stop("SIGKILL");
      server = await start(new URL(server.url).host);
    },
    async stop() {
      await server.stop("SIGTERM");
      rmSync(folder, { recursive: true });
    },
  };
}
