// The client's unary calls and tokens, against a scripted gateway.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { test } from "node:test";

import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { Client, Code, TebanError, api, create } from "teban";

import { fakeGateway, hang, refusal, tokenOf } from "./fake-gateway.js";

test("a write is repeated unchanged after an outage, a broken connection and a hang", async (context) => {
  const seen: api.SubmitActionRequest[] = [];
  const gateway = await fakeGateway(context, {
    async submitAction(request, call) {
      const attempt = seen.push(request);
      if (attempt === 1) throw refusal(Code.Unavailable, "HISTORY_UNAVAILABLE");
      if (attempt === 2) gateway.cutConnections();
      return attempt < 4 ? hang(call) : { version: 2 };
    },
  });
  const request = create(api.SubmitActionRequestSchema, { matchId: "m", action: { text: "a" } });
  assert.equal((await new Client(gateway.url, { timeoutMs: 500 }).submitAction(request)).version, 2);
  assert.ok(seen.length >= 4 && seen[0].requestId && seen[0].entropy);
  for (const repeat of seen) assert.deepEqual(repeat, seen[0]);
  assert.deepEqual([request.requestId, request.entropy], ["", ""]);
});

test("each call gets a new id, and a caller's own id gets no entropy", async (context) => {
  const seen: api.JoinMatchRequest[] = [];
  const client = new Client((await fakeGateway(context, { joinMatch: (request) => ({ version: seen.push(request) }) })).url);
  for (const request of [{}, {}, { requestId: "mine" }]) await client.joinMatch(request);
  assert.notEqual(seen[0].requestId, seen[1].requestId);
  assert.deepEqual([seen[2].requestId, seen[2].entropy], ["mine", ""]);
});

test("a retry waits as long as a limit asks", async (context) => {
  const times: number[] = [];
  const { url } = await fakeGateway(context, {
    listGames() {
      if (times.push(performance.now()) === 1) throw refusal(Code.ResourceExhausted, "RATE_LIMITED", 300);
      return {};
    },
  });
  await new Client(url).listGames();
  assert.ok(times[1] - times[0] >= 300);
});

test("a refusal, a limit that waiting cannot cure and a wait past the window are not retried", async (context) => {
  const cases = [
    [Code.FailedPrecondition, "NOT_YOUR_TURN"],
    [Code.ResourceExhausted, "OPEN_MATCH_LIMIT"],
    [Code.Internal, "RULES_FAILED"],
    [Code.ResourceExhausted, "STORAGE_LIMIT", 3_600_000],
  ] as const;
  for (const [code, reason, retryDelayMs] of cases) {
    let calls = 0;
    const { url } = await fakeGateway(context, {
      createMatch: () => (calls++, Promise.reject(refusal(code, reason, retryDelayMs))),
    });
    const expected = {
      name: "TebanError",
      code,
      reason,
      retryDelayMs,
      message: `refused as ${reason}`,
      metadata: { version: "7" },
    };
    await assert.rejects(new Client(url).createMatch({}), expected);
    assert.equal(calls, 1);
  }
});

test("an outage that outlasts the window gives its last error", async (context) => {
  const { url } = await fakeGateway(context, { getMatch: () => Promise.reject(refusal(Code.Unavailable, "SHUTTING_DOWN")) });
  await assert.rejects(new Client(url, { retryWindowMs: 200 }).getMatch({}), { reason: "SHUTTING_DOWN", isTransient: true });
});

test("a wrong address, token or request fails at once, with its cause", async (context) => {
  const gateway = await fakeGateway(context, {});
  const patient = { retryWindowMs: Infinity };
  await assert.rejects(new Client(`${gateway.url}/elsewhere`, patient).listGames(), { reason: "UNEXPECTED_ANSWER" });
  await assert.rejects(new Client(gateway.url.replace("http", "https"), patient).listGames(), {
    reason: "UNREACHABLE",
    message: /SSL/,
  });
  await assert.rejects(new Client(gateway.url, patient).getMatch({ version: 0.5 }), { reason: "MALFORMED_MESSAGE" });
  const closed = await fakeGateway(context, {});
  closed.close();
  await assert.rejects(new Client(closed.url, patient).listGames(), { reason: "UNREACHABLE", message: /is teban running/ });
  assert.throws(() => new Client("ftp://127.0.0.1"), { reason: "INVALID_URL" });
  assert.throws(() => new Client(gateway.url, { token: "two words" }), { reason: "TOKEN_INVALID" });
});

test("a signal cancels a call, also while it waits to retry", async (context) => {
  for (const isWaiting of [false, true]) {
    const controller = new AbortController();
    const { url } = await fakeGateway(context, {
      listGames(_, call) {
        setTimeout(() => controller.abort(), 50);
        return isWaiting ? Promise.reject(refusal(Code.ResourceExhausted, "OVERLOADED", 3_600_000)) : hang(call);
      },
    });
    const call = new Client(url, { retryWindowMs: Infinity }).listGames({}, { signal: controller.signal });
    await assert.rejects(call, (error) => error instanceof TebanError && error.reason === "CANCELLED");
  }
});

test("calls that find their token expired share one fresh token, and give up if that has expired too", async (context) => {
  let [issued, valid] = [0, "t2"];
  const { url } = await fakeGateway(context, {
    listGames: (_, call) => (tokenOf(call) === valid ? {} : Promise.reject(refusal(Code.Unauthenticated, "TOKEN_EXPIRED"))),
  });
  const client = new Client(url, { token: async () => `t${++issued}` });
  await Promise.all([client.listGames(), client.listGames(), client.listGames()]);
  assert.equal(issued, 2);
  valid = "none";
  await assert.rejects(client.listGames(), { reason: "TOKEN_EXPIRED" });
  assert.equal(issued, 3);
  await assert.rejects(new Client(url, { token: "fixed" }).listGames(), { reason: "TOKEN_EXPIRED" });
});

test("a guest's token is renewed before it expires, and a saved one at first use", async (context) => {
  const guest = (token: string, lifetimeMs: number) => ({
    guest: { playerId: "g", token, expireTime: timestampFromMs(Date.now() + lifetimeMs) },
  });
  const { url } = await fakeGateway(context, {
    createGuest: () => guest("first", 2_000),
    renewGuest: (_, call) => guest(`after-${tokenOf(call)}`, 30 * 86_400_000),
    getPlayers: (_, call) => ({ players: [{ playerId: tokenOf(call) }] }),
  });
  const tokens = new EventEmitter();
  const onGuestToken = (token: string) => void tokens.emit(token);
  const client = await Client.guest(url, { onGuestToken });
  await once(tokens, "after-first");
  assert.equal((await client.getPlayers()).players[0].playerId, "after-first");

  const saved = `e30.${Buffer.from('{"teban_guest":true}').toString("base64url")}.x`;
  await Promise.all([once(tokens, `after-${saved}`), new Client(url, { token: saved, onGuestToken }).getPlayers()]);
});
