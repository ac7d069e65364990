// The processes in which bots think, so that Judge never waits for a search.

import { type ChildProcess, fork } from "node:child_process";
import { setPriority } from "node:os";
import { fileURLToPath } from "node:url";

import { toBinary } from "@bufbuild/protobuf";

import { ChooseActionRequestSchema } from "../gen/teban/rules/v1/rules_pb.js";
import type { Bot, Choice } from "./service.js";

/** A global that marks a bot's process. It is registered, since a project may have its own copy of this package. */
export const IN_WORKER = Symbol.for("teban.inWorker");

const NICENESS = 10;
/** A worker shares its time among its searches. Past this many, a bot plays at random. */
const MAX_SEARCHES = 256;
/** A worker that has been silent for this long, with an answer overdue, is stuck in the game's code. */
const HANG_MS = 2_000;
const MAX_TIME_MS = 600_000;

/** A search to begin, or to end at once if it has no request. The deadline is by `monotonicMs`. */
export interface Order {
  id: number;
  request?: Uint8Array;
  deadline: number;
}

/** An answer. A worker also sends one with no id to say that it is ready. */
export interface Reply {
  id?: number;
  choice?: Choice;
}

/** Unlike `performance.now`, it is the same in every process. */
export function monotonicMs(): number {
  return Number(process.hrtime.bigint() / 1_000n) / 1_000;
}

class Worker {
  readonly searches = new Map<number, (choice: Choice | undefined) => void>();
  /** Settles when the worker has loaded the games, or has died. */
  readonly ready: Promise<void>;
  readonly #process: ChildProcess;
  readonly #ended: Promise<void>;
  #lastReplyTime: number | undefined;

  constructor(args: readonly string[], onEnd: () => void) {
    const program = fileURLToPath(new URL("worker.js", import.meta.url));
    // The parent's flags, such as --inspect or --test, are not meant for workers.
    this.#process = fork(program, args, {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "inherit", "inherit", "ipc"],
    });
    try {
      if (this.#process.pid) setPriority(this.#process.pid, NICENESS);
    } catch {
      // The service already runs at a lower priority.
    }
    this.#ended = new Promise<unknown>((resolve) => this.#process.on("exit", resolve).on("error", resolve)).then(() => {
      onEnd();
      for (const answer of this.searches.values()) answer(undefined);
      this.searches.clear();
    });
    this.ready = Promise.race([this.#ended, new Promise<void>((resolve) => this.#process.once("message", () => resolve()))]);
    this.#process.on("message", ({ id = -1, choice }: Reply) => {
      this.#lastReplyTime = monotonicMs();
      this.searches.get(id)?.(choice);
      this.searches.delete(id);
    });
  }

  send(order: Order): void {
    // If the worker has died, its searches end with it.
    this.#process.send(order, () => {});
  }

  /** Kills the worker if it does not answer this overdue search. The time that it takes to start does not count. */
  async expect(id: number): Promise<void> {
    await this.ready;
    setTimeout(() => {
      if (!this.searches.has(id)) return;
      if (monotonicMs() - (this.#lastReplyTime ?? 0) < HANG_MS) return void this.expect(id);
      console.error("a bot's process hangs, and is replaced; does one of the game's methods never return?");
      void this.kill();
    }, HANG_MS).unref();
  }

  kill(): Promise<void> {
    this.#process.kill("SIGKILL");
    return this.#ended;
  }
}

export class Workers {
  readonly #workers = new Set<Worker>();
  readonly #args: readonly string[];
  readonly #limit: number;
  #nextId = 0;
  #isClosed = false;

  constructor(files: readonly string[], codeHash: string, limit: number) {
    this.#args = [String(process.pid), codeHash, ...files];
    this.#limit = limit;
  }

  /** Starts one worker ahead of the first request. The others start when they are needed. */
  warmUp(): Promise<void> {
    return this.#leastBusy().ready;
  }

  readonly bot: Bot = (request, givenMs, signal) => {
    const worker = this.#isClosed ? undefined : this.#leastBusy();
    if (!worker || worker.searches.size >= MAX_SEARCHES) return Promise.resolve(undefined);
    const id = this.#nextId++;
    const timeMs = Math.min(givenMs, MAX_TIME_MS);
    // The search ends early enough for its answer to travel.
    const deadline = monotonicMs() + timeMs - Math.min(timeMs / 4, 50);
    return new Promise((resolve) => {
      const timer = setTimeout(() => (resolve(undefined), void worker.expect(id)), timeMs);
      worker.searches.set(id, (choice) => (clearTimeout(timer), resolve(choice)));
      worker.send({ id, deadline, request: toBinary(ChooseActionRequestSchema, request) });
      signal.addEventListener("abort", () => worker.searches.has(id) && worker.send({ id, deadline: 0 }));
    });
  };

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#workers].map((worker) => worker.kill()));
  }

  #leastBusy(): Worker {
    const [least] = [...this.#workers].sort((a, b) => a.searches.size - b.searches.size);
    if (least && (least.searches.size === 0 || this.#workers.size >= this.#limit)) return least;
    const worker: Worker = new Worker(this.#args, () => this.#workers.delete(worker));
    this.#workers.add(worker);
    return worker;
  }
}
