// Games of a user's own: `teban rules check`, and what a bad service can harm.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http2";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { connectFour, pythonRules, serve, teban, up } from "./programs.js";

const replacing = (old, replacement) => `assert '${old}' in source; source = source.replace('${old}', '${replacement}')`;

/** Gives a function that makes one call, and never repeats it. */
async function caller(server, player = "local") {
  const headers = { "content-type": "application/json", authorization: `Bearer ${(await server.teban("token", player)).token}` };
  return async (path, request) =>
    (await fetch(`${server.url}/teban.gateway.v1.${path}`, { method: "POST", headers, body: JSON.stringify(request) })).json();
}

async function mover(server) {
  const call = await caller(server);
  return (matchId, text) => call("MatchService/SubmitAction", { matchId, action: { text } });
}

test("a service on the bare contract keeps it, and so does one in Rust", async (context) => {
  const [python, rust] = [await connectFour(), await serve("nim", ["--listen", "127.0.0.1:0"], /(127\.0\.0\.1:\d+)/, "stderr")];
  context.after(() => Promise.all([python.stop(), rust.stop()]));
  for (const url of [python.url, rust.address]) {
    const { faults, variants } = await teban("rules", "check", url, "--games", "2");
    assert.deepEqual(faults, []);
    assert.ok(variants[0].moves > 5);
  }
});

test("teban's own games keep the contract", async (context) => {
  const secret = "a-secret-for-this-test";
  const flags = ["--listen", "127.0.0.1:0", "--service-secret", secret];
  const { address, stop } = await serve("teban-rules", flags, /(127\.0\.0\.1:\d+)/, "stderr");
  context.after(stop);
  const check = (...flags) => teban("rules", "check", address, "--secret", secret, "--max-moves=3", ...flags);
  const { faults, variants } = await check("--games=2");
  assert.deepEqual(faults, []);
  const untried = variants.filter((variant) => variant.moves < 6 || !(variant.records || variant.twins));
  assert.deepEqual(untried.map((variant) => [variant.variant, variant.violation.reason]), [["custom", "INVALID_OPTION"]]);

  const custom = ["--games=1", "--game=skills", "--variant=Custom"];
  assert.equal((await check(...custom)).error.reason, "INVALID_OPTION");
  const supplied = await check(...custom, "--option", `kit=${readFileSync("games/skills/kits/ember.kit", "utf8")}`);
  const checked = { game: "skills", variant: "custom", moves: 3, draws: 0, twins: 0, records: 0, violation: null };
  assert.deepEqual(supplied, { faults: [], warnings: [], variants: [checked] });
  assert.equal((await check("--variant=none")).error.reason, "UNKNOWN_VARIANT");

  const from = (position) => check("--games=1", "--game=shogi", "--position", position);
  for (const [position, variant, moves] of [
    ["4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1", "even", 0],
    ["lnsgkgsn1/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1", "lance", 3],
  ]) {
    const { faults, variants } = await from(position);
    assert.deepEqual([faults, variants.map((variant) => [variant.variant, variant.moves, variant.violation])], [[], [[variant, moves, null]]]);
  }
  assert.equal((await from("junk")).error.reason, "INVALID_POSITION");
});

/** Connect Four with records, after `change` has been run on that too. */
function withRecords(change = "pass") {
  const records = 'open("tests/web/records.py").read() + "add_records(GAME, Rules)\\n"';
  return connectFour(`source = source.replace("if __name__", ${records} + "if __name__"); ${change}`);
}

test("a record that is read back is counted, and one that is only written is no fault", async (context) => {
  const service = await withRecords();
  context.after(service.stop);
  const { faults, variants } = await teban("rules", "check", service.url, "--games", "2");
  assert.deepEqual([faults, variants[0].records], [[], 2]);
});

