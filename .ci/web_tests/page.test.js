// The page in Chromium, with a browser profile for each player.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";

import { chromium } from "playwright-core";

import { connectFour, up } from "./programs.js";

const DESK = { viewport: { width: 1180, height: 860 } };
const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
const errors = [];
let rules, server, browser;

before(async () => {
  rules = await connectFour();
  server = await up("--rules", rules.url);
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(errors.splice(0), []);
});
after(() => Promise.all([browser?.close(), server?.stop(), rules?.stop()]));

async function visit(device = DESK, url = server.url) {
  const page = await (await browser.newContext(device)).newPage();
  page.on("pageerror", (error) => errors.push(error.stack));
  await page.goto(url);
  return page;
}

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const cell = (page, name) => button(page, new RegExp(`^${name}(,|$)`));
const sees = (page, text) => page.getByText(text).first().waitFor();

async function photograph(page, name) {
  const overflow = await page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");
  assert.equal(overflow, 0, `${name} scrolls sideways`);
  const folder = process.env.TEBAN_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, fullPage: true });
}

async function start(page, choices) {
  for (const [name, choice] of Object.entries(choices)) await page.getByRole("combobox", { name }).selectOption(choice);
  await button(page, "Start").click();
}

async function friends(choices, device) {
  const host = await visit();
  await start(host, { ...choices, Against: "friend" });
  const guest = await visit(device, await host.getByLabel("Send this link").inputValue());
  await button(guest, "Join").click();
  return [host, guest];
}

test("Connect Four is played with a clock, survives a restart and verifies", async () => {
  const players = await friends({ Game: "connect_four", Clock: "10 minutes + 5 s" });
  for (const [index, column] of [..."4343434"].entries()) {
    if (index === 4) await server.restart();
    await button(players[index % 2], column).click();
    await sees(players[index % 2], `${index + 1}. ${column}`);
  }
  for (const player of players) await sees(player, "X won: four in a row.");
  assert.match(await players[1].getByRole("timer").first().textContent(), /^\d+:\d\d$/);
  await photograph(players[0], "connect-four");
  const { matches, mismatches } = await server.teban("replay", "verify", "--game", "connect_four");
  assert.deepEqual([matches, mismatches], [1, 0]);
});

test("shogi has legal squares, promotion, drops, a flipped board, takebacks and resignation", async () => {
  const [black, white] = await friends({ Game: "shogi", Clock: "10 minutes + 5 s" }, PHONE);
  const move = async (page, from, to) => {
    await sees(page, "Your move");
    // The board is drawn a moment after the headline.
    while (!(await button(page, new RegExp(`^${to}.*legal$`)).count())) await cell(page, from).click();
    await cell(page, to).click();
  };
  await cell(white, "5a").waitFor();
  assert.match(await white.locator(".grid button").first().getAttribute("title"), /^1i/);
  await move(black, "7g", "7f");
  await move(white, "3c", "3d");
  await move(black, "8h", "2b");
  await button(black, "Promote").click();
  await button(white, "2b, black horse").waitFor();
  await move(white, "3a", "2b");
  await move(black, "black bishop in hand", "4e");
  await button(white, "4e, black bishop").waitFor();
  await cell(white, "2b").click();
  await photograph(white, "shogi-phone");
  await photograph(black, "shogi");

  await button(black, "Take back").click();
  await button(white, "Accept").click();
  await button(black, "black bishop in hand, 1").waitFor();
  await button(white, "Resign").click();
  await white.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await sees(black, "Black won: resign.");
});

test("a Blokus piece shows why it does not fit, and is placed by keyboard or by touch", async () => {
  for (const device of [DESK, PHONE]) {
    const page = await visit(device);
    await start(page, { Game: "blokus", Variant: "duo", Against: "1" });
    await button(page, "Piece V3").click();
    if (device === PHONE) {
      await cell(page, "e10").tap();
      await sees(page, "It fits");
      await photograph(page, "blokus-phone");
      await button(page, "Place").tap();
    } else {
      await cell(page, "e12").focus();
      await sees(page, /✗ .*e10/);
      for (const key of ["r", "f", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
      await sees(page, "It fits");
      await page.keyboard.press("Enter");
    }
    await button(page, "e10, purple").waitFor();
    await button(page, "j5, orange").waitFor();
  }
});

test("a record is imported, stepped through, analysed, downloaded and forked", async () => {
  const page = await visit();
  await page.getByLabel("Record files").setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("hello") });
  await sees(page, /^notes.txt: this is not a game record/);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "game.blksgf"));
    return transfer;
  }, readFileSync("crates/cli/samples/blokus.blksgf", "utf8"));
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
  await sees(page, /^30\. /);
  await sees(page, "Unnamed");
  await button(page, "Start").click();
  // With no piece placed, a seat has no score.
  await page.getByText("blue", { exact: true }).waitFor();
  await page.getByRole("slider").fill("29");
  await button(page, "Forward").click();
  await page.locator(".moves [aria-current]", { hasText: /^30\./ }).waitFor();
  await button(page, "Analyse this position").click();
  await sees(page, /^\d+ %$/);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /GM\[Blokus/);
  await photograph(page, "replay");
  await button(page, "Fork from here").click();
  await sees(page, "Your move");
  await sees(page, /^30\. /);
  assert.equal(await page.locator(".moves li").count(), 30);
  await button(page, /^Piece/).last().click();
  await cell(page, "k10").hover();
  await sees(page, "✗");
  await photograph(page, "blokus");
});

test("a plan is edited and run, and skills are clicked", async () => {
  const page = await visit(DESK, `${server.url}/#plans`);
  await sees(page, "a minute");
  await photograph(page, "plans");
  await page.getByRole("textbox", { name: "Plan" }).fill('CAST "Slash"');
  await button(page, "Run the plan").click();
  await sees(page, "damage in 0.6 s");
  await button(page, "Click skills").click();
  await button(page, /^Battle Cry/).click();
  await sees(page, "ready in 29.7 s");
  await button(page, /^Slash/).click();
  await sees(page, "2. CAST");
  await photograph(page, "skills");
});

test("a name stays text, and the lobby leads to an open match", async () => {
  const [host, name] = [await visit(), "<img src=x> & co"];
  await button(host, "Your name").click();
  await host.getByRole("textbox", { name: "Name" }).fill(name);
  await button(host, "Save").click();
  await button(host, name).waitFor();
  await start(host, { Game: "shogi", Against: "anyone" });
  await sees(host, "Send this link");
  const guest = await visit();
  await sees(guest, "Replay");
  await photograph(guest, "lobby");
  await guest.getByText(name).click();
  await button(guest, "Join").click();
  await sees(host, "Your move");
});

test("a server that takes no guests asks for a token, until it gets a sound one", async (context) => {
  process.env.TEBAN_GUESTS = "false";
  const closed = await up().finally(() => delete process.env.TEBAN_GUESTS);
  context.after(closed.stop);
  const page = await visit(DESK, closed.url);
  for (const token of ["not.a.token", (await closed.teban("token", "ann")).token]) {
    await page.getByLabel("Your token").fill(token);
    await button(page, "Sign in").click();
    await sees(page, "Your token was refused");
  }
  await start(page, { Game: "shogi", Against: "me" });
  await sees(page, "Your move, as black");
});
