import { existsSync, realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { Catalog } from "./catalog.js";
import { logFailure } from "./failures.js";
import { hashCode, importGames } from "./modules.js";
import { type RulesServer, listen } from "./server.js";
import { rulesService } from "./service.js";
import { IN_WORKER, Workers } from "./workers.js";

export type { RulesServer };

/** The settings of `serve`. */
export interface ServeOptions {
  /** `HOST:PORT`, where port 0 picks a free one. The default is `TEBAN_LISTEN`, or else 127.0.0.1:7801. */
  listen?: string;
  /** The secret that callers must send. The default is `TEBAN_EXTRA_RULES_SECRET`. */
  secret?: string;
  /** The most processes in which bots think. The default is one for each core, up to 8. */
  botWorkers?: number;
}

/**
 * Serves every game that some files export, as `teban-serve` does. It takes files and not classes, because the
 * bots' processes import them too. Call it from another file than those. In a bot's process it does nothing.
 *
 * ```ts
 * const server = await serve(new URL("game.ts", import.meta.url), { listen: "127.0.0.1:0" });
 * await server.close();
 * ```
 */
export async function serve(
  files: string | URL | readonly (string | URL)[],
  options: ServeOptions = {},
): Promise<RulesServer & { games: string[] }> {
  if (IN_WORKER in globalThis) return { url: "", port: 0, games: [], close: async () => {} };
  const paths = [files].flat().map((file) => {
    if (typeof file !== "string" && !(file instanceof URL))
      throw new TypeError("serve takes the path of a file that exports the game");
    return file instanceof URL || file.startsWith("file:") ? fileURLToPath(file) : resolve(file);
  });
  const caller = paths.find(isCalling);
  if (caller) {
    throw new Error(
      `a file cannot serve itself; move the call of serve to another file, or remove it and run: teban-serve ${caller}`,
    );
  }
  const { botWorkers = Math.min(availableParallelism(), 8) } = options;
  if (!Number.isInteger(botWorkers) || botWorkers < 1)
    throw new RangeError("the number of bot workers must be a whole number from 1");

  const classes = await importGames(paths);
  const codeHash = await hashCode(paths);
  const catalog = new Catalog(classes, codeHash);
  const workers = new Workers(paths, codeHash, botWorkers);
  const address = options.listen ?? (process.env.TEBAN_LISTEN || "127.0.0.1:7801");
  const secret = options.secret ?? process.env.TEBAN_EXTRA_RULES_SECRET;
  const server = await listen(rulesService(catalog, workers.bot, logFailure), address, secret?.trim());
  const games = catalog.list();
  if (games.some(({ abilities }) => abilities)) await workers.warmUp();
  return { ...server, games: games.map(({ id }) => id), close: () => server.close().finally(() => workers.close()) };
}

/** The import of a file that awaits `serve` would wait for ever. */
function isCalling(path: string): boolean {
  const { stack = "" } = new Error();
  const real = existsSync(path) ? realpathSync(path) : path;
  return [`(${real}:`, ` ${real}:`, `${pathToFileURL(real).href}:`].some((frame) => stack.includes(frame));
}
