// A process in which bots think. Its searches take turns, so a strong bot does not keep a weak one waiting.

import { fromBinary } from "@bufbuild/protobuf";

import { type Thinking, choose } from "../bots/choose.js";
import { ChooseActionRequestSchema } from "../gen/teban/rules/v1/rules_pb.js";
import { Catalog } from "./catalog.js";
import { runAsChild } from "./child.js";
import { logFailure, toViolation } from "./failures.js";
import { importGames } from "./modules.js";
import { toQuestion } from "./question.js";
import type { Choice } from "./service.js";
import { IN_WORKER, type Order, type Reply, monotonicMs } from "./workers.js";

const SLICE_MS = 2;

interface Job {
  game: string;
  thinking: Thinking;
  deadline: number;
}

const [parentId, codeHash, ...files] = process.argv.slice(2);
runAsChild(Number(parentId));
Reflect.set(globalThis, IN_WORKER, true);
// Ctrl-C reaches the whole process group. The service ends its workers once its calls are answered.
process.on("SIGINT", () => {});

const catalog = new Catalog(await importGames(files), codeHash);
const jobs = new Map<number, Job>();

function reply(message: Reply): void {
  process.send?.(message, undefined, undefined, () => {});
}

/** Thinks for one slice, and gives the choice once it is made. */
function advance({ game, thinking, deadline }: Job): Choice | undefined {
  const sliceEnd = monotonicMs() + SLICE_MS;
  try {
    for (let now = monotonicMs(); now < sliceEnd || now >= deadline; now = monotonicMs()) {
      const { done, value } = thinking.next(now >= deadline);
      if (done) return { action: value };
    }
    return undefined;
  } catch (error) {
    return { violation: toViolation(error, (error) => logFailure(game, error, catalog.hasSecrets(game))) };
  }
}

function runNext(): void {
  const now = monotonicMs();
  const [id, job] = [...jobs].find(([, { deadline }]) => deadline <= now) ?? [...jobs][0];
  const choice = advance(job);
  jobs.delete(id);
  if (choice) reply({ id, choice });
  else jobs.set(id, job);
  if (jobs.size > 0) setImmediate(runNext);
}

process.on("message", ({ id, request, deadline }: Order) => {
  const running = jobs.get(id);
  if (running) running.deadline = deadline;
  if (!request) return;
  const asked = fromBinary(ChooseActionRequestSchema, request);
  const thinking = (function* () {
    return yield* choose(toQuestion(catalog, asked));
  })();
  if (jobs.size === 0) setImmediate(runNext);
  jobs.set(id, { game: asked.point?.game ?? "", thinking, deadline });
});
reply({});
