// The client's streams and clocks, against a scripted gateway.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { test } from "node:test";

import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { Client, Code, EVENT_FORMAT, MatchStatus, type Turn, durationFromMs, timeLeft } from "teban";

import { collect, fakeGateway, hang, refusal, tokenOf } from "./fake-gateway.js";

test("a watch resumes from its cursor after an error, a broken connection, silence and an expired token", async (context) => {
  const received = new EventEmitter();
  const tokens: (string | undefined)[] = [];
  const gateway = await fakeGateway(context, {
    async *watchMatch({ cursor }, call) {
      const version = Number(cursor) + 1;
      tokens[version - 1] = tokenOf(call);
      const wasReceived = once(received, String(version));
      yield { cursor };
      yield { events: [{ version }], cursor: String(version) };
      if (version === 1) throw refusal(Code.Unavailable, "SHUTTING_DOWN");
      if (version === 2) await wasReceived.then(gateway.cutConnections);
      if (version === 3) await hang(call);
      if (version === 4) throw refusal(Code.Unauthenticated, "TOKEN_EXPIRED");
    },
  });
  let issued = 0;
  const versions = [];
  for await (const { version } of new Client(gateway.url, {
    token: () => `t${++issued}`,
    heartbeatTimeoutMs: 1_000,
  }).watchMatch({})) {
    versions.push(version);
    received.emit(String(version));
  }
  assert.deepEqual(versions, [1, 2, 3, 4, 5]);
  assert.deepEqual(tokens, ["t1", "t1", "t1", "t1", "t2"]);
});

test("leaving a loop closes the stream, and a refusal ends it", async (context) => {
  const server = new EventEmitter();
  const { url } = await fakeGateway(context, {
    async *watchPlayer({ cursor }, call) {
      if (cursor) throw refusal(Code.FailedPrecondition, "LOG_REWOUND");
      yield { events: [{ event: { version: 1 } }], cursor: "c" };
      await hang(call).finally(() => server.emit("closed"));
    },
  });
  const closed = once(server, "closed");
  for await (const page of new Client(url).watchPlayer()) if (page.cursor === "c") break;
  await closed;
  await assert.rejects(collect(new Client(url).watchPlayer({ cursor: "c" })), { reason: "LOG_REWOUND" });
});

test("the feed names its format, reports a cursor that moved, and stops at a newer event", async (context) => {
  const { url } = await fakeGateway(context, {
    async *readFeed({ cursor, maxFormat }) {
      if (cursor === "b") return yield { events: [{ format: maxFormat + 1 }], cursor: "c" };
      yield* [{}, { events: [{ format: maxFormat }], cursor: "a" }, { cursor: "a" }, { cursor: "b" }];
      throw refusal(Code.Unavailable, "SHUTTING_DOWN");
    },
  });
  const pages: unknown[] = [];
  const read = async () => {
    for await (const { cursor, events } of new Client(url).readFeed()) pages.push([cursor, events[0]?.format]);
  };
  await assert.rejects(read, { reason: "UNREADABLE_EVENT" });
  assert.deepEqual(pages, [
    ["a", EVENT_FORMAT],
    ["b", undefined],
  ]);
});

test("a feed from now resumes at its first cursor, and gives pages with no event", async (context) => {
  const requests: unknown[] = [];
  const { url } = await fakeGateway(context, {
    async *readFeed({ cursor, fromNow }) {
      requests.push([cursor, fromNow]);
      yield { cursor: "7" };
      if (!cursor) throw refusal(Code.Unavailable, "SHUTTING_DOWN");
      yield { cursor: "8", notices: [{}] };
      yield { cursor: "9", keptResults: [{}] };
    },
  });
  const pages = await collect(new Client(url).readFeed({ fromNow: true }));
  assert.deepEqual(
    pages.map(({ cursor, notices, keptResults }) => [cursor, notices.length, keptResults.length]),
    [
      ["7", 0, 0],
      ["8", 1, 0],
      ["9", 0, 1],
    ],
  );
  assert.deepEqual(requests, [
    ["", true],
    ["7", true],
  ]);
});

test("a search for opponents is repeated with its id, and a simulation is not", async (context) => {
  const ids: string[] = [];
  let analyses = 0;
  const { url } = await fakeGateway(context, {
    async *findMatch({ requestId }) {
      yield {};
      if (ids.push(requestId) === 1) throw refusal(Code.Unavailable, "SHUTTING_DOWN");
      yield { match: { matchId: requestId } };
    },
    async *analyze() {
      yield* [{}, { analysis: {} }];
      if (++analyses === 1) throw refusal(Code.Unavailable, "SHUTTING_DOWN");
      yield { done: true };
    },
  });
  const client = new Client(url);
  const { matchId } = await client.findMatch({});
  assert.deepEqual([ids, matchId.length], [[matchId, matchId], 32]);
  await assert.rejects(collect(client.analyze({})), { reason: "SHUTTING_DOWN" });
  assert.deepEqual(
    (await collect(client.analyze({}))).map(({ done }) => done),
    [false, true],
  );
});

