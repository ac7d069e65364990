// The page: playing a match.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  LANDSCAPE,
  PHONE,
  answer,
  api,
  assertNoNotice,
  button,
  cell,
  choose,
  dragTo,
  matchIdOf,
  move,
  running,
  screenshot,
  screenshots,
  sees,
  start,
  startWithFriend,
  usePage,
  visit,
} from "./page.js";
import { connectFour } from "./programs.js";

let rules;
usePage(async () => ["--rules", (rules = await connectFour()).url]);
after(() => rules?.stop());

async function assertOnScreen(page, locator) {
  for (const part of await locator.all()) {
    const [{ x, y, width, height }, screen] = [await part.boundingBox(), page.viewportSize()];
    assert.ok(x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height, `${part} is not all on the screen`);
  }
}

async function create(page, request) {
  await button(page, "Start").waitFor();
  const [{ playerId }] = (await api(page, "PlayerService/GetPlayers")).players;
  const seats = request.seats.map((botLevel) => (botLevel ? { botLevel } : { playerId }));
  const { match } = await api(page, "MatchService/CreateMatch", { ...request, seats });
  await page.goto(`${running.server.url}/#match/${match.matchId}`);
}

test("shogi pieces are clicked and dragged, by mouse and by touch, and promote and drop", async () => {
  const [black, white] = await startWithFriend({ Game: "shogi", Clock: "10 minutes + 5 s" }, { device: PHONE });
  assert.match(await white.locator(".grid button").first().getAttribute("aria-label"), /^1i/);
  await cell(black, "7g").and(black.locator(".movable")).click();
  await cell(black, "7f").dblclick();
  await sees(white, "Your move");
  await dragTo(white, cell(white, "3c"), cell(white, "3d"));
  await sees(black, "2. P-3d");
  await dragTo(black, cell(black, "8h"), cell(black, "2b"));
  await answer(black, "Cancel");
  await move(black, "8h", "2b");
  await answer(black, "Promote");
  await button(white, "2b, black horse").waitFor();
  await cell(white, "3a").tap();
  await cell(white, "2b").tap();
  await sees(black, "4. Sx2b");
  await dragTo(black, button(black, "black bishop in hand, 1"), cell(black, "4e"));
  await button(white, "4e, black bishop").waitFor();
  await cell(white, "2b").tap();
  await screenshots(white, "shogi");
  for (const page of [black, white]) await assertNoNotice(page);
  assert.ok(await black.getByRole("region", { name: "Analysis" }).isHidden());
  assert.equal(await button(black, "Fork from here").count(), 0);
});

test("an offer is accepted once, and one that is declined or lapses says so", async () => {
  const [black, white] = await startWithFriend({ Game: "shogi" });
  await move(black, "7g", "7f");
  await button(black, "Take back").click();
  await sees(white, "asks for a takeback of 1 move");
  await button(white, "Accept").dblclick();
  await move(black, "2g", "2f");
  await button(black, "Offer a draw").click();
  await button(white, "Decline").click();
  await sees(black, /Guest \w+ declined the draw offer/);
  await button(black, "Take back").click();
  await button(white, "Accept").waitFor();
  await move(white, "3c", "3d");
  await sees(black, "The takeback offer lapsed.");
  for (const page of [black, white]) await assertNoNotice(page);
});

test("the title and a sound tell of a turn, also at an earlier position, unless it is muted", async () => {
  const [black, white] = await startWithFriend({ Game: "shogi" });
  await move(black, "7g", "7f");
  await sees(black, "White to move");
  await button(black, "Back").click();
  const chimes = await black.evaluate("chimes");
  assert.equal(await black.title(), "teban");
  await move(white, "3c", "3d");
  await black.waitForFunction(() => document.title === "Your move · teban");
  assert.equal(await black.evaluate("chimes"), chimes + 1);
  await button(black, "7g, black pawn").waitFor();
  await button(black, "Sound").click();
  await button(black, "Present").click();
  await move(black, "2g", "2f");
  await move(white, "8c", "8d");
  await sees(black, "4. P-8d");
  assert.equal(await black.evaluate("chimes"), chimes + 1);

  // Once the match is over, a position that was looked at before can be studied too.
  await button(black, "First position").click();
  await button(black, "7g, black pawn").waitFor();
  await button(white, "Resign").click();
  await answer(white, "Resign");
  await move(black, "5g", "5f");
  await sees(black, "1. P-5f");
});

