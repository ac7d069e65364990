// A board that describes itself as data, on the page and in the terminal.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";

import { connectFour, launchBrowser, up } from "./programs.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const item = (shape, text, actions = [], color = undefined) => ({ shape: `SHAPE_${shape}`, text, actions, color });
const BOARD = {
  sections: [
    { label: MARKUP },
    {
      columns: 3,
      checkered: true,
      column_labels: ["a", "b", "c"],
      row_labels: ["2", "1"],
      items: [
        { ...item("DISC", "", ["1", "2"], "COLOR_RED"), highlighted: true },
        item("UNSPECIFIED", "", ["1"]),
        item("UNSPECIFIED", "", ["2"]),
        item("DISC", "K", ["4", "5"], "COLOR_WHITE"),
        item("UNSPECIFIED", "♞", ["not legal"]),
        item("UNSPECIFIED", "<b>"),
      ],
    },
    { label: "Hand", items: [item("CARD", "Q♥", ["3"], "COLOR_RED"), item("CARD", ""), item("DIE", "5"), item("DIE", ""), item("BUTTON", "Roll", ["6"])] },
  ],
};
const errors = [];
let rules, server, browser;

function withBoard(board, change = "pass") {
  const value = `__import__("json").loads(${JSON.stringify(JSON.stringify(board))})`;
  return connectFour(`BOARD = ${value}; source = source.replace("diagram=board.diagram()", "board=BOARD"); ${change}`);
}

async function startAlone({ url }) {
  const page = await browser.newPage({ viewport: { width: 375, height: 740 } });
  page.on("pageerror", (error) => errors.push(error.stack));
  await page.goto(url);
  await page.getByRole("combobox", { name: "Game" }).selectOption("connect_four");
  await page.getByRole("combobox", { name: "Against" }).selectOption("me");
  await page.getByRole("button", { name: "Start" }).click();
  return page;
}

before(async () => {
  rules = await withBoard(BOARD);
  server = await up("--rules", rules.url);
  browser = await launchBrowser();
});
after(() => Promise.all([browser?.close(), server?.stop(), rules?.stop()]));

test("clicks narrow the actions until one is left, and a game's text stays text", async () => {
  const page = await startAlone(server);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const played = (move) => page.getByText(move, { exact: true }).waitFor();
  const others = page.getByRole("group", { name: "Legal actions" }).getByRole("button");

  await button("7").waitFor();
  assert.deepEqual(await others.allTextContents(), ["7"]);
  await page.getByText(MARKUP, { exact: true }).waitFor();
  assert.equal(await page.locator(".data-board img, .cells b").count(), 0);
  assert.equal(await button("5").locator("b").count(), 5);
  for (const name of ["b1: ♞", "hidden card", "hidden die"]) assert.ok(await button(name).isDisabled(), name);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 375);

  // A piece with two moves waits for its square, and a second click lets go of it.
  await button("a2: red disc").click();
  assert.equal(await button("a2: red disc").getAttribute("aria-pressed"), "true");
  assert.ok(await button("Q♥").isDisabled());
  if (process.env.TEBAN_SCREENSHOTS) await page.screenshot({ path: `${process.env.TEBAN_SCREENSHOTS}/data-board.png`, fullPage: true });
  await button("a2: red disc").click();
  assert.ok(await button("Q♥").isEnabled());
  await button("a2: red disc").press("Enter");
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await played("1. 2");

  // No item tells these two apart.
  await button("a1: K").click();
  assert.deepEqual(await others.allTextContents(), ["4", "5"]);
  await others.last().click();
  await played("2. 5");
  await button("Q♥").click();
  await played("3. 3");

  // An event that comes between the press and the release must not take the button away.
  await button("Roll").hover();
  await page.mouse.down();
  const listed = page.waitForResponse(/ListLegalActions/);
  await button("Take back").dispatchEvent("click");
  await (await listed).finished();
  await page.getByText("3. 3").waitFor({ state: "detached" });
  await page.mouse.up();
  await played("3. 6");
  assert.deepEqual(errors, []);
  await page.close();
});

test("an action whose items have all been clicked is offered, however many others share them", async (context) => {
  const subsets = Array.from({ length: 31 }, (_, bits) => [..."12345"].filter((_, die) => (bits + 1) & (1 << die)).join(""));
  const dice = [..."12345"].map((die) => item("DIE", die, subsets.filter((subset) => subset.includes(die))));
  const listed = `source = source.replace("[] if waits else board.legal()", '${JSON.stringify(subsets)}')`;
  const service = await withBoard({ sections: [{ items: dice }] }, listed);
  const own = await up("--rules", service.url);
  context.after(() => Promise.all([own.stop(), service.stop()]));
  const page = await startAlone(own);
  await page.locator(".data-board").getByRole("button", { name: "1", disabled: false }).click();
  await page.getByRole("group", { name: "Legal actions" }).getByRole("button").click();
  await page.getByText("1. 1", { exact: true }).waitFor();
  await page.close();
});

test("the terminal draws the board and says what to type, and other clients get a diagram", async () => {
  const { match_id } = await server.teban("match", "create", "connect_four");
  const lines = [MARKUP, "    a   b   c", "2   R   .   .", "1   K   ♞ <b>", "Hand", "[Q♥] [##] [5] [?] <Roll>"].join("\n");
  const { token } = await server.teban("token", "local");
  const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
  const request = { method: "POST", headers, body: JSON.stringify({ matchId: match_id }) };
  const { match } = await (await fetch(`${server.url}/teban.gateway.v1.MatchService/GetMatch`, request)).json();
  assert.equal(match.position.diagram, lines);
  const shown = execFileSync("teban", ["play", match_id, "--url", server.url, "--token", token], { input: "quit\n", encoding: "utf8" });
  assert.ok(shown.includes(lines), shown);
  assert.match(shown, /moves: 1 \| 2 \| 3 \| 4 \| 5 \| 6 \| 7\n/);
});
