// Hearts on the page, with every response that each browser gets.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";

import { Client, timestampDate } from "../../sdk/typescript/dist/index.js";
import { launchBrowser, serve, up } from "./programs.js";

/** A card as an action or as its face. Its neighbours rule out a piece of an id or of base64. */
const CARD = /(?<![\w+/-])(10|[2-9JQKA])([CDSH♣♦♠♥])(?![\w+/=-])/g;
const SUITS = { "♣": "C", "♦": "D", "♠": "S", "♥": "H" };
const LEAKY_HEARTS = `
  import { Hearts } from ${JSON.stringify(resolve("examples/hearts/hearts.ts"))};
  export class Leaky extends Hearts {
    static id = "leaky";
    view(seat) { return { ...super.view(seat), text: this.hands[3][0] }; }
  }`;
const folder = mkdtempSync(join(tmpdir(), "teban-"));
let rules, server, browser, referee;

before(async () => {
  writeFileSync(join(folder, "leaky.mjs"), LEAKY_HEARTS);
  const files = ["examples/hearts/hearts.ts", join(folder, "leaky.mjs")];
  rules = await serve("node", ["sdk/typescript/bin/teban-serve.js", ...files, "127.0.0.1:0"], /port (\d+)/);
  server = await up("--rules", `127.0.0.1:${rules.address}`);
  referee = new Client(server.url, {
    token: (await server.teban("token", "referee", "--scope", "host", "--scope", "secrets")).token,
  });
  browser = await launchBrowser();
});
after(async () => {
  await Promise.all([browser?.close(), server?.stop(), rules?.stop()]);
  rmSync(folder, { recursive: true });
});

