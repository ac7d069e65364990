// Loads the games that TypeScript or JavaScript files export.

import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

import type { GameClass } from "../game/definition.js";

export async function importGames(files: readonly string[]): Promise<GameClass[]> {
  // It teaches Node to import TypeScript.
  await import("tsx" as string);
  const games: GameClass[] = [];
  for (const file of files) {
    if (!existsSync(file)) throw new Error(`there is no file ${file}`);
    const exported = (await import(pathToFileURL(file).href)) as Record<string, unknown>;
    // A CommonJS module has its exports inside `default`.
    const found = [...Object.values(exported), ...Object.values(exported.default ?? {})].filter(isGameClass);
    if (found.length === 0)
      throw new Error(`${file} exports no game; export a class that extends Game and has a "static id"`);
    games.push(...found);
  }
  return games;
}

/** A hash of the files and all that they import. Replicas with the same code can then read each other's states. */
export async function hashCode(files: readonly string[]): Promise<string> {
  const esbuild = await import("esbuild");
  const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };
  const hash = createHash("sha256").update(version);
  try {
    for (const file of files) {
      const settings = {
        bundle: true,
        write: false,
        minifyWhitespace: true,
        platform: "node",
        format: "esm",
        logLevel: "silent",
      } as const;
      const { outputFiles } = await esbuild.build({ ...settings, entryPoints: [file], external: ["teban"] });
      hash.update(outputFiles[0].contents);
    }
  } catch {
    // Code that cannot be bundled, such as a native module, counts as changed at every start.
    hash.update(randomUUID());
  } finally {
    await esbuild.stop();
  }
  return hash.digest("hex").slice(0, 16);
}

/** `instanceof` would fail if the project has its own copy of this package. */
function isGameClass(value: unknown): value is GameClass {
  return typeof value === "function" && "id" in value && "toMove" in (value.prototype ?? {});
}
