// The page in Chromium, with a browser profile for each player.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";

import { connectFour, launchBrowser, up } from "./programs.js";

const DESKTOP = { viewport: { width: 1180, height: 860 } };
const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
const errors = [];
let rules, server, browser;

before(async () => {
  rules = await connectFour();
  server = await up("--rules", rules.url);
  browser = await launchBrowser();
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(errors.splice(0), []);
});
after(() => Promise.all([browser?.close(), server?.stop(), rules?.stop()]));

async function visit(device = DESKTOP, url = server.url) {
  const page = await (await browser.newContext(device)).newPage();
  page.on("pageerror", (error) => errors.push(error.stack));
  await page.goto(url);
  return page;
}

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const cell = (page, name) => button(page, new RegExp(`^${name}(,|$)`));
const sees = (page, text) => page.getByText(text).first().waitFor();

async function screenshot(page, name) {
  const overflow = await page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");
  assert.equal(overflow, 0, `${name} scrolls sideways`);
  const folder = process.env.TEBAN_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, fullPage: true });
}

async function start(page, choices) {
  for (const [name, choice] of Object.entries(choices)) await page.getByRole("combobox", { name }).selectOption(choice);
  await button(page, "Start").click();
}

async function move(page, from, to) {
  await sees(page, "Your move");
  // The board is drawn a moment after the headline.
  while (!(await button(page, new RegExp(`^${to}.*legal$`)).count())) await cell(page, from).click();
  await cell(page, to).click();
}

async function startWithFriend(choices, device) {
  const host = await visit();
  await start(host, { ...choices, Against: "friend" });
  const guest = await visit(device, await host.getByLabel("Send this link").inputValue());
  await button(guest, "Join").click();
  return [host, guest];
}

test("Connect Four is played with a clock, survives a restart and verifies", async () => {
  const players = await startWithFriend({ Game: "connect_four", Clock: "10 minutes + 5 s" });
  for (const [index, column] of [..."4343434"].entries()) {
    if (index === 4) await server.restart();
    await button(players[index % 2], column).click();
    await sees(players[index % 2], `${index + 1}. ${column}`);
  }
  for (const player of players) await sees(player, "X won: four in a row.");
  assert.match(await players[1].getByRole("timer").first().textContent(), /^\d+:\d\d$/);
  await screenshot(players[0], "connect-four");
  const { matches, mismatches } = await server.teban("replay", "verify", "--game", "connect_four");
  assert.deepEqual([matches, mismatches], [1, 0]);
});

test("a bot takes an open seat, and plays a game whose service has no bots", async () => {
  const page = await visit();
  await start(page, { Game: "connect_four", Against: "friend", "Play as": "O" });
  await button(page, "Add a bot").click();
  await button(page, "Seat it").click();
  await sees(page, /^1\. [1-7]$/);
});

test("in Liar's Dice each player sees one cup, and a fork waits for the end", async () => {
  const [red, blue] = await startWithFriend({ Game: "liars_dice" });
  await sees(red, /red +\d( \d){4}\s+blue +\?( \?){4}/);
  await sees(red, /^the dice are rolled; cup: \d( \d){4}$/);
  await button(red, "10x6").click();
  await sees(blue, /red +\?( \?){4} +bids 10x6\s+blue +\d( \d){4}/);
  await screenshot(blue, "liars-dice");
  await button(blue, "liar").click();
  await sees(red, "last round: 10x6 was called");
  assert.equal(await button(red, "Fork from here").count(), 0);
  await button(blue, "Resign").click();
  await blue.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await button(red, "Fork from here").waitFor();
});

test("shogi has legal squares, promotion, drops, a flipped board, takebacks and resignation", async () => {
  const [black, white] = await startWithFriend({ Game: "shogi", Clock: "10 minutes + 5 s" }, PHONE);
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
  await screenshot(white, "shogi-phone");
  await screenshot(black, "shogi");

  await button(black, "Take back").click();
  await sees(white, "asks for a takeback of one move");
  await screenshot(white, "offer-phone");
  await button(white, "Accept").click();
  await button(black, "black bishop in hand, 1").waitFor();
  await button(white, "Resign").click();
  await white.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await sees(black, "Black won: resignation.");
  await button(black, "Rematch").click();
  await sees(white, "You are invited to a rematch");
  await button(white, "Rematch").click();
  await sees(white, "Your move, as black");
});

