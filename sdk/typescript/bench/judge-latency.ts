// Times Judge in an idle service, and while level 5 bots fill its workers. Usage: npx tsx bench/judge-latency.ts

import assert from "node:assert/strict";
import { availableParallelism } from "node:os";

import { durationFromMs } from "teban";

import { act, at, startService } from "../test/service.js";

const ROUNDS = 5;
const CALLS = 1_000;

const { client, stop } = await startService(new URL("../../../examples/hearts/hearts.ts", import.meta.url));
try {
  // A deal, the four passes and the first trick, after which a bot has many cards to choose from.
  const { standing } = await client.start({ game: "hearts", maxFormat: 2 });
  const line = at("hearts", [{ kind: { case: "chance", value: { values: standing?.chance.map((bound) => bound >> 1) } } }]);
  const next = async () => {
    const seat = (await client.view({ point: line })).standing?.seatsToMove[0] ?? 0;
    return { seat, legalActions: (await client.listLegalActions({ point: line, seat })).actions.map(({ text }) => text) };
  };
  for (let move = 0; move < 8; move++)
    await next().then(({ seat, legalActions }) => line.steps.push(act(seat, legalActions[0])));
  const { seat, legalActions } = await next();
  assert.ok(legalActions.length > 1, "a forced move needs no search");
  const { position: view } = await client.view({ point: line, viewer: seat });
  const { state = {} } = await client.rebuild({ point: line });
  const move = {
    point: { game: "hearts", base: { case: "state", value: state } } as const,
    steps: [act(seat, legalActions[0])],
  };

  const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];
  const medianMs = async () => {
    const times = [];
    for (let call = 0; call < CALLS; call++) {
      const began = performance.now();
      await client.judge({ cases: [move] });
      times.push(performance.now() - began);
    }
    return median(times);
  };
  const withBots = async () => {
    let isTiming = true;
    const bots = Array.from({ length: 4 * availableParallelism() }, async () => {
      const request = { point: at("hearts"), seat, level: 5, view, legalActions, time: durationFromMs(2_000) };
      while (isTiming) assert.equal((await client.chooseAction(request)).violation, undefined);
    });
    const result = await medianMs();
    isTiming = false;
    await Promise.all(bots);
    return result;
  };

  // The first round warms the service up, and starts its workers.
  await withBots();
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [idle, busy] = [await medianMs(), await withBots()];
    console.log(`idle ${idle.toFixed(2)} ms, with bots ${busy.toFixed(2)} ms`);
    ratios.push(busy / idle);
  }
  console.log(`median ratio: ${median(ratios).toFixed(2)}`);
} finally {
  await stop();
}
