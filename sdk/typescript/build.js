// Builds dist/ unless it is up to date. npm runs this when it packs or links this folder.

import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

/**
 * @param {string[]} inputs
 * @param {string} stamp A file that holds the hash of the inputs at the last run.
 * @param {() => void} work
 */
function whenChanged(inputs, stamp, work) {
  const hash = createHash("sha256");
  for (const input of inputs) hash.update(input).update(readFileSync(input));
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  work();
  writeFileSync(stamp, digest);
}

/** @param {string} command Its output goes to stderr, since `npm pack` prints the tarball's name on stdout. */
const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

// npm does not install a linked folder's dependencies. The flags undo those that an outer npm passes down.
whenChanged(["package.json"], "node_modules/.installed", () => {
  const flags = "--include=dev --include=optional --global=false --dry-run=false --no-package-lock --no-save";
  run(`npm install --prefix . --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error ${flags}`);
});

const sources = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
whenChanged(["package.json", "tsconfig.json", ...sources.sort().map((name) => join("src", name))], "dist/.built", () => {
  rmSync("dist", { recursive: true, force: true });
  run("node node_modules/typescript/bin/tsc --noCheck");
});