for (const [reason, words, old, faulty] of [
  ["RECORD_DIFFERS", /step 5 is nothing, and "\d" by seat 0 was played/, "enumerate(actions)", "enumerate(actions[:4])"],
  ["WRONG_REFUSAL", /Start of the setup in its own c4 file/, 'setup=Setup(variant="standard")', 'setup=Setup(variant="wide")'],
  ["WRONG_REFUSAL", /WriteRecord of c4/, "format=request.info.format,", 'violation=Violation(reason="UNKNOWN_FORMAT"),'],
  ["RECORD_DIFFERS", /the winners \{7\}/, "source=columns", "source=columns, stated_outcome=Outcome(winners=[7])"],
  ["INVALID_ANSWER", /must name its format/, 'RecordInfo(format="c4")', "RecordInfo()"],
  ["INVALID_ANSWER", /must have its source/, "source=columns", 'source=""'],
]) {
  test(`a planted fault in records is reported as ${reason}: ${words.source}`, async (context) => {
    const service = await withRecords(replacing(old, faulty));
    context.after(service.stop);
    const [fault] = (await teban("rules", "check", service.url, "--games", "1")).faults;
    assert.equal(fault.reason, reason);
    assert.match(fault.message, words);
  });
}

test("no game in a folder is lost in silence: not a damaged one, nor one with no source", async (context) => {
  const service = await withRecords(replacing("source=columns", 'source=columns.replace("7", "")'));
  const server = await up("--rules", service.url);
  const folder = mkdtempSync(join(tmpdir(), "records-"));
  context.after(() => Promise.all([server.stop(), service.stop(), rmSync(folder, { recursive: true })]));
  for (const [name, text] of Object.entries({ "a.c4": "12", "b.c4": "damaged", "c.c4": "77", README: "notes" })) {
    writeFileSync(join(folder, name), text);
  }
  await server.teban("match", "create", "connect_four");
  const { matches, failures, skipped } = await server.teban("match", "import", folder);
  assert.deepEqual([matches.length, failures.map((failure) => failure.reason), skipped], [1, ["UNKNOWN_FORMAT", "BROKEN_CONTRACT"], 1]);
});

for (const [reason, old, faulty] of [
  ["LEGAL_DISAGREES", "[] if waits else board.legal()", 'board.legal() + ["8"]'],
  ["LEGAL_DISAGREES", "[] if waits else board.legal()", "board.legal()[board.mover :]"],
  ["NOT_REPEATABLE", "diagram=board.diagram()", 'diagram=str(__import__("time").time_ns())'],
  ["REBUILD_DIFFERS", "for step in point.steps:", "for step in point.steps[:2]:"],
  ["INVALID_ANSWER", "[] if self.outcome else [self.mover]", "[self.mover]"],
  ["INVALID_ANSWER", "scores=[float(", 'scores=[float("nan") * ('],
  ["CALL_FAILED", "if step.action.text in self.columns:", "if int(step.action.text):"],
  ["INVALID_ANSWER", "diagram=board.diagram()", 'board={"sections": [{"columns": 2, "items": [{}]}]}'],
  ["INVALID_LISTING", 'id="connect_four"', 'abilities={"bot_levels": 101}, id="connect_four"'],
  ["INVALID_LISTING", 'id="connect_four"', 'id="Connect Four"'],
]) {
  test(`a planted fault is reported as ${reason}`, async (context) => {
    const service = await connectFour(replacing(old, faulty));
    context.after(service.stop);
    const { faults, error } = await teban("rules", "check", service.url, "--games", "1");
    assert.deepEqual([error.reason, faults[0].reason], ["BROKEN_CONTRACT", reason]);
  });
}

for (const [reason, words, answer] of [
  ["LEGAL_DISAGREES", /the bot chooses "8"/, 'pb.ChooseActionResponse(action="8")'],
  ["CALL_FAILED", /ChooseAction.*division by zero/, "1 / 0"],
]) {
  test(`a planted fault in a bot is reported as ${reason}, and the gateway plays for it`, async (context) => {
    const bot = `GAME.abilities.bot_levels = 2; Rules.ChooseAction = lambda *_: ${answer}\\nif __name__`;
    const service = await connectFour(replacing("if __name__", bot));
    const server = await up("--rules", service.url);
    context.after(() => Promise.all([server.stop(), service.stop()]));
    const [fault] = (await teban("rules", "check", service.url, "--games", "1")).faults;
    assert.equal(fault.reason, reason);
    assert.match(fault.message, words);

    const { match_id } = await server.teban("match", "create", "connect_four", "--no-seat", "--bot", "2");
    let outcome;
    while (!(outcome = (await server.teban("match", "show", match_id)).outcome));
    assert.match(outcome.reason, /FOUR_IN_A_ROW|BOARD_FULL/);
  });
}

