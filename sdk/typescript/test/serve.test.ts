// teban-serve, as a gateway and an operator meet it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { Code, createClient } from "@connectrpc/connect";
import { durationFromMs } from "teban";

import { Health, HealthCheckResponse_ServingStatus as Status } from "../src/gen/grpc/health/v1/health_pb.js";
import { COMMAND, act, at, draw, startService, withdrawal } from "./service.js";

const GAMES = new URL("games.ts", import.meta.url);
const AMPLE = durationFromMs(120_000);
let service: Awaited<ReturnType<typeof startService>>;

before(async () => void (service = await startService(GAMES, "--bot-workers", "1")));
after(() => service.stop());

const judge = async (point: ReturnType<typeof at> & { rulesVersion?: string }, ...steps: ReturnType<typeof act>[]) =>
  (await service.client.judge({ cases: [{ point, steps }] })).verdicts[0];

test("a game lists bots unless all its variants have secrets and it has no hook for them", async () => {
  const { games } = await service.client.listGames({});
  const levels = Object.fromEntries(games.map(({ id, abilities }) => [id, abilities?.botLevels]));
  assert.deepEqual(levels, { auction: 5, changed: 5, dice: 5, fragile: undefined, moody: 5, race: 5, solo: 5 });
  assert.deepEqual(
    games.find(({ id }) => id === "race")?.options.map(({ choices }) => choices),
    [[], ["slow", "fast"], ["false", "true"]],
  );
});

test("Start fills in defaults, and keeps traits from an old gateway", async () => {
  const { setup } = await service.client.start({ game: "race", setup: { options: { goal: "3" } } });
  assert.deepEqual([setup?.variant, setup?.options], ["three", { goal: 3, mode: "slow", loud: false }]);
  assert.equal((await service.client.start({ game: "dice", maxFormat: 1 })).violation?.reason, "GATEWAY_TOO_OLD");
  assert.equal((await service.client.start({ game: "chess" })).violation?.reason, "UNKNOWN_GAME");
});

test("an exception fails only its own case, and its text stays out of the log", async () => {
  const cases = ["wait", "throw", "wait"].map((text) => ({ point: at("fragile"), steps: [act(0, text)] }));
  const { verdicts } = await service.client.judge({ cases });
  assert.deepEqual(
    verdicts.map(({ violation }) => violation?.reason),
    [undefined, "RULES_FAILED", undefined],
  );
  assert.doesNotMatch(await service.logged("Fragile.apply"), /sleeve/);
});

test("bad steps are refused, and never fail the call", async () => {
  const dealt = at("dice", [draw(0)]);
  for (const [point, step, reason] of [
    [at("dice"), draw(3), "INVALID_CHANCE"],
    [at("dice"), draw(0, 0), "INVALID_CHANCE"],
    [at("dice"), act(0, "roll"), "NOT_YOUR_TURN"],
    [dealt, draw(0), "INVALID_LINE"],
    [dealt, act(-1, "roll"), "INVALID_SEAT"],
    [dealt, act(0, ""), "MALFORMED_ACTION"],
    [dealt, act(0, "x".repeat(100_000)), "ILLEGAL_ACTION"],
    [dealt, {}, "MALFORMED_ACTION"],
    [at("dice", [draw(0), withdrawal(9)]), act(0, "roll"), "INVALID_SEAT"],
  ] as const) {
    const { violation } = await judge(point, step);
    assert.equal(violation?.reason, reason);
    assert.ok(violation.message.length < 200);
  }
});

test("stored steps are not judged, and a match keeps the rules that it began under", async () => {
  assert.equal((await judge(at("changed"), act(0, "Two"))).violation?.reason, "ILLEGAL_ACTION");
  assert.equal((await judge({ ...at("changed"), rulesVersion: "1" }, act(0, "Two"))).violation, undefined);
  assert.deepEqual((await judge(at("changed", [act(0, "Two")]), act(1, "One"))).rulings[0].effects, { total: 3 });
});

test("a line of 5,000 steps is judged in one case", async () => {
  const steps = Array.from({ length: 5_000 }, (_, index) => act(index % 3, "One"));
  const { rulings } = await judge(at("race", [], { options: { goal: 5_000 } }), ...steps);
  assert.deepEqual([rulings.length, rulings.at(-1)?.standing?.outcome?.winners], [5_000, [1]]);
});

test("a state resumes in the middle of a draw, and a damaged one is unknown", async () => {
  const { state } = await judge(at("dice", [draw(0)]), act(0, "roll"), draw(5));
  assert.ok(state);
  const from = async (data: Uint8Array) => {
    const point = { game: "dice", base: { case: "state", value: { ...state, data } } } as const;
    return (await service.client.judge({ cases: [{ point, steps: [draw(1)] }] })).verdicts[0];
  };
  assert.deepEqual((await from(state.data)).rulings[0].standing?.scores, [8, 0, 0]);
  for (const data of [
    new Uint8Array(),
    state.data.slice(0, -1),
    state.data.map((byte, at) => (at === 40 ? byte ^ 1 : byte)),
  ]) {
    assert.equal((await from(data)).violation?.reason, "UNKNOWN_STATE");
  }
});

