import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";

import { choose } from "../bots/choose.js";
import type { GameClass, OptionValues } from "../game/definition.js";
import { Catalog } from "./catalog.js";
import { toViolation } from "./failures.js";
import { toQuestion } from "./question.js";
import { listen } from "./server.js";
import { type Bot, rulesService } from "./service.js";

/** The settings of `check`. */
export interface CheckOptions {
  /** Check only this variant. */
  variant?: string;
  options?: OptionValues;
  /** How many games to play of each variant. The default is 10. */
  games?: number;
  /** Stop each game after this many moves. The default is 200. */
  maxMoves?: number;
  /** The same seed plays the same games. The default is 1. */
  seed?: number;
}

/** A way in which a game breaks the contract, or may. */
export interface Fault {
  game?: string;
  variant?: string;
  reason: string;
  message: string;
  /** The steps that led to it. */
  actions?: string[];
}

/** What `teban rules check` found. */
export interface CheckReport {
  variants: { game: string; variant: string; moves: number; draws: number; twins: number }[];
  faults: Fault[];
  warnings: Fault[];
}

/** A game failed its check. If the game's own code threw, that exception is the `cause`. */
export class CheckError extends Error {
  override readonly name = "CheckError";
  readonly faults: Fault[];

  constructor(faults: Fault[], cause: unknown) {
    const lines = faults.map(faultText);
    const stack = cause instanceof Error ? [`The game threw ${cause.stack}`] : [];
    super([...lines, ...stack].join("\n"), cause === undefined ? undefined : { cause });
    this.faults = faults;
  }
}

/**
 * Plays random games with `teban rules check`, and throws a `CheckError` if the game breaks the contract or leaks a
 * secret. Each warning is also emitted as a process warning. The program is `TEBAN_BIN`, or `teban` on the PATH.
 *
 * ```ts
 * test("the game keeps the contract", async () => void (await check(Pig)));
 * ```
 */
export async function check(games: GameClass | readonly GameClass[], options: CheckOptions = {}): Promise<CheckReport> {
  const catalog = new Catalog([games].flat(), randomUUID());
  const thrown: unknown[] = [];
  const remember = (error: unknown) => void (thrown.length === 0 && thrown.push(error));
  const secret = randomUUID();
  const server = await listen(
    rulesService(catalog, botInThisProcess(catalog, remember), (_, error) => remember(error)),
    "127.0.0.1:0",
    secret,
  );
  try {
    const { output, failure } = await run(["--json", "rules", "check", server.url, ...flags(options)], secret);
    if (output.faults?.length) throw new CheckError(output.faults, thrown[0]);
    if (failure !== undefined)
      throw new CheckError(
        [{ reason: output.error?.reason ?? "CHECK_FAILED", message: output.error?.message ?? failure }],
        thrown[0],
      );
    for (const warning of output.warnings ?? []) process.emitWarning(faultText(warning), "TebanWarning");
    return output as CheckReport;
  } finally {
    await server.close();
  }
}

function faultText({ game, variant, reason, message, actions }: Fault): string {
  const after = actions ? `\n  after ${actions.join(" ") || "the start"}` : "";
  return `${game ? `${game} ${variant}: ` : ""}${reason}: ${message}${after}`;
}

/** Here the author gets a bot's exception with its stack. */
function botInThisProcess(catalog: Catalog, report: (error: unknown) => void): Bot {
  return async (request, timeMs) => {
    const deadline = performance.now() + timeMs;
    try {
      const thinking = choose(toQuestion(catalog, request));
      for (;;) {
        const { done, value } = thinking.next(performance.now() >= deadline);
        if (done) return { action: value };
      }
    } catch (error) {
      return { violation: toViolation(error, report) };
    }
  };
}

function flags({ variant, options = {}, games, maxMoves, seed }: CheckOptions): string[] {
  const given = Object.entries({ variant, games, "max-moves": maxMoves, seed }).filter(([, value]) => value !== undefined);
  return [
    ...given.map(([flag, value]) => `--${flag}=${value}`),
    ...Object.entries(options).map(([name, value]) => `--option=${name}=${value}`),
  ];
}

type Output = Partial<CheckReport> & { error?: { reason: string; message: string } };

function run(args: string[], secret: string): Promise<{ output: Output; failure?: string }> {
  const program = process.env.TEBAN_BIN || "teban";
  const env = { ...process.env, TEBAN_EXTRA_RULES_SECRET: secret };
  return new Promise((resolve, reject) => {
    execFile(program, args, { env, maxBuffer: 64 << 20 }, (error, stdout, stderr) => {
      if (typeof error?.code === "string") {
        return reject(
          new Error(`cannot run ${program} (${error.code}); install teban and put it on the PATH, or set TEBAN_BIN to it`),
        );
      }
      try {
        resolve({ output: JSON.parse(stdout) as Output, failure: error ? stderr.trim() || error.message : undefined });
      } catch {
        resolve({ output: {}, failure: stderr.trim() || `${program} printed no report` });
      }
    });
  });
}
