// The page: whole games by mouse and by touch, in Firefox and in WebKitGTK.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { up } from "./programs.js";
import { BROWSERS, launch } from "./webdriver.js";

/** The quickest mate, which has a promotion and a drop. */
const FOOLS_MATE = ["7g7f", "6a7b", "8h3c+", "4a4b", "3c4b", "5a6a", "G*5b"];

let server;
before(async () => (server = await up()));
after(() => server?.stop());

const cell = (name) => `.grid :is([aria-label="${name}"], [aria-label^="${name},"])`;
const button = (key) => `button:enabled:is([data-key="${key}"], [value="${key}"])`;

function player(browser, pointerType) {
  const centre = (selector) =>
    browser.waitFor((selector) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      return box?.width && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
    }, selector);
  const gesture = (points) => browser.gesture(pointerType, points);
  return {
    tap: async (selector) => gesture([await centre(selector)]),
    async drag(source, target) {
      const [from, to] = [await centre(source), await centre(target)];
      await gesture([from, { x: from.x + 20, y: from.y + 20 }, to]);
    },
    async start(choices) {
      await browser.goto(`${server.url}/#`);
      for (const [label, value] of Object.entries(choices)) await browser.waitFor(select, label, value);
      await this.tap("form .primary");
    },
  };
}

function select(label, value) {
  const control = [...document.querySelectorAll(".field")].find((field) => field.firstChild.textContent === label)?.querySelector("select");
  return control && Object.assign(control, { value }).dispatchEvent(new Event("change"));
}

/** In the page: the legal move that needs the fewest buttons, "over" at the end, or nothing while the bot thinks. */
async function nextPlacement(placed) {
  const status = document.querySelector(".status")?.textContent ?? "";
  if (/^(You won|You lost|A tie)/.test(status)) return "over";
  if (!status.startsWith("Your move") || status.includes("Sending") || document.querySelectorAll(".tray button").length !== 21 - placed)
    return undefined;
  const [{ call, credentials }, { keyOf, pieceOf, squaresOf, turned, flipped }, { squaresIn, cellName }] = await Promise.all(
    ["api", "boards/pieces", "boards/placement"].map((name) => import(`${location.origin}/${name}.js`)),
  );
  // Firefox gives this script its own copy of each module.
  credentials.token = localStorage.getItem("teban.token");
  const { actions } = await call("MatchService/ListLegalActions", { matchId: location.hash.split("/")[1] });
  for (const buttons of ["", "R", "F", "RR", "FR", "RRR", "FRR", "FRRR"]) {
    for (const squares of actions.map(({ text }) => squaresIn(text, { size: 14 }))) {
      const shape = [...buttons].reduce((shape, key) => (key === "R" ? turned : flipped)(shape), squaresOf(pieceOf(squares)));
      const middle = squares.find(([top, left]) => keyOf(shape.map(([y, x]) => [top + y, left + x])) === keyOf(squares));
      if (middle) return { piece: pieceOf(squares), buttons: [...buttons], middle: cellName(middle, { size: 14 }) };
    }
  }
}

for (const name of Object.keys(BROWSERS)) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch(name)));
    after(() => browser?.close());
    const notice = () => browser.evaluate(() => document.getElementById("notice").textContent);

    for (const pointerType of ["mouse", "touch"]) {
      test(`shogi is played to mate by ${pointerType}`, async () => {
        const hand = player(browser, pointerType);
        await hand.start({ Game: "shogi", Against: "me" });
        for (const [ply, move] of FOOLS_MATE.entries()) {
          await browser.waitFor(
            (ply) => document.querySelectorAll(".moves li").length === ply && Boolean(document.querySelector(".movable")),
            ply,
          );
          const [from, to] = [move[1] === "*" ? `.hand ${button(move[0])}` : cell(move.slice(0, 2)), cell(move.slice(2, 4))];
          if (ply % 2) for (const target of [from, to]) await hand.tap(target);
          else await hand.drag(from, to);
          if (move.endsWith("+")) await hand.tap(button("Promote"));
        }
        await browser.waitFor(() => document.querySelector(".status").textContent === "Black won: checkmate.");
        assert.equal(await notice(), "");
      });

      test(`Blokus Duo is played to its end by ${pointerType}`, async () => {
        const hand = player(browser, pointerType);
        await hand.start({ Game: "blokus", Variant: "duo", Against: "8" });
        let placed = 0;
        for (let next; (next = await browser.waitFor(nextPlacement, placed)) !== "over"; placed++) {
          await hand.tap(`.tray ${button(next.piece)}`);
          for (const key of next.buttons) await hand.tap(button(key === "R" ? "Rotate" : "Flip"));
          await hand.tap(cell(next.middle));
          if (pointerType === "touch") await hand.tap(button("Place"));
        }
        assert.ok(placed > 4, `${placed}`);
        assert.equal(await notice(), "");
      });
    }
  });
}