test("in an outage the clock stops, and a move is shown and sent for as long as it lasts", async () => {
  const page = await visit();
  await page.clock.install();
  await start(page, { Game: "shogi", Against: "me", Clock: "3 minutes + 2 s" });
  await page.locator(".movable").first().waitFor();
  await page.route(/teban\.gateway/, (route) => route.abort());
  await move(page, "7g", "7f");
  await sees(page, "Sending your move…");
  await button(page, "7f, black pawn").waitFor();
  await page.locator(".clock.stopped").waitFor();
  const shown = await page.getByRole("timer").first().textContent();
  await page.clock.fastForward(200_000);
  for (const attempt of [1, 2]) assert.ok(await page.waitForRequest(/SubmitAction/), `attempt ${attempt}`);
  assert.equal(await page.getByRole("timer").first().textContent(), shown);
  await page.unrouteAll();
  await sees(page, "1. P-7f");
  await page.locator("#connection").waitFor({ state: "hidden" });
});

test("a player is told of their own flag", async () => {
  const page = await visit();
  await create(page, { game: "shogi", seats: [0, 1], timeControl: { main: "0.5s" } });
  await sees(page, "You lost: your time ran out.");
});

test("a Blokus piece is placed by keyboard or by a drag, and says in plain words why it does not fit", async () => {
  const page = await visit();
  await start(page, { Game: "blokus", Variant: "duo", Against: "me" });
  await button(page, "Piece V3").press("Enter");
  await sees(page, "✗ The first piece must cover e10.");
  assert.equal(await page.locator(".ghost").count(), 3);
  for (const key of ["r", "f", ...Array(4).fill(["ArrowRight", "ArrowDown"]).flat()]) await page.keyboard.press(key);
  await sees(page, "It fits");
  await page.keyboard.press("Enter");
  await sees(page, "Your move, as orange");
  await dragTo(page, button(page, "Piece 1"), cell(page, "j5"));
  await sees(page, "2. Single at j5");
  await button(page, "Piece 1").click();
  for (const [name, reason] of [
    ["e10", "covers another piece"],
    ["a1", "must touch a corner of purple"],
  ]) {
    await cell(page, name).hover();
    await sees(page, reason);
  }
});

test("a phone shows the whole board and all 21 pieces both ways up, whatever the names and offers", async () => {
  const [first, phone] = await startWithFriend({ Game: "blokus", Variant: "duo", Clock: "3 minutes + 2 s" }, { device: PHONE });
  await api(first, "PlayerService/SetDisplayName", { displayName: "W".repeat(50) });
  await dragTo(first, button(first, "Piece X"), cell(first, "e10"));
  await button(first, "Offer a draw").click();
  await phone.reload();
  await sees(phone, /W{50} asks for a draw/);
  await button(phone, "Piece I5").tap();
  await button(phone, "Rotate").tap();
  const turned = await button(phone, "Piece I5").locator(".miniature").boundingBox();
  assert.ok(turned.height > 4 * turned.width);
  assert.equal(await button(phone, /^Piece /).count(), 21);
  for (const [name, { viewport }] of Object.entries({ landscape: LANDSCAPE, phone: PHONE })) {
    await phone.setViewportSize(viewport);
    await phone.evaluate("scrollTo(0, 0)");
    await assertOnScreen(phone, phone.locator(".framed, .tray button, .offer button"));
    assert.ok((await phone.locator(".offer").boundingBox()).height <= 44);
    await screenshot(phone, `blokus-offer-${name}`);
  }
  // A tap must not rest on the focus, which Safari does not give to a button.
  await cell(phone, "a1").tap();
  assert.equal(await phone.evaluate("document.activeElement.closest('.grid')"), null);
  await sees(phone, "must cover j5");
  await dragTo(phone, button(phone, "Piece X"), cell(phone, "h8"), 56);
  await dragTo(phone, cell(phone, "c3"), cell(phone, "e1"));
  await sees(phone, "It fits");
  await button(phone, "Place").tap();
  await button(first, "j5, orange").waitFor();
});

