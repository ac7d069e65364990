// What the tests of the page in Chromium share. Each player has a browser profile of their own.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";

import { launchBrowser, up } from "./programs.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const LANDSCAPE = { ...PHONE, viewport: { width: 740, height: 360 } };

/** Has the `server` and the `browser` while the file's tests run. */
export const running = {};
const errors = [];

/** Registers the hooks that start and stop them. */
export function usePage(flags = async () => []) {
  before(async () => {
    [running.server, running.browser] = await Promise.all([flags().then((given) => up(...given)), launchBrowser()]);
  });
  afterEach(async () => {
    await Promise.all(running.browser.contexts().map((context) => context.close()));
    assert.deepEqual(errors.splice(0), []);
  });
  after(() => Promise.all([running.browser?.close(), running.server?.stop()]));
}

/** `address` is a whole URL, or one from `#` on. With a `player`, it signs in, and otherwise it is a guest. */
export async function visit(address = "", { device = DESKTOP, player } = {}) {
  const context = await running.browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
  if (player) {
    const { token } = await running.server.teban("token", player);
    await context.addInitScript((token) => localStorage.setItem("teban.token", token), token);
  }
  await context.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    window.chimes = 0;
    OscillatorNode.prototype.start = function () {
      window.chimes++;
      start.call(this);
    };
  });
  const page = await context.newPage();
  page.on("pageerror", (error) => errors.push(error.stack));
  await page.goto(new URL(address, running.server.url).href);
  return page;
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const cell = (page, name) => page.locator(`.grid [aria-label="${name}"], .grid [aria-label^="${name},"]`);
export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
export const choose = (page, name, choice) => page.getByRole("combobox", { name, exact: true }).selectOption(choice);
export const answer = (page, name) => button(page.getByRole("dialog"), name).click();

export async function assertNoNotice(page) {
  assert.equal(await page.locator("#notice").textContent(), "");
}

/** Checks that nothing sticks out sideways, and keeps a light and a dark picture if TEBAN_SCREENSHOTS names a folder. */
export async function screenshot(page, name) {
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), page.viewportSize().width, `${name} scrolls sideways`);
  const folder = process.env.TEBAN_SCREENSHOTS;
  for (const colorScheme of folder ? ["dark", "light"] : []) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: `${folder}/${name}-${colorScheme}.png`, fullPage: true });
  }
}

/** The same on a desktop, and on a phone both ways up. */
export async function screenshots(page, name) {
  const own = page.viewportSize();
  for (const [device, { viewport }] of Object.entries({ desktop: DESKTOP, phone: PHONE, landscape: LANDSCAPE })) {
    await page.setViewportSize(viewport);
    await screenshot(page, `${name}-${device}`);
  }
  await page.setViewportSize(own);
}

export async function start(page, choices) {
  for (const [name, choice] of Object.entries(choices)) await choose(page, name, choice);
  await button(page, "Start").click();
}

export async function startWithFriend(choices, options) {
  const host = await visit();
  await start(host, { ...choices, Against: "friend" });
  const guest = await visit(await host.getByLabel("Send this link").inputValue(), options);
  await button(guest, "Join").click();
  await guest.locator(".in-play").waitFor();
  return [host, guest];
}

/** A shogi move, by two clicks. */
export async function move(page, from, to) {
  await cell(page, from).and(page.locator(".movable")).click();
  await cell(page, to).click();
}

/** By mouse, or by a finger on a phone. `lift` is how far below its target the finger ends. */
export async function dragTo(page, source, target, lift = 0) {
  await source.scrollIntoViewIfNeeded();
  const [from, to] = (await Promise.all([source, target].map((part) => part.boundingBox()))).map(({ x, y, width, height }) => ({
    x: x + width / 2,
    y: y + height / 2,
  }));
  const path = [0.1, 0.5, 1].map((share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y + lift - from.y) }));
  if (!(await page.evaluate("navigator.maxTouchPoints"))) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    for (const { x, y } of path) await page.mouse.move(x, y);
    return page.mouse.up();
  }
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  for (const point of path) await touch("touchMove", point);
  // The finger rests first. Otherwise the drag ends as a fling, and Chromium spends the next tap on stopping it.
  await page.waitForTimeout(150);
  await touch("touchEnd");
}

export async function importFile(page, name, text) {
  await page.getByLabel("Record files").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Calls the API with a page's own token. */
export function api(page, method, request = {}) {
  return page.evaluate(async ([method, request]) => (await import("./api.js")).call(method, request), [method, request]);
}

export const matchIdOf = (page) => /#match\/([^/?]+)/.exec(page.url())[1];