test("play guards each action by its turn, and goes on if the turn has ended", async (context) => {
  const guards: (number | undefined)[] = [];
  const turn = { status: MatchStatus.ACTIVE, seatsToMove: [0, 1] };
  const created = { kind: { case: "matchCreated" as const, value: { seats: [{ playerId: "bob" }, { playerId: "ann" }] } } };
  const { url } = await fakeGateway(context, {
    getPlayers: () => ({ players: [{ playerId: "ann" }] }),
    getMatch: () => ({ match: turn }),
    listLegalActions: ({ seat }) => ({ actions: [{ text: `of ${seat}` }], version: guards.length + 1 }),
    submitAction({ turnVersion, action }) {
      assert.equal(action?.text, "of 1");
      return guards.push(turnVersion) === 1 ? Promise.reject(refusal(Code.Aborted, "TURN_ENDED")) : { version: 4 };
    },
    async *watchMatch() {
      // Version 3 is another seat's move, from before the action that was stored as 4.
      yield* [{ ...created, version: 1 }, { version: 2 }, { version: 3 }].map((event) => ({
        events: [{ ...turn, ...event }],
      }));
    },
  });
  await new Client(url).play("m", ({ legal }) => legal[0]);
  assert.deepEqual(guards, [1, 2]);
});

test("play drops a turn that ends while the player thinks, and stops with the match or its signal", async (context) => {
  const thinking = new EventEmitter();
  const turn = { status: MatchStatus.ACTIVE, seatsToMove: [0] };
  let version = 1;
  const { url } = await fakeGateway(context, {
    getPlayers: () => ({ players: [{ playerId: "ann" }] }),
    getMatch: () => ({ match: version < 4 ? turn : { status: MatchStatus.FINISHED } }),
    listLegalActions: () => ({ actions: [{ text: "x" }], version }),
    async *watchMatch({ matchId }, call) {
      version = 1;
      let asked = once(thinking, "asked");
      yield { events: [{ ...turn, version, kind: { case: "matchCreated", value: { seats: [{ playerId: "ann" }] } } }] };
      await (matchId === "silent" ? hang(call) : asked);
      asked = once(thinking, "asked");
      // An offer leaves the turn as it is. The default action ends it, though the seat is to move again.
      yield { events: [{ ...turn, version: ++version, kind: { case: "offerMade", value: {} } }] };
      yield { events: [{ ...turn, version: ++version, kind: { case: "actionAccepted", value: { seat: 0 } } }] };
      await asked;
      yield { events: [{ version: ++version, status: MatchStatus.FINISHED }] };
    },
  });
  const log: unknown[] = [];
  const player = ({ signal }: Turn) => {
    signal.addEventListener("abort", () => log.push("dropped"));
    thinking.emit("asked");
    return new Promise<string>(() => {});
  };
  const { status } = await new Client(url).play("m", player, { onEvent: (event) => void log.push(event.version) });
  assert.deepEqual([status, log.splice(0)], [MatchStatus.FINISHED, [1, 2, 3, "dropped", 4, "dropped"]]);

  const cancel = new AbortController();
  thinking.once("asked", () => setImmediate(() => cancel.abort()));
  await assert.rejects(new Client(url).play("silent", player, { signal: cancel.signal }), { reason: "CANCELLED" });
  assert.deepEqual(log, ["dropped"]);
});

test("a clock runs from the server's time through main time and byoyomi, and stands in a pause", async (context) => {
  const seconds = (count: number) => durationFromMs(1_000 * count);
  const timeControl = { main: seconds(60), byoyomi: seconds(10), periods: 3, lagAllowance: seconds(1) };
  const seat = { main: seconds(20), periods: 3 };
  const running = {
    status: MatchStatus.ACTIVE,
    seatsToMove: [0, 1],
    clocks: { elapsed: seconds(3), seats: [seat, { ...seat, elapsed: seconds(8) }, seat] },
  };
  // The server's clock is decades from this machine's.
  const serverTime = timestampFromMs(500_000);
  const { url } = await fakeGateway(context, {
    getMatch: () => ({ match: { ...running, timeControl, serverTime } }),
    async *watchMatch() {
      const event = { ...running, time: timestampFromMs(496_000) };
      yield { serverTime, events: [event, { ...event, status: MatchStatus.PAUSED }] };
    },
  });
  let now = 0;
  context.mock.method(performance, "now", () => now);
  const client = new Client(url);
  const { match } = await client.getMatch({});
  const [event, paused] = await collect(client.watchMatch({}));
  const brief = (times: ReturnType<typeof timeLeft>) =>
    times.map(({ mainMs, byoyomiMs, periods }) => [mainMs / 1_000, byoyomiMs / 1_000, periods]);

  now = 2_000;
  assert.deepEqual(brief(timeLeft(match)), [
    [16, 10, 3],
    [11, 10, 3],
    [20, 10, 3],
  ]);
  assert.deepEqual(brief(timeLeft(event, match.timeControl))[0], [12, 10, 3]);
  now = 31_000;
  assert.deepEqual(timeLeft(match)[0], { mainMs: 0, byoyomiMs: 7_000, periods: 2, totalMs: 17_000, isRunning: true });
  now = 99_000;
  assert.deepEqual(brief(timeLeft(match)), [
    [0, 0, 0],
    [0, 0, 0],
    [20, 10, 3],
  ]);
  assert.deepEqual(brief(timeLeft(paused, match.timeControl))[0], [18, 10, 3]);
});
