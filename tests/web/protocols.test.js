// The gateway as Connect's own client and a bare `fetch` see it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { createFileRegistry, fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { Code, createClient } from "@connectrpc/connect";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";

import { up } from "./programs.js";

const contracts = createFileRegistry(fromBinary(FileDescriptorSetSchema, readFileSync(process.env.TEBAN_CONTRACTS)));
const seats = [{ playerId: "ann" }, { playerId: "ann" }];
let server, headers;

before(async () => {
  server = await up();
  headers = { authorization: `Bearer ${(await server.teban("token", "ann")).token}` };
});
after(() => server.stop());

const transports = {
  "Connect with JSON": (baseUrl) => createConnectTransport({ baseUrl }),
  "Connect with protobuf": (baseUrl) => createConnectTransport({ baseUrl, useBinaryFormat: true }),
  "gRPC-Web": (baseUrl) => createGrpcWebTransport({ baseUrl }),
};
const refusal = (code, reason) => (error) =>
  error.code === code && Buffer.from(error.details[0].value).includes(reason);

for (const [name, transport] of Object.entries(transports)) {
  test(`${name} carries calls, live streams and errors`, async () => {
    const client = createClient(contracts.getService("teban.gateway.v1.MatchService"), transport(server.url));
    const options = { headers, timeoutMs: 60_000 };
    const { matchId } = (await client.createMatch({ game: "shogi", seats }, options)).match;
    const move = (text) => client.submitAction({ matchId, action: { text } }, options);
    await assert.rejects(move("7g7e"), refusal(Code.FailedPrecondition, "ILLEGAL_ATTACK"));
    await assert.rejects(client.getMatch({ matchId }), refusal(Code.Unauthenticated, "TOKEN_MISSING"));

    const kinds = [];
    for await (const { events } of client.watchMatch({ matchId }, options)) {
      kinds.push(...events.map((event) => event.kind.case));
      if (events.at(-1)?.version === 1) await move("７六歩");
      if (events.at(-1)?.version === 2) await client.resign({ matchId, seat: 1 }, options);
    }
    assert.deepEqual(kinds, ["matchCreated", "actionAccepted", "seatWithdrew", "matchEnded"]);
    const lost = client.watchMatch({ matchId: "x" }, options)[Symbol.asyncIterator]().next();
    await assert.rejects(lost, refusal(Code.InvalidArgument, "INVALID_MATCH_ID"));
  });
}

function post(method, body, more = {}) {
  const request = { method: "POST", body, headers: { ...headers, "content-type": "application/json", ...more } };
  return fetch(`${server.url}/teban.gateway.v1.MatchService/${method}`, request);
}

test("JSON as people type it is taken", async () => {
  assert.equal((await post("ListGames", "")).status, 200);
  const typed = '\ufeff{"game": "shogi",\r\n "seats": [{"player_id": "ann"}, {}]}\r\n';
  const response = await post("CreateMatch", typed, { "content-type": "Application/JSON; charset=utf-8" });
  assert.equal((await response.json()).match.status, "MATCH_STATUS_OPEN");
});

test("a repeat is known, in whatever order its objects' keys come", async () => {
  const repeated = async (method, request) => {
    const answers = new Set();
    for (let count = 0; count < 8; count++) answers.add(await (await post(method, JSON.stringify(request(count % 2)))).text());
    assert.equal(answers.size, 1, [...answers].join("\n"));
    return JSON.parse([...answers][0]);
  };
  const ordered = (object, isReversed) => (isReversed ? Object.fromEntries(Object.entries(object).reverse()) : object);
  const options = { fight_ms: 9000, changes: "stats { power += 1 }" };
  const { match } = await repeated("CreateMatch", (isReversed) => ({ requestId: "a", game: "skills", seats: [seats[0]], options: ordered(options, isReversed) }));
  const detail = { command: "CAST", skill: "Slash" };
  const answer = await repeated("SubmitAction", (isReversed) => ({ requestId: "b", matchId: match.matchId, action: { detail: ordered(detail, isReversed) } }));
  assert.equal(answer.version, 2);
});

test("the server ends a stream at its deadline", async () => {
  const { match } = await (await post("CreateMatch", JSON.stringify({ game: "shogi", seats }))).json();
  const message = Buffer.from(JSON.stringify({ matchId: match.matchId }));
  const body = Buffer.concat([Buffer.from([0, 0, 0, 0, message.length]), message]);
  const response = await post("WatchMatch", body, { "content-type": "application/connect+json", "connect-timeout-ms": "3000" });
  assert.match(await response.text(), /"matchCreated".*"code":"deadline_exceeded"/s);
});