test("the shared colour of Three-Player is named, and so is having no move left, and the bonus", async () => {
  const page = await visit();
  await create(page, { game: "blokus", variant: "classic_3", seats: [0, 1, 1], startPosition: "a20/t20/t1/- 4" });
  await sees(page, "Your move, as green, the shared colour.");
  await page.getByText("Pieces left, and scoring").click();
  await sees(page, "a bonus of 15, or 20 if the single square came last");

  // Orange has the only corner of purple's piece.
  const [purple] = await Promise.all([visit(), page.close()]);
  await create(purple, { game: "blokus", variant: "duo", seats: [0, 0], startPosition: "a14/c12 2" });
  await dragTo(purple, button(purple, "Piece 2"), cell(purple, "a13"));
  await sees(purple, "Purple has no move left.");
});

test("Liar's Dice has a table, on which each player sees one cup", async () => {
  const [red, blue] = await startWithFriend({ Game: "liars_dice" }, { device: PHONE });
  for (const page of [red, blue]) {
    await page.getByRole("img", { name: /^You: \d(, \d){4}$/ }).waitFor();
    await page.getByRole("img", { name: /^Guest \w+: hidden(, hidden){4}$/ }).waitFor();
  }
  await button(red, "Face 6").click();
  for (let count = 1; count < 10; count++) await button(red, "More dice").click();
  await button(red, "Bid 10 sixes").click();
  await sees(blue, "At least 10 sixes among 10 dice?");
  await button(blue, "Liar!").tap();
  await sees(red, /10 sixes were called, and there \w+ \d+\. You lost a die\./);
  await screenshots(red, "liars-dice");
  assert.equal(await button(red, "Fork from here").count(), 0);
  await button(blue, "Resign").click();
  await answer(blue, "Resign");
  await button(red, "Fork from here").waitFor();
});

test("alone at the board, a takeback undoes one move; and an option can be typed", async () => {
  const page = await visit();
  await choose(page, "Game", "shogi");
  await page.getByText("Options").click();
  await page.getByRole("textbox", { name: "Max moves" }).fill("3");
  await start(page, { Against: "me" });
  await move(page, "7g", "7f");
  await move(page, "3c", "3d");
  await sees(page, "2. P-3d");
  await button(page, "Take back").click();
  await move(page, "8c", "8d");
  await move(page, "2g", "2f");
  await sees(page, "No winner: move limit");
});

test("Connect Four is played with a clock, survives a restart and verifies", async () => {
  const players = await startWithFriend({ Game: "connect_four", Clock: "10 minutes + 5 s" });
  for (const [index, column] of [..."4343434"].entries()) {
    if (index === 4) await running.server.restart();
    await button(players[index % 2], column).click();
    await sees(players[index % 2], `${index + 1}. ${column}`);
  }
  await sees(players[0], "You won: four in a row.");
  await sees(players[1], "You lost. X won: four in a row.");
  await screenshots(players[0], "connect-four");
  const { tree } = await api(players[0], "MatchService/GetRecord", { matchId: matchIdOf(players[0]) });
  assert.equal(tree.nodes.map(({ move }) => move?.text).join(""), "4343434");
  const { matches, mismatches } = await running.server.teban("replay", "verify", "--game", "connect_four");
  assert.deepEqual([matches, mismatches], [1, 0]);
});

test("a bot plays a game whose service has no bots, and that service's death troubles no other screen", async () => {
  const page = await visit();
  await start(page, { Game: "connect_four", Against: "1", "Play as": "O" });
  await sees(page, /^1\. [1-7]$/);
  await rules.stop();
  await page.reload();
  await sees(page, "The rules service did not answer");
  await page.getByRole("link", { name: "Lobby" }).click();
  await sees(page, "Your matches");
  await page.locator("#connection").waitFor({ state: "hidden" });
});
