// The template and the tutorial, in a project far from the checkout that installs a packed tarball.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { up } from "./up.js";

const repository = fileURLToPath(new URL("../../..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "teban-"));
// With NODE_TEST_CONTEXT, the project's own tests would report to this runner instead of failing.
const env = { ...process.env, NODE_TEST_CONTEXT: undefined };

function run(command: string, variables = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile("sh", ["-c", command], { cwd: project, env: { ...env, ...variables } }, (error, stdout) => {
      return error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout);
    });
  });
}

before(async () => {
  const tarball = (await run('npm pack --silent "$SDK"', { SDK: join(repository, "sdk/typescript") })).trim();
  const template = join(repository, "crates/cli/templates/typescript");
  for (const name of readdirSync(template)) {
    writeFileSync(
      join(project, name),
      readFileSync(join(template, name), "utf8").replace("TEBAN_SDK", join(project, tarball)),
    );
  }
  const page = readFileSync(join(repository, "docs/typescript.md"), "utf8");
  for (const [, code] of page.matchAll(/^```ts\n([^]*?)^```/gm)) {
    const name = /^\/\/ (\S+\.ts)\n/.exec(code)?.[1];
    assert.ok(name, `each block must begin with its file's name:\n${code}`);
    writeFileSync(join(project, name), code);
  }
  await run("npm install --prefer-offline --no-audit --no-fund");
});
after(() => rmSync(project, { recursive: true }));

test("the template and the tutorial type-check, and pass their own tests", async () => {
  assert.match(await run("npm test -- pig.test.ts", { NODE_OPTIONS: "--test-reporter=tap" }), /# pass 4\n# fail 0/);
});

test("npm start serves the games, the tutorial's clients use them, and stopping npm stops the service", async (context) => {
  const npm = spawn("npm", ["--silent", "start", "--", "pig2.ts", "127.0.0.1:0"], {
    cwd: project,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(npm, "close");
  context.after(() => (npm.kill(), closed));
  const [line] = await Promise.race([once(createInterface({ input: npm.stdout }), "line"), closed]);
  const port = /^serving my_game, pig on port (\d+)$/.exec(line)?.[1];
  assert.ok(port, line);
  const server = await up(`127.0.0.1:${port}`);
  context.after(server.stop);

  assert.match(
    await run("node --import tsx play.ts", { TEBAN_URL: server.url }),
    /^\d+ s left\n[^]*seat \d won: TARGET_REACHED\n$/,
  );
  const results = await run("node --import tsx results.ts", {
    TEBAN_URL: server.url,
    TEBAN_TOKEN: server.token("job", "--scope", "feed"),
  });
  assert.match(results, /^pig TARGET_REACHED$/m);
});