test("an unknown field is ignored only where it cannot matter", async () => {
  const create = (more) => post("CreateMatch", JSON.stringify({ game: "shogi", seats, ...more }));
  assert.equal((await post("ListGames", '{"newer": 1}')).status, 200);
  const created = await create({ newer: null, seats: [{ playerId: "ann", newer: null }, {}], visibility: "VISIBILITY_PRIVATE" });
  assert.equal((await created.json()).match.visibility, "VISIBILITY_PRIVATE");
  for (const more of [{ visibilty: "VISIBILITY_PRIVATE" }, { visibility: "PRIVTE" }, { public: false }, { seats: [{ player: "ann" }, {}] }]) {
    const response = await create({ newer: null, ...more });
    assert.deepEqual([response.status, (await response.json()).details[0].debug.reason], [400, "MALFORMED_MESSAGE"]);
  }
});

test("a request may be gzipped, by each protocol's own rule", async () => {
  const created = await post("CreateMatch", gzipSync(JSON.stringify({ game: "shogi", seats })), { "content-encoding": "gzip" });
  const { matchId } = (await created.json()).match;
  await post("Resign", JSON.stringify({ matchId, seat: 0 }));
  const frame = (flags, message) => Buffer.concat([Buffer.from([flags, 0, 0, 0, message.length]), message]);
  const [json, protobuf] = [Buffer.from(JSON.stringify({ matchId })), Buffer.from(`\x0a\x24${matchId}`)];
  const connect = { "content-type": "application/connect+json", "connect-content-encoding": "gzip" };
  const grpcWeb = { "content-type": "application/grpc-web+proto", "grpc-encoding": "gzip" };
  for (const [body, more] of [[frame(1, gzipSync(json)), connect], [frame(0, json), connect], [frame(1, gzipSync(protobuf)), grpcWeb]]) {
    assert.match(await (await post("WatchMatch", body, more)).text(), /RESIGN/);
  }
});

test("a refused encoding is told what is accepted", async () => {
  for (const [method, type, name, answer] of [
    ["ListGames", "json", "content-encoding", "accept-encoding"],
    ["WatchMatch", "connect+json", "connect-content-encoding", "connect-accept-encoding"],
    ["ListGames", "grpc-web+proto", "grpc-encoding", "grpc-accept-encoding"],
  ]) {
    const response = await post(method, Buffer.alloc(5), { "content-type": `application/${type}`, [name]: "br" });
    assert.match(response.headers.get(answer), /^gzip/);
    assert.ok(response.headers.get("grpc-status") === "12" || (await response.text()).includes("unimplemented"));
  }
});

test("a call is no GET", async () => {
  const response = await fetch(`${server.url}/teban.gateway.v1.MatchService/ListGames`, { headers });
  assert.deepEqual([response.status, response.headers.get("allow")], [405, "POST"]);
});

test("a bad request is refused with its cause", async () => {
  for (const [status, reason, words, ...request] of [
    [400, "MALFORMED_MESSAGE", "gaem", "CreateMatch", '{"gaem": "shogi"}'],
    [400, "MALFORMED_MESSAGE", "line 1", "CreateMatch", '{"game"'],
    [400, "MALFORMED_MESSAGE", "recursion", "CreateMatch", `{"options": {"a": ${"[".repeat(5000)}`],
    [429, "MESSAGE_TOO_LARGE", "values", "CreateMatch", `{"options": {"a": [${"0,".repeat(20_000)}0]}}`],
    [429, "MESSAGE_TOO_LARGE", "uncompressed", "CreateMatch", gzipSync(" ".repeat(7 << 20)), { "content-encoding": "gzip" }],
    [400, "MALFORMED_MESSAGE", "no gzip", "CreateMatch", '{"game": "shogi"}', { "content-encoding": "gzip" }],
    [400, "MALFORMED_MESSAGE", "follow its end", "ListGames", Buffer.concat([gzipSync("{"), gzipSync("}")]), { "content-encoding": "gzip" }],
    [400, "MALFORMED_MESSAGE", "visibilty", "CreateMatch", '{"visibilty": "VISIBILITY_PRIVATE", "visibilty": null}'],
    [401, "TOKEN_MISSING", "", "CreateMatch", "junk", { authorization: "" }],
    [415, "MALFORMED_MESSAGE", "application/json", "ListGames", "{}", { "content-type": "text/plain" }],
    [415, "MALFORMED_MESSAGE", "application/connect+json", "WatchMatch", "{}"],
    [404, "UNKNOWN_CALL", "", "Nothing", "{}"],
  ]) {
    const response = await post(...request);
    const { message, details } = await response.json();
    assert.deepEqual([response.status, details[0].debug.reason], [status, reason], message);
    assert.ok(message.includes(words), message);
  }
});

test("teban up lets pages on localhost call it, and no others", async () => {
  const allowed = async (origin) => {
    const asked = { origin, "access-control-request-method": "POST", "access-control-request-headers": "authorization" };
    const url = `${server.url}/teban.gateway.v1.MatchService/ListGames`;
    return (await fetch(url, { method: "OPTIONS", headers: asked })).headers.get("access-control-allow-origin");
  };
  assert.equal(await allowed("http://localhost:5173"), "http://localhost:5173");
  assert.equal(await allowed("https://example.com"), null);
});