/** A person, whose browser reaches the gateway through a proxy that keeps each message of the API and its time. */
async function person(context, address = "") {
  const received = [];
  const proxy = createServer((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const forwarded = request(server.url + url, { method, headers }, (response) => {
      if (method === "POST") record(response, (text) => received.push({ url, text, time: Date.now() }));
      response.pipe(outgoing.writeHead(response.statusCode, response.headers));
    });
    incoming.pipe(forwarded).on("error", () => outgoing.destroy());
    outgoing.on("close", () => forwarded.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const page = await (await browser.newContext({ viewport: { width: 1180, height: 860 } })).newPage();
  context.after(() => page.close().then(() => proxy.close().closeAllConnections()));
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  await page.goto(`http://127.0.0.1:${proxy.address().port}/${address}`);
  return { page, received, errors, click: (name) => page.getByRole("button", { name, exact: true }).click() };
}

function record(response, keep) {
  const isStream = response.headers["content-type"].startsWith("application/connect");
  assert.match(response.headers["content-type"], /json/);
  let buffer = Buffer.alloc(0);
  response.on("data", (chunk) => {
    buffer = Buffer.concat([buffer, chunk]);
    while (isStream && buffer.length >= 5 && buffer.length >= 5 + buffer.readUInt32BE(1)) {
      const end = 5 + buffer.readUInt32BE(1);
      keep(buffer.toString("utf8", 5, end));
      buffer = buffer.subarray(end);
    }
  });
  response.on("end", () => isStream || keep(buffer.toString()));
}

async function start({ page, click }, game, opponent) {
  await page.getByRole("combobox", { name: "Game" }).selectOption(game);
  await page.getByRole("combobox", { name: "Against" }).selectOption(opponent);
  await page.getByText("Options", { exact: true }).click();
  await page.getByLabel("Target").fill("1");
  await click("Start");
}

const PLAYABLE = '.data-board button.item.card[aria-disabled="false"]:not([aria-pressed="true"])';

/** Clicks the first card that can be clicked, until the match ends. */
async function playToTheEnd({ page }) {
  for (let clicks = 0; clicks < 100; clicks++) {
    const next = await page.waitForFunction((selector) => {
      if (/(won|share the win): fewest points/.test(document.querySelector(".status")?.textContent)) return "ended";
      const card = document.querySelector(selector);
      card?.scrollIntoView({ block: "nearest" });
      return card?.getBoundingClientRect().toJSON();
    }, PLAYABLE);
    const box = await next.jsonValue();
    if (box === "ended") return;
    if (clicks === 2 || clicks === 8) await screenshot(page, `hearts-${clicks}`);
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  }
  assert.fail("the hand does not end");
}

async function screenshot(page, name) {
  if (process.env.TEBAN_SCREENSHOTS)
    await page.screenshot({ path: `${process.env.TEBAN_SCREENSHOTS}/${name}.png`, fullPage: true });
}

/** The whole truth so far, as only the scope `secrets` sees it. */
async function eventsOf({ page }) {
  const matchId = /#match\/([^/]+)/.exec(page.url())[1];
  const { version } = (await referee.getMatch({ matchId })).match;
  const events = [];
  for await (const event of referee.watchMatch({ matchId })) if (events.push(event) === version) break;
  return events;
}

const cardsIn = (text) =>
  [...text.replaceAll("\\n", " ").matchAll(CARD)].map(([, rank, suit]) => rank + (SUITS[suit] ?? suit));

/** The cards and shuffles that a seat's browser got before the seat was dealt or passed them, they were played, or the match ended. */
function leaks({ received }, seat, events) {
  const knownSince = new Map();
  let endTime = Infinity;
  for (const event of events) {
    const [{ case: kind, value }, time] = [event.kind, timestampDate(event.time).getTime()];
    const told = (value.notes ?? [])
      .filter(({ seats }) => seats.includes(seat))
      .flatMap(({ detail }) => detail.hand ?? detail.received);
    const played = kind === "actionAccepted" && !value.action.text.includes(" ") ? [value.action.text] : [];
    for (const card of [...told, ...played]) if (!knownSince.has(card)) knownSince.set(card, time);
    if (kind === "matchEnded") endTime = time;
  }
  // An event's time is rounded to the nearest millisecond.
  return received
    .filter(({ time }) => time + 1 < endTime)
    .flatMap(({ url, text, time }) => {
      const early = cardsIn(text).filter((card) => !(knownSince.get(card) <= time + 1));
      return [...early, ...(/"values":\[\d|"seed":"[^"]/.test(text) ? ["the shuffle"] : [])].map(
        (secret) => `${secret} in ${url}`,
      );
    });
}

test("two people and two bots play a hand, and no browser gets another seat's cards", async (context) => {
  const north = await person(context);
  await start(north, "hearts", "friend");
  const link = await north.page.getByLabel("Send this link").inputValue();
  for (const bots of [1, 2]) {
    await north.click("Add a bot");
    await north.page.getByRole("combobox", { name: "Strength" }).selectOption("2");
    await north.click("Seat it");
    await north.page
      .locator(".seats")
      .getByText("Bot, level 2")
      .nth(bots - 1)
      .waitFor();
  }
  const east = await person(context, new URL(link).hash);
  await east.click("Join");
  await east.page.getByText(/^Your move, as east/i).waitFor();
  await Promise.all([north, east].map(playToTheEnd));

  const events = await eventsOf(north);
  const actions = events.filter(({ kind }) => kind.case === "actionAccepted");
  assert.deepEqual([actions.length, actions.filter(({ actor }) => actor === "teban:bot").length], [56, 28]);
  for (const [seat, player] of [north, east].entries()) {
    assert.deepEqual([leaks(player, seat, events), player.errors], [[], []]);
    // The check does read both the streams and the views.
    for (const call of [/Watch/, /GetMatch/]) {
      assert.equal(
        new Set(player.received.filter(({ url }) => call.test(url)).flatMap(({ text }) => cardsIn(text))).size,
        52,
      );
    }
  }
});

test("a view that names one card of another seat fails that check", async (context) => {
  const north = await person(context);
  await start(north, "leaky", "1");
  await north.page.locator(PLAYABLE).first().waitFor();
  assert.match(leaks(north, 0, await eventsOf(north)).join("\n"), /^\w+ in .*GetMatch/m);
});