test("a Blokus piece shows why it does not fit, and is placed by keyboard or by touch", async () => {
  for (const device of [DESKTOP, PHONE]) {
    const page = await visit(device);
    await start(page, { Game: "blokus", Variant: "duo", Against: "1" });
    if (device === PHONE) {
      await button(page, "Piece V3").tap();
      await cell(page, "e10").tap();
      await sees(page, "It fits");
      await screenshot(page, "blokus-phone");
      await button(page, "Place").tap();
    } else {
      await button(page, "Piece V3").press("Enter");
      for (const key of [...Array(4).fill("ArrowRight"), "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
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
  await sees(page, "Not imported: this is not a game record");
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
  await page.locator(".seats").getByText("blue", { exact: true }).waitFor();
  await page.getByRole("slider").fill("29");
  await button(page, "Forward").click();
  await page.locator(".moves [aria-current]", { hasText: /^30\./ }).waitFor();
  await button(page, "Analyse this position").click();
  await sees(page, /^\d+ %$/);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /GM\[Blokus/);
  await screenshot(page, "replay");
  await button(page, "Fork from here").click();
  await page.getByRole("combobox", { name: "Against" }).selectOption("1");
  await button(page, "Fork").click();
  await sees(page, "Your move, as red");
  assert.equal(await page.getByText("Bot, level 1").count(), 3);
  await sees(page, /^30\. /);
  assert.equal(await page.locator(".moves li").count(), 30);
  await button(page, /^Piece/).last().click();
  await cell(page, "k10").hover();
  await sees(page, "✗");
  await screenshot(page, "blokus");
  await page.getByText("Pieces left").click();
  await page.getByRole("img", { name: /^green: 1, 2/ }).waitFor();
  await screenshot(page, "blokus-pieces");
});

test("a plan is edited and run, and skills are clicked", async () => {
  const page = await visit(DESKTOP, `${server.url}/#plans`);
  await sees(page, "a minute");
  await screenshot(page, "plans");
  await page.getByRole("textbox", { name: "Plan" }).fill('CAST "Slash"');
  await button(page, "Run the plan").click();
  await sees(page, "damage in 0.6 s");
  await page.getByText("Changes to the kit").click();
  await page.getByRole("textbox", { name: "Changes" }).fill("stats { power += 1000 }");
  await page.reload();
  await sees(page, "damage in 0.6 s");
  await button(page, "Click skills").click();
  await button(page, /^Battle Cry/).click();
  await sees(page, "ready in 29.7 s");
  await button(page, /^Slash/).click();
  await sees(page, "2. CAST");
  await screenshot(page, "skills");
  const dealt = await page.getByText(/^ember: .* damage in 0.9 s$/).textContent();
  await page.getByText("Edit as a plan").click();
  await page.getByText(dealt.replace("ember: ", ""), { exact: true }).waitFor();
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
  await sees(guest, name);
  await screenshot(guest, "lobby");
  await guest.getByText(name).click();
  await button(guest, "Join").click();
  await sees(host, "Your move");
});

test("a player whom a stranger invited or seated can decline", async () => {
  const page = await visit();
  await button(page, "Your name").waitFor();
  const token = await page.evaluate("Object.values(localStorage).find((value) => value.startsWith('eyJ'))");
  const { player_id: id } = await server.teban("name", "--token", token);
  for (const flag of ["--invite", "--player"]) {
    const created = await server.teban("match", "create", "shogi", "--seat", "0", flag, id, "--as", "stranger");
    await page.goto(`${server.url}/#match/${created.match_id}`);
    await button(page, "Decline the match").click();
    await button(page, "Rematch").waitFor();
    assert.equal((await server.teban("match", "show", created.match_id)).outcome.reason, "ABORTED");
    await page.goto(server.url);
  }
});

test("a server that takes no guests asks for a token, until it gets a valid one", async (context) => {
  process.env.TEBAN_GUESTS = "false";
  const closed = await up().finally(() => delete process.env.TEBAN_GUESTS);
  context.after(closed.stop);
  const page = await visit(DESKTOP, closed.url);
  const signIn = async (token) => {
    await page.getByLabel("Your token").fill(token);
    await button(page, "Sign in").click();
  };
  await signIn("not.a.token");
  await sees(page, "Your token was refused");
  await signIn((await closed.teban("token", "ann")).token);
  await start(page, { Game: "shogi", Against: "me" });
  await sees(page, "Your move, as black");
});

test("alone at the board, a takeback undoes one move; and an option can be typed", async () => {
  const page = await visit();
  await page.getByRole("combobox", { name: "Game" }).selectOption("shogi");
  await page.getByText("Options").click();
  await page.getByRole("textbox", { name: "max_moves" }).fill("3");
  await start(page, { Against: "me" });
  await move(page, "7g", "7f");
  await move(page, "3c", "3d");
  await sees(page, "2. P-3d");
  await button(page, "Take back").click();
  await move(page, "8c", "8d");
  await move(page, "2g", "2f");
  await sees(page, "No winner: move limit");
});

test("an erased player and a removed match are told in plain words", async () => {
  const { match_id } = await server.teban("match", "create", "shogi", "--player=forget-me", "--player=bo", "--label=age=old");
  await server.teban("match", "act", match_id, "7g7f");
  await server.teban("player", "erase", "forget-me");
  const page = await visit(DESKTOP, `${server.url}/#match/${match_id}`);
  await sees(page, "Erased player");
  await server.teban("match", "expire", "--finished-before=0s", "--label=age=old");
  await page.reload();
  await sees(page, "This match is over, and the server no longer keeps it.");
});

test("a bad link and a dead rules service trouble no other screen", async () => {
  const page = await visit(DESKTOP, `${server.url}/#match/junk/%zz`);
  await sees(page, "The link is incomplete.");
  await page.getByText("Back to the lobby").click();
  await start(page, { Game: "connect_four", Against: "me" });
  await sees(page, "Your move");
  await rules.stop();
  await page.reload();
  await sees(page, "The rules service did not answer");
  await page.getByRole("link", { name: "Lobby" }).click();
  await sees(page, "Your matches");
  const calls = [];
  page.on("request", (request) => calls.push(request.url().split("/").pop()));
  // The lobby's second round of four lists comes later than any repeat would.
  while (calls.filter((name) => name === "ListMatches").length < 5) await page.waitForEvent("request");
  assert.deepEqual(calls.filter((name) => /Action|GetMatch/.test(name)), []);
});