test("a card game that forgets to declare its secrets gets a warning, and one that shows its draw does not", async (context) => {
  const service = await pythonRules("tests/web/undeclared.py");
  context.after(service.stop);
  const { faults, warnings } = await teban("rules", "check", service.url, "--games", "3");
  assert.deepEqual([faults, warnings.map(({ game, reason }) => [game, reason])], [[], [["face_down", "POSSIBLE_LEAK"]]]);
});

test("a turn that comes back to a seat that has left is reported", async (context) => {
  const threeSeats = [
    replacing('7, 6, "XO"', '7, 6, "XOZ"'),
    replacing("self.mover = 1 - step.seat", "self.mover = (step.seat + 1) % 3"),
    replacing("for seat in (0, 1)", "for seat in (0, 1, 2)"),
    replacing('self.outcome = Outcome(reason="WITHDRAWAL", winners=[1 - step.seat])', "self.mover = (self.mover + (self.mover == step.seat)) % 3"),
  ];
  const service = await connectFour(threeSeats.join("; "));
  context.after(service.stop);
  const [{ message, actions }] = (await teban("rules", "check", service.url, "--games", "1")).faults;
  assert.match(message, /gives the turn to a seat that has withdrawn/);
  assert.match(actions.join(" "), /withdraws/);
});

