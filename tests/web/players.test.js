// The example players, across a restart of the server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { up } from "./programs.js";

for (const [cwd, command, ...args] of [
  ["examples/python_player", "python", "player.py"],
  ["examples/typescript_player", "npm", "--silent", "start"],
]) {
  test(`${cwd} gets every event once and finishes its game`, async (context) => {
    const server = await up();
    context.after(server.stop);
    const env = { ...process.env, TEBAN_URL: server.url };
    const player = spawn(command, args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
    const [ended, lines] = [once(player, "exit"), []];
    for await (const line of createInterface({ input: player.stdout })) {
      if (lines.push(line) === 4) await server.restart();
    }
    assert.deepEqual(await ended, [0, null]);
    assert.deepEqual(lines.map(parseFloat), lines.map((_, index) => index + 1));
    assert.match(lines.at(-1), /match_?ended/i);
  });
}
