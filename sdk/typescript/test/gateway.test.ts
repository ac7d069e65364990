// The client and a served game, with a real `teban up`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";
import { Client, type Event, durationFromMs } from "teban";

import { collect } from "./fake-gateway.js";
import { startService } from "./service.js";
import { up } from "./up.js";

type Playwright = typeof import("../../../tests/node_modules/playwright-core/index.js");

let rules: Awaited<ReturnType<typeof startService>>;
let server: Awaited<ReturnType<typeof up>>;

before(async () => {
  rules = await startService(new URL("games.ts", import.meta.url));
  server = await up(rules.address, { TEBAN_CORS_ORIGIN: "http://studio.test:*" });
});
after(() => Promise.all([server?.stop(), rules?.stop()]));

test("a match is played through SIGKILL and a restart, with nothing lost or doubled", async () => {
  let submitted = 0;
  let restarted: Promise<void> | undefined;
  // The third move is stored, but the gateway dies before its answer arrives.
  const lossy: typeof fetch = async (url, init) => {
    const response = await fetch(url, init);
    if (!String(url).endsWith("SubmitAction") || ++submitted !== 3) return response;
    restarted = server.killAndRestart();
    throw new TypeError("fetch failed");
  };
  const settings = { fetch: lossy, retryWindowMs: 120_000 };
  const clients = await Promise.all([0, 1, 2].map(() => Client.guest(server.url, settings)));
  const seats = await Promise.all(clients.map(async (client) => ({ playerId: await client.playerId() })));
  const { matchId } = (await clients[0].createMatch({ game: "dice", seats })).match;

  const host = new Client(server.url, { ...settings, token: server.token("job", "--scope", "feed") });
  const followed = (async () => {
    const events = [];
    for await (const page of host.readFeed({ game: "dice", follow: true })) {
      events.push(...page.events);
      if (events.at(-1)?.kind.case === "matchEnded") return events;
    }
  })();
  const chosen: number[] = [];
  const heard = await Promise.all(
    clients.map(async (client) => {
      const events: Event[] = [];
      const { outcome } = await client.play(matchId, ({ seat }) => (chosen.push(seat), "roll"), {
        onEvent: (event) => void events.push(event),
      });
      assert.equal(outcome?.reason, "HIGHEST");
      return events;
    }),
  );
  assert.ok(restarted);
  await restarted;

  const stored = await collect(host.watchMatch({ matchId }));
  assert.deepEqual(
    stored.map(({ version }) => version),
    stored.map((_, index) => index + 1),
  );
  assert.deepEqual(
    stored.flatMap(({ kind }) => (kind.case === "actionAccepted" ? [kind.value.seat] : [])),
    chosen,
  );
  assert.equal(chosen.length, 6);
  for (const events of [...heard, await followed]) assert.deepEqual(events, stored);
  assert.equal((await host.verifyMatches({ matchIds: [matchId] })).matches[0].mismatch, undefined);
});

test("sealed bids are played with a bot, after the third seat has resigned", async () => {
  const client = await Client.guest(server.url);
  const seats = [{ playerId: await client.playerId() }, { botLevel: 2 }, { playerId: "absent" }];
  const host = new Client(server.url, { token: server.token("host", "--scope", "host") });
  const { matchId } = (await host.createMatch({ game: "auction", seats, timeControl: { main: durationFromMs(60_000) } }))
    .match;
  const resigned = host.resign({ matchId, seat: 2 });
  const { outcome, withdrawnSeats } = await client.play(matchId, ({ legal }) =>
    resigned.then(() => legal[legal.length - 1]),
  );
  assert.deepEqual([outcome?.reason, withdrawnSeats], ["HIGHEST_BID", [2]]);
});

test("the bundled client plays and watches in Chromium, on a plain-HTTP page of another origin", async (context) => {
  const stdin = { contents: 'export * from "teban";', resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    write: false,
    platform: "browser",
    globalName: "teban",
    tsconfigRaw: "{}",
  });
  const site = createServer((_, response) =>
    response.setHeader("content-type", "text/html; charset=utf-8").end("<title>studio</title>"),
  );
  await once(site.listen(0, "127.0.0.1"), "listening");
  context.after(() => site.close().closeAllConnections());

  const { chromium } = createRequire(new URL("../../../tests/", import.meta.url))("playwright-core") as Playwright;
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  // A page of localhost would be a secure context, with crypto.randomUUID.
  const browser = await chromium.launch({
    executablePath,
    args: ["--host-resolver-rules=MAP studio.test 127.0.0.1", "--no-proxy-server"],
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://studio.test:${(site.address() as AddressInfo).port}`);
  await page.addScriptTag({ content: outputFiles[0].text });

  const result = await page.evaluate(`(async () => {
    const client = await teban.Client.guest("${server.url}");
    const seats = [{ playerId: await client.playerId() }, { botLevel: 1 }];
    const { matchId } = (await client.createMatch({ game: "race", variant: "two", options: { goal: 3 }, seats })).match;
    const refused = await client.submitAction({ matchId, action: { text: "Nine" } }).catch((error) => error.reason);
    const kinds = [];
    await client.play(matchId, () => "Two", { onEvent: (event) => kinds.push(event.kind.case) });
    return [isSecureContext, refused, kinds];
  })()`);
  assert.deepEqual(result, [false, "ILLEGAL_ACTION", ["matchCreated", "actionAccepted", "actionAccepted", "matchEnded"]]);
});

test("a feed from now hears of an erasure and an expiry", async () => {
  const host = new Client(server.url, { token: server.token("host", "--scope", "host") });
  const labels = { age: "old" };
  const seats = [{ playerId: "ann" }, { playerId: "bo" }];
  const { matchId } = (await host.createMatch({ game: "shogi", seats, labels })).match;
  await host.abortMatch({ matchId });
  const [start, ...others] = await collect(host.readFeed({ fromNow: true }));
  assert.deepEqual([start.events, others], [[], []]);

  const { matches } = await host.exportPlayer({ playerId: "ann" });
  assert.deepEqual(
    matches.map((match) => match.matchId),
    [matchId],
  );
  let erasure = await host.erasePlayer({ playerId: "ann" });
  while (!erasure.done) erasure = await host.erasePlayer({ playerId: "ann", pseudonym: erasure.pseudonym });
  assert.equal((await host.getMatch({ matchId })).match.seats[0].playerId, erasure.pseudonym);
  assert.equal((await host.expireMatches({ cutoff: { case: "age", value: durationFromMs(0) }, labels })).matches, 1n);
  await assert.rejects(host.getMatch({ matchId }), { reason: "MATCH_REMOVED" });

  const notices = (await collect(host.readFeed({ cursor: start.cursor }))).flatMap((page) => page.notices);
  assert.deepEqual([...new Set(notices.map(({ kind }) => kind.case))], ["playerErased", "matchesRemoved"]);
});
