// Starts the programs that the tests call, on loopback.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** Runs a program until it is stopped, and waits for the line that says where it serves. */
export async function serve(command, args, pattern, stream = "stdout") {
  const stdio = ["ignore", ...["stdout", "stderr"].map((name) => (name === stream ? "pipe" : "ignore"))];
  const child = spawn(command, args, { stdio });
  const ended = once(child, "exit");
  const lines = createInterface({ input: child[stream] });
  const address = await new Promise((resolve, reject) => {
    lines.on("line", (line) => pattern.test(line) && resolve(pattern.exec(line)[1]));
    ended.then(() => reject(new Error(`${command} did not start`)));
  });
  const stop = () => {
    child.kill("SIGCONT");
    child.kill();
    return ended;
  };
  return { address, child, stop };
}

/** The Python example, after `change` has been run on it. */
export async function connectFour(change = "pass") {
  const script = `source = open("examples/connect_four/rules.py").read(); ${change}; exec(source)`;
  const { address, ...rest } = await serve("python", ["-c", script, "127.0.0.1:0"], /port (\d+)/);
  return { url: `http://127.0.0.1:${address}`, ...rest };
}

/** Gives a command's JSON, whatever its status. */
export function teban(...args) {
  return new Promise((resolve) => execFile("teban", ["--json", ...args], (_, out) => resolve(out))).then(JSON.parse);
}

export async function up(...flags) {
  const folder = mkdtempSync(join(tmpdir(), "teban-"));
  const here = ["--data-dir", join(folder, "data")];
  const start = (listen) => serve("teban", ["up", "--json", "--listen", listen, ...here, ...flags], /"url":"([^"]+)"/);
  let server = await start("127.0.0.1:0");
  return {
    url: server.address,
    teban: (...args) => teban(...args, ...here),
    async restart() {
      await server.stop();
      server = await start(new URL(server.address).host);
    },
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