test("the revision changes with any file that the game imports, and only then", async (context) => {
  // With no package.json, this is also a CommonJS project.
  const folder = mkdtempSync(join(tmpdir(), "teban-"));
  context.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(fileURLToPath(new URL("..", import.meta.url)), join(folder, "node_modules/teban"));
  const members =
    "static id = 'g'; static seats = ['a']; static secrets = true; legal() { return [ACTION]; } apply() {} outcome() {} view() { return []; }";
  writeFileSync(
    join(folder, "game.ts"),
    `import { Game } from "teban"; import { ACTION } from "./action.js"; export default class extends Game { ${members} }`,
  );
  const revisions = [];
  for (const action of ["a", "a", "b"]) {
    writeFileSync(join(folder, "action.ts"), `export const ACTION = "${action}";`);
    const { client, stop } = await startService(pathToFileURL(join(folder, "game.ts")));
    revisions.push((await client.start({ game: "g", maxFormat: 2 }).finally(stop)).state?.revision);
  }
  assert.equal(revisions[0], revisions[1]);
  assert.notEqual(revisions[1], revisions[2]);
});

test("a bot's choice depends only on the request, and it answers even with no time", async () => {
  const request = { point: at("race", [], { options: { goal: 30 } }), level: 2, time: AMPLE };
  const choices = () =>
    Promise.all(
      [...Array(12).keys()].map(
        async (seed) => (await service.client.chooseAction({ ...request, seed: BigInt(seed) })).action,
      ),
    );
  const first = await choices();
  assert.deepEqual(new Set(first), new Set(["One", "Two"]));
  assert.deepEqual(await choices(), first);
  assert.match((await service.client.chooseAction({ ...request, time: undefined })).action, /^(One|Two)$/);
  assert.equal((await service.client.chooseAction({ ...request, level: 6 })).violation?.reason, "INVALID_BOT_LEVEL");
});

test("a bot with secrets takes the withdrawn seats from the request", async () => {
  const request = { point: at("auction"), view: { detail: { worth: 4 } }, legalActions: ["0", "4"], level: 2, time: AMPLE };
  assert.equal((await service.client.chooseAction({ ...request, withdrawnSeats: [1] })).action, "4");
  assert.equal((await service.client.chooseAction({ ...request, withdrawnSeats: [9] })).violation?.reason, "INVALID_SEAT");
});

test("Judge answers while a bot hangs, and a worker that hangs or dies is replaced", async () => {
  const choose = async (level: number, time = AMPLE, seed = 0n) =>
    (await service.client.chooseAction({ point: at("moody"), level, time, seed })).action;
  assert.match(await choose(2, durationFromMs(200)), /^(One|Two)$/);
  await service.logged("stuck");
  assert.equal((await judge(at("race"), act(0, "One"))).rulings.length, 1);
  await service.logged("is replaced");
  assert.match(await choose(3), /^(One|Two)$/);
  assert.deepEqual(await Promise.all([0n, 1n, 2n, 3n, 4n, 5n].map((seed) => choose(1, AMPLE, seed))), Array(6).fill("Two"));
});

test("the secret guards every call but health, and SIGINT stops the service cleanly", async (context) => {
  const { client, transport, stop } = await startService(GAMES, "--secret", "sesame");
  context.after(() => stop());
  for (const authorization of ["", "Bearer sesam", "sesame"]) {
    await assert.rejects(client.listGames({}, { headers: { authorization } }), { code: Code.Unauthenticated });
  }
  assert.ok((await client.listGames({}, { headers: { authorization: "Bearer sesame" } })).games.length > 0);
  assert.equal((await createClient(Health, transport).check({})).status, Status.SERVING);
  assert.deepEqual(await stop("SIGINT"), [0, null]);
});

test("SIGKILL leaves no worker behind, even one that hangs", async () => {
  const { client, logged, stop } = await startService(GAMES);
  const asked = assert.rejects(client.chooseAction({ point: at("moody"), level: 2, time: AMPLE }));
  await logged("stuck");
  assert.deepEqual(await stop("SIGKILL"), [null, "SIGKILL"]);
  await asked;
});

test("a game's promise fails only its own request, and an endless loop is reported and can be stopped", async (context) => {
  const { client, logged, stop } = await startService(new URL("unruly.ts", import.meta.url));
  context.after(() => stop());
  const reasonOf = async (text: string) =>
    (await client.judge({ cases: [{ point: at("unruly"), steps: [act(0, text), draw(0)] }] })).verdicts[0].violation?.reason;
  assert.equal(await reasonOf("return"), "RULES_FAILED");
  await reasonOf("drop");
  await logged("an async function of a game failed");
  assert.equal((await client.listGames({})).games.length, 1);
  const looping = assert.rejects(reasonOf("loop"));
  await logged("never return?");
  assert.deepEqual(await stop("SIGINT"), [1, null]);
  await looping;
});

test("a file that serves itself is told what to do instead", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "teban-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "self.mts");
  writeFileSync(
    file,
    `export { Race } from "${GAMES}"; import { serve } from "${new URL("../dist/node/index.js", import.meta.url)}";
     await serve(import.meta.url, { listen: "127.0.0.1:0" });`,
  );
  for (const args of [
    ["--import", "tsx", file],
    [COMMAND, file, "127.0.0.1:0"],
  ]) {
    const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
    assert.deepEqual([status, /cannot serve itself.*teban-serve/.test(stderr)], [1, true]);
  }
});

test("a port that is taken is an error that says so", () => {
  const { status, stderr } = spawnSync(process.execPath, [COMMAND, fileURLToPath(GAMES), service.address], {
    encoding: "utf8",
  });
  assert.deepEqual(
    [status, stderr],
    [
      1,
      `teban-serve: cannot listen on ${service.address}: the port is taken; stop the program that has it, or give another address\n`,
    ],
  );
});
