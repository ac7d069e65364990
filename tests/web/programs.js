// Starts the programs that the tests call, on loopback.

import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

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

export function launchBrowser() {
  return chromium.launch({ executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim() });
}

/** A rules service in Python. */
export async function pythonRules(...args) {
  const { address, ...rest } = await serve("python", [...args, "127.0.0.1:0"], /port (\d+)/);
  return { url: `http://127.0.0.1:${address}`, ...rest };
}

/** Connect Four on the bare contract, after `change` has been run on its source. */
export function connectFour(change = "pass") {
  return pythonRules("-c", `source = open("tests/web/bare_rules.py").read(); ${change}; exec(source)`);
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
