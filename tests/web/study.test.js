// The page: walking through a record, and analysing it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { answer, button, cell, choose, importFile, move, screenshots, sees, usePage, visit } from "./page.js";

usePage();

/** White's fourth move leaves the bishop to be taken for nothing. */
const KIF = `開始日時：2024/03/01
場所：<b>京都</b>
先手：Ann
後手：Bo
1 ７六歩(77)
2 ３四歩(33)
*The usual reply.
3 ２六歩(27)
4 ４二銀(31)
5 ２二角成(88)
6 ８四歩(83)
7 １一馬(22)
8 投了

変化：3手
3 ２二角成(88)
*An early exchange.
4 同\u3000銀(31)

変化：4手
4 同\u3000飛(82)
`;

const current = (page, text) => page.locator(".moves [aria-current]", { hasText: text }).waitFor();

async function imported(name, text) {
  const page = await visit();
  await importFile(page, name, text);
  await page.locator(".is-over .moves [aria-current]").waitFor();
  return page;
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("a record's headers, comments and variations are shown, and keys and links walk its tree", async () => {
  const page = await imported("game.kif", KIF);
  const record = page.getByRole("region", { name: "Record" });
  await record.getByText("<b>京都</b>").waitFor();
  await record.getByText("2024/03/01").waitFor();
  const place = () => button(page, "Forward").boundingBox();
  const before = await place();
  await press(page, "Home", "ArrowRight", "ArrowRight");
  await sees(page, "The usual reply.");
  await press(page, "ArrowRight", "ArrowDown");
  await sees(page, "An early exchange.");
  assert.deepEqual(await place(), before);
  await press(page, "ArrowRight", "ArrowDown");
  await button(page, "2b, white rook").waitFor();
  await page.waitForURL(/\?move=2&then=8h2b%2B&then=8b2b$/);
  await page.reload();
  await current(page, "4. Rx2b");
  await choose(page, "Notation", "japanese");
  await current(page, /4\. .*同.*飛/);

  // A move on the board begins a variation, and a click there leaves the keys working.
  await move(page, "2g", "2f");
  await current(page, /5\. .*２六歩/);
  await press(page, "ArrowLeft");
  await current(page, /^4\./);
  await page.goto(page.url().replace(/\?.*/, "?move=1&then=1a1i"));
  await sees(page, "Action 1:");
  await current(page, /^1\./);
});

test("a review is graphed from one side, and marks a blunder with the better move", async () => {
  const page = await imported("game.kif", KIF);
  await button(page, "Review game").click();
  await page
    .getByRole("group", { name: "Mistakes" })
    .getByText(/^4\. S-4b \?\?$/)
    .click();
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  await sees(page, /was a blunder: black went from \d+ % to \d+ %\. Better was/);
  await page.locator(".overlay .hint").waitFor();
  const values = [];
  for (const ply of [5, 6, 7]) {
    await press(page, "ArrowRight");
    await current(page, new RegExp(`^${ply}\\.`));
    values.push(parseInt(await page.locator(".graph strong").textContent()));
  }
  assert.ok(
    values.every((value) => value > 75),
    String(values),
  );
  await choose(page, "Side", "1");
  await page.getByRole("img", { name: "Expected result for white" }).waitFor();
  assert.ok(Math.abs(parseInt(await page.locator(".graph strong").textContent()) + values[2] - 100) <= 1);
  await choose(page, "Side", "0");

  await press(page, "ArrowLeft", "ArrowLeft", "ArrowLeft");
  await button(page, "Analyse").click();
  const best = page.getByRole("list", { name: "Best moves" }).getByRole("listitem").first();
  await page.getByText("Expected result for black", { exact: true }).nth(1).waitFor();
  assert.equal(await page.locator(".overlay .hint").count(), 3);
  await screenshots(page, "review");
  assert.match(await best.getByRole("button").first().textContent(), /^Bx2b/);
  await best.getByRole("button").nth(1).click();
  await current(page, /^6\./);
  await press(page, "ArrowRight");
  await current(page, /^7\./);
});

test("a mate is solved and played through, and a fork chooses its side", async () => {
  const page = await imported("problem.usi", "position sfen 8k/8p/6S2/9/9/9/9/9/K3R4 b g 1 moves 9i9h 1b1c");
  await press(page, "Home");
  await button(page, "1b, white pawn").waitFor();
  await button(page, "Solve mate").click();
  await sees(page, "Mate in 5:");
  await page.locator(".mate").getByRole("button").last().click();
  await button(page, /white king, in check/).waitFor();
  await press(page, "Home");
  await button(page, "1a, white king").waitFor();
  for (const cancel of [() => answer(page, "Cancel"), () => page.mouse.click(2, 2), () => press(page, "Escape")]) {
    await button(page, "Fork from here").click();
    await cancel();
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }
  await button(page, "Fork from here").click();
  await choose(page, "Play as", "white");
  await answer(page, "Fork");
  await sees(page, "Your move, as white");
});

test("a Blokus record is dropped on the page, analysed on the board, downloaded and forked", async () => {
  const page = await visit();
  await importFile(page, "notes.txt", "hello");
  await sees(page, "Not imported: this is not a game record");
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "game.blksgf"));
      return transfer;
    },
    readFileSync("crates/cli/samples/blokus.blksgf", "utf8"),
  );
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
  await sees(page, /^30\. /);
  await page.getByRole("slider").fill("29");
  await button(page, "Forward").click();
  await current(page, /^30\./);
  await button(page, "Analyse").click();
  await page.getByText("Expected result for red, who is to move", { exact: true }).waitFor();
  assert.equal(await page.locator(".overlay .hint").count(), 3);
  await screenshots(page, "blokus-study");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /GM\[Blokus/);
  await button(page, "Fork from here").click();
  await answer(page, "Fork");
  await sees(page, "Your move, as red");
  assert.equal(await page.getByText("Bot, level 1").count(), 3);
  await current(page, /^30\./);
  await button(page, /^Piece/)
    .last()
    .click();
  await cell(page, "k10").hover();
  await sees(page, "✗");
  await screenshots(page, "blokus");
});
