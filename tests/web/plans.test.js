// The page: skill plans and fights.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNoNotice, button, choose, screenshots, sees, usePage, visit } from "./page.js";

usePage();

const editor = (page) => page.getByRole("textbox", { name: "Plan" });
const number = (page, name) => page.getByRole("spinbutton", { name, exact: true });
const total = (page) => page.locator(".figures strong").first();
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

test("no button overwrites a plan, and every quick click of a fight counts", async () => {
  const [page, own] = [await visit("#plans"), '# mine\nCAST "Slash"'];
  await heading(page, "The priority list");
  await editor(page).fill(own);
  await sees(page, "damage in 0.6 s");
  await sees(page, "This plan lasts 0.6 s, not 60 s.");
  await number(page, "Power").fill("2400");
  await sees(page, "Power 2400");
  const doubled = await total(page).textContent();
  await button(page, "Use the priority list").click();
  await heading(page, "Priority list");
  await button(page, "Fight by hand").click();
  await button(page, /^Battle Cry/).dblclick();
  await button(page, /^Slash/).click({ clickCount: 5 });
  await sees(page, "6. Slash");
  const dealt = /^(\S+) damage in 3.3 s of 60 s$/.exec(await page.getByRole("heading", { name: /damage in 3.3 s/ }).textContent())[1];
  await assertNoNotice(page);
  await screenshots(page, "fight");
  await page.getByText("Edit as a plan").click();
  await heading(page, "Fight");
  assert.equal(await total(page).textContent(), dealt);

  await page.reload();
  await choose(page, "Saved plans", "My plan · Ember Knight");
  await heading(page, "My plan");
  assert.equal(await editor(page).inputValue(), own);
  await page.getByRole("group", { name: "Changed values" }).getByText("Power 2400").waitFor();
  assert.notEqual(doubled, dealt);
});

test("a plan's job is followed, and its bad lines are marked by number, in English", async () => {
  const page = await visit("#plans");
  await editor(page).fill('---\njob: bishop\nv_skill_level: 25\n---\nCAST "인피니티"\nCAST "인피니티"\nCAST "Genesys"');
  await sees(page, /Infinity is not ready at/);
  assert.equal(await page.getByRole("combobox", { name: "Job" }).inputValue(), "bishop");
  const marked = () => page.locator(".gutter b").evaluateAll((marks) => marks.map((mark) => `${mark.dataset.line} ${mark.className}`));
  assert.deepEqual(await marked(), ["6 error", "7 warning"]);
  assert.equal(await page.locator(".gutter pre").textContent(), "1\n2\n3\n4\n5\n6\n7");
  await sees(page, "V skills 25");
  await editor(page).fill('USE "Genesis"');
  await page.locator("summary", { hasText: "Skills" }).click();
  await button(page, "Bahamut").click();
  await sees(page, /Nobody could play this: .*"Bahamut" comes with \d+ ms of delay/);
  assert.deepEqual(await marked(), ["2 error"]);
  await editor(page).fill('CAST "Genesis"\nCATS "Genesis"');
  await heading(page, "It cannot be run");
  assert.deepEqual(await marked(), ["2 error"]);
});

test("every job's character can be changed, with the example too, and is compared with a baseline", async () => {
  const page = await visit("#plans");
  await heading(page, "The priority list");
  await number(page, "Seconds").fill("40");
  await page.getByText("Further changes").click();
  const changes = page.getByRole("textbox", { name: "Further changes" });
  for (const job of await page
    .getByRole("combobox", { name: "Job" })
    .locator("option")
    .evaluateAll((all) => all.map(({ value }) => value))) {
    await Promise.all([page.waitForResponse(/RunSkills/), choose(page, "Job", job)]);
    await page.locator("details", { hasText: "Further changes" }).evaluate((group) => (group.open = true));
    await changes.fill(await changes.getAttribute("placeholder"));
    const report = (await (await page.waitForResponse(/RunSkills/)).json()).report;
    assert.ok(report.totalDamage > 0, job);
    await page.getByRole("group", { name: "Changed values" }).locator(".chip").waitFor();
  }
  await button(page, "Keep as baseline").click();
  await page.getByText("Boss", { exact: true }).click();
  assert.equal(await number(page, "Boss level").inputValue(), "265");
  await number(page, "Boss level").fill("280");
  await page.locator(".figures .loss").first().waitFor();
  await sees(page, "the kit has 265");
  await sees(page, /The best window, which is shaded, deals/);
  await sees(page, /\d+ % up$/);
  assert.deepEqual(await page.getByRole("group", { name: "Time", exact: true }).locator("span").allTextContents(), [
    "0 s",
    "10 s",
    "20 s",
    "30 s",
    "40 s",
  ]);
  await button(page, "Reset").click();
  await page.locator(".figures").getByText("+0.00 %").first().waitFor();
});

test("the optimiser shows its progress, and gives a new plan with stat weights", async () => {
  const page = await visit("#plans");
  await choose(page, "Job", "Bishop");
  await page.getByText("Stats", { exact: true }).click();
  await number(page, "INT").fill("6000");
  await sees(page, "INT 6000");
  await button(page, "Keep as baseline").click();
  await choose(page, "Search time", "3");
  await button(page, "Optimise").click();
  await sees(page, /\d+ fights tried/);
  await heading(page, "Optimised");
  await page.getByRole("list", { name: "Stat weights" }).getByText("Final damage %").waitFor();
  const [, found] = /^The best deals (\S+),/.exec(await page.getByText(/^The best deals/).textContent());
  assert.equal(await total(page).textContent(), found);
  assert.match(await editor(page).inputValue(), /CAST "바하뮤트" {2}# Bahamut/);
  assert.equal(await page.locator(".gutter b").count(), 0);
  await page.getByText("Levels", { exact: true }).click();
  await screenshots(page, "plans");
});

test("a pasted plan stays through a change of job, a search that ends meanwhile, an undo and a reload", async () => {
  const [page, pasted] = [await visit("#plans"), '# fight_ms: 20000\nCAST "Genesis"'];
  await editor(page).fill(pasted);
  await sees(page, /no skill is named "Genesis"/);
  await choose(page, "Job", "Bishop");
  await page.getByText(/no skill is named/).waitFor({ state: "detached" });
  await number(page, "Seconds").fill("30");
  await choose(page, "Search time", "3");
  const held = new Promise((resolve) => page.route(/OptimizeSkills/, resolve));
  await button(page, "Optimise").click();
  await page.getByRole("progressbar").waitFor();
  await page.locator("summary", { hasText: "Skills" }).click();
  await button(page, "Wait 1 s").click();
  await (await held).continue();
  await sees(page, 'Its plan is in the list, as "Optimised".');
  assert.equal(await editor(page).inputValue(), `${pasted}\nELAPSE 1000`);
  await editor(page).press("Control+z");
  await page.reload();
  await heading(page, "My plan");
  assert.deepEqual([await editor(page).inputValue(), await number(page, "Seconds").inputValue()], [pasted, "30"]);
  await choose(page, "Saved plans", "Optimised · Bishop");
  await number(page, "Seconds").fill("31");
  await sees(page, "These figures are from before your last changes.");
});