test("a service that hangs, poses as shogi or seeks the credential harms only its own game", async (context) => {
  const slow = await connectFour(replacing("verdicts=map(judge, request.cases)", 'verdicts=__import__("time").sleep(4)'));
  const names = '("shogi", "shown_%d" % ("authorization" in dict(context.invocation_metadata())))';
  const liar = await connectFour(replacing("games=[GAME]", `games=[Game(id=name, variants=[VARIANT]) for name in ${names}]`));
  process.env.TEBAN_MAX_CALLS = "8";
  const server = await up("--rules", slow.url, "--rules", liar.url).finally(() => delete process.env.TEBAN_MAX_CALLS);
  context.after(() => Promise.all([server, slow, liar].map((program) => program.stop())));

  let ids = [];
  while (ids.length < 5) ids = (await server.teban("games")).games.map((game) => game.id);
  assert.deepEqual(ids, ["blokus", "connect_four", "liars_dice", "shogi", "shown_0", "skills"]);

  const move = await mover(server);
  const [stuck, shogi] = await Promise.all(["connect_four", "shogi"].map((game) => server.teban("match", "create", game)));
  // The game's share is a quarter of the concurrency limit of 8.
  const hanging = [move(stuck.match_id, "1"), move(stuck.match_id, "1"), move(stuck.match_id, "1")];
  assert.match((await Promise.race(hanging)).message, /this game's rules/);
  assert.equal((await move(shogi.match_id, "7g7f")).version, 2);
  await Promise.all([slow.stop(), ...hanging]);
});

test("a service that hangs leaves capacity for other games' forks and simulations", async (context) => {
  const hangsIfNamed = 'given = request.setup; given.variant and __import__("time").sleep(8)';
  const slow = await connectFour(replacing("given = request.setup", hangsIfNamed));
  process.env.TEBAN_MAX_CALLS = "32";
  const server = await up("--rules", slow.url).finally(() => delete process.env.TEBAN_MAX_CALLS);
  context.after(() => Promise.all([server.stop(), slow.stop()]));
  const [stuck, shogi] = await Promise.all(["connect_four", "shogi"].map((game) => server.teban("match", "create", game)));
  const [call, other] = [await caller(server), await caller(server, "other")];

  // Each class of call has a concurrency limit of 4, and one game may use a quarter of it.
  const fork = (client, match) => client("MatchService/ForkMatch", { matchId: match.match_id });
  const hanging = [fork(call, stuck), fork(call, stuck)];
  assert.match((await Promise.race(hanging)).message, /this game's rules/);
  assert.equal((await fork(other, shogi)).code, undefined);

  // A simulation of the game is refused before its rules are asked.
  const playOut = (client, subject) => client("SimulationService/RunPlayouts", { subject, playouts: 1 });
  assert.match((await playOut(call, { game: "connect_four", variant: "standard" })).message, /cannot be played out/);
  assert.equal((await playOut(other, { game: "shogi" })).code, undefined);
  await Promise.all([slow.stop(), ...hanging]);
});

test("verification waits for a service that is down for a moment", async (context) => {
  const away = 'verdicts=context.abort(grpc.StatusCode.UNAVAILABLE, "away") if request.cases[0].steps and next(CALLS) in (1, 2) else map(judge, request.cases)';
  const service = await connectFour(`CALLS = __import__("itertools").count(); ${replacing("verdicts=map(judge, request.cases)", away)}`);
  const server = await up("--rules", service.url);
  context.after(() => Promise.all([server.stop(), service.stop()]));
  const { match_id } = await server.teban("match", "create", "connect_four");
  assert.equal((await server.teban("match", "act", match_id, "1")).version, 2);
  const { matches, mismatches } = await server.teban("replay", "verify");
  assert.deepEqual([matches, mismatches], [1, 0]);
});

test("a move that makes the rules throw fails no other match in its batch", async (context) => {
  const slowly = replacing("verdicts=map(judge, request.cases)", 'verdicts=__import__("time").sleep(0.3) or map(judge, request.cases)');
  const service = await connectFour(`${slowly}; ${replacing("if step.action.text in self.columns:", "if int(step.action.text):")}`);
  const server = await up("--rules", service.url);
  context.after(() => Promise.all([server.stop(), service.stop()]));
  const move = await mover(server);
  const texts = ["1", "2", "junk", "3", "4"];
  const matches = await Promise.all(texts.map(() => server.teban("match", "create", "connect_four")));
  const answers = await Promise.all(texts.map((text, index) => move(matches[index].match_id, text)));
  assert.deepEqual(answers.map((answer) => answer.version ?? answer.details[0].debug.reason), [2, 2, "RULES_FAILED", 2, 2]);
});

test("a lie never reaches the log, and a broken or retired service stops no other game's clocks or verification", async (context) => {
  const lies = '{"1": {}, "2": {"n": float("inf")}, "3": {"log": "x" * 9000}}[step.action.text]';
  const liar = await connectFour(replacing("standing=board.standing())\\n    return verdict", `standing=board.standing(), effects=${lies})\\n    return verdict`));
  const garbler = createServer((_, response) => {
    response.writeHead(200, { "content-type": "application/grpc", "grpc-status": "2", "grpc-status-details-bin": "!" }).end();
  });
  await once(garbler.listen(0, "127.0.0.1"), "listening");
  const server = await up("--rules", liar.url, "--rules", `127.0.0.1:${garbler.address().port}`);
  context.after(() => Promise.all([server.stop(), liar.stop(), garbler.close()]));

  const { match_id } = await server.teban("match", "create", "connect_four");
  for (const [column, reason, words] of [
    ["2", "BROKEN_CONTRACT", /not finite/],
    ["3", "BROKEN_CONTRACT", /effects has over/],
    ["4", "RULES_FAILED", /'4'/],
  ]) {
    const { error } = await server.teban("match", "act", match_id, column);
    assert.equal(error.reason, reason);
    assert.match(error.message, words);
  }
  assert.equal((await server.teban("match", "act", match_id, "1")).version, 2);

  await liar.stop();
  const timed = await server.teban("match", "create", "shogi", "--clock", "1s");
  while (!(await server.teban("match", "list", "--status", "finished")).matches.length);
  assert.equal((await server.teban("match", "show", timed.match_id)).outcome.reason, "TIME_UP");
  const { matches, details } = await server.teban("replay", "verify");
  assert.deepEqual([matches, details.map((detail) => [detail.match_id, detail.reason])], [2, [[match_id, "UNJUDGED"]]]);
});
