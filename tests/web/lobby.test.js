// The page: starting and finding matches, names, ratings and links.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  PHONE,
  answer,
  api,
  button,
  choose,
  matchIdOf,
  move,
  running,
  screenshots,
  sees,
  start,
  startWithFriend,
  usePage,
  visit,
} from "./page.js";
import { up } from "./programs.js";

usePage();

const ownMatches = (page) => page.getByRole("region", { name: "Your matches" }).locator(".chip");

test("two friends play Classic with two bots, one of which fills an open seat", async () => {
  const host = await visit();
  await choose(host, "Against", "friend");
  await choose(host, "Red", "2");
  await button(host, "Start").dblclick();
  await button(host, "Copy").click();
  const link = await host.evaluate("navigator.clipboard.readText()");
  await screenshots(host, "open-table");
  await button(host, "Add a bot").click();
  await choose(host, "Seat", "Yellow");
  await answer(host, "Seat it");
  await sees(host, "Bot, level 1");
  const friend = await visit(link, { device: PHONE });
  await button(friend, "Join").click();
  await sees(host, "Your move, as blue");
  assert.deepEqual(
    await friend
      .locator(".seats strong")
      .allTextContents()
      .then((names) => names.slice(1)),
    ["Bot, level 1", "Bot, level 2", "You"],
  );
  const [{ playerId }] = (await api(host, "PlayerService/GetPlayers")).players;
  assert.equal((await api(host, "MatchService/ListMatches", { playerId })).matches.length, 1);
});

test("a player in the lobby is taken to their match when it starts, and names stay text and update", async () => {
  const [host, name] = [await visit(), "<img src=x> & co"];
  const rename = async (from, to) => {
    await button(host, from).click();
    await host.getByRole("textbox", { name: "Name" }).fill(to);
    await answer(host, "Save");
    await button(host, to).waitFor();
  };
  await rename("Your name", name);
  await start(host, { Game: "shogi", Against: "anyone", Clock: "3 minutes + 2 s" });
  await sees(host, "Send this link");
  await host.getByRole("link", { name: "Lobby" }).click();
  await ownMatches(host).getByText("Waiting for players").waitFor();
  const guest = await visit();
  await guest.getByText(name).click();
  await button(guest, "Join").click();
  await sees(host, "Your move, as black");
  assert.equal(await host.evaluate("chimes"), 1);
  await rename(name, "Ann");
  for (const page of [host, guest]) await page.locator(".seats").getByText("Ann").waitFor();
});

test("seekers are paired, and their result reaches the lobby and the leaderboard", async () => {
  const players = [await visit("", { player: "ann" }), await visit("", { player: "bo" })];
  await choose(players[0], "Game", "shogi");
  await button(players[0], "Find an opponent").click();
  await button(players[0], "Stop looking").click();
  for (const page of players) {
    await choose(page, "Game", "shogi");
    await button(page, "Find an opponent").click();
  }
  for (const page of players) await page.locator(".in-play").waitFor();
  const [black, white] = (await players[0].title()).startsWith("Your move") ? players : players.toReversed();
  await move(black, "7g", "7f");
  await button(white, "Resign").click();
  await answer(white, "Resign");
  await sees(black, "You won: resignation.");
  await sees(white, "You lost. Black won: resignation.");
  await sees(black, "1500 +162");

  // The match that awaits a move is the oldest, and still comes first.
  const player = black === players[0] ? "ann" : "bo";
  await running.server.teban("match", "create", "shogi", "--player", player, "--player", "cy", "--as", "cy");
  await running.server.teban("match", "create", "blokus", "--variant=duo", "--player", "cy", "--player", player, "--as", "cy");
  await black.getByRole("link", { name: "Lobby" }).click();
  await ownMatches(black).getByText("Their move").waitFor();
  await ownMatches(black).getByText("Won").waitFor();
  assert.deepEqual(await ownMatches(black).allTextContents(), ["Your move", "Their move", "Won +162"]);
  assert.equal(await black.title(), "Your move · teban");
  await screenshots(black, "lobby");
  await black.getByRole("link", { name: "Ratings" }).click();
  await black.getByRole("link", { name: "Shogi" }).click();
  await sees(black, "Your rating is 1662?, at rank 1.");
  assert.equal(await black.getByRole("row").count(), 3);
  await screenshots(black, "leaderboard");
});

test("a guest signs in with a token, and is the same guest again after signing out", async () => {
  const page = await visit("#leaderboard");
  await button(page, "Sign in…").click();
  const guest = await api(page, "PlayerService/GetPlayers");
  await page.getByLabel("Your token").fill((await running.server.teban("token", "di")).token);
  await answer(page, "Sign in");
  await button(page, "di").click();
  await answer(page, "Sign out");
  await button(page, "Your name").waitFor();
  assert.deepEqual(await api(page, "PlayerService/GetPlayers"), guest);
});

test("an open table can be left, calling it off asks first, and its link then says that it is dead", async () => {
  const host = await visit();
  await start(host, { Variant: "classic_3", Against: "friend" });
  const link = await host.getByLabel("Send this link").inputValue();
  const friend = await visit(link);
  await button(friend, "Join").click();
  await host
    .locator(".seats")
    .getByText(/^Guest/)
    .waitFor();
  await button(friend, "Leave").click();
  await sees(friend, "New match");
  await host.getByText("Open seat").nth(1).waitFor();
  await button(host, "Call it off").click();
  await answer(host, "Cancel");
  assert.equal((await api(host, "MatchService/GetMatch", { matchId: matchIdOf(host) })).match.status, "MATCH_STATUS_OPEN");
  await button(host, "Call it off").click();
  await answer(host, "Call it off");
  await sees(host, "You called the match off.");
  await friend.goto(link);
  await button(friend, "Join").click();
  await sees(friend, "This invitation is no longer open");
});

test("a rematch is offered on the screen of the match that has ended", async () => {
  const [black, white] = await startWithFriend({ Game: "shogi" });
  await move(black, "7g", "7f");
  await button(white, "Resign").click();
  await answer(white, "Resign");
  await button(black, "Rematch").click();
  await sees(white, "You are invited to a rematch");
  await button(white, "Rematch").click();
  await sees(white, "Your move, as black");
});

test("a stranger's match does not take over the lobby, and can be declined", async () => {
  const { server } = running;
  const page = await visit("", { player: "eve" });
  await page.getByRole("region", { name: "Your matches" }).getByText("None.").waitFor();
  for (const flag of ["--invite", "--player"]) {
    const created = await server.teban("match", "create", "shogi", "--seat", "0", flag, "eve", "--as", "stranger");
    await ownMatches(page)
      .getByText(flag === "--invite" ? "Invited" : "Their move")
      .click();
    await button(page, "Decline the match").click();
    await sees(page, "You called the match off.");
    assert.equal((await server.teban("match", "show", created.match_id)).outcome.reason, "ABORTED");
    await page.getByRole("link", { name: "Lobby" }).click();
  }
});

test("a server that takes no guests asks for a token, until it gets a valid one", async (context) => {
  process.env.TEBAN_GUESTS = "false";
  const closed = await up().finally(() => delete process.env.TEBAN_GUESTS);
  context.after(closed.stop);
  const page = await visit(closed.url);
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

test("a bad link, an erased player and a removed match are told in plain words", async () => {
  const { server } = running;
  const page = await visit("#match/junk/%zz");
  await sees(page, "The link is incomplete.");
  const { match_id } = await server.teban("match", "create", "shogi", "--player=forget-me", "--player=fay", "--label=age=old");
  await server.teban("match", "act", match_id, "7g7f");
  await server.teban("player", "erase", "forget-me");
  await page.goto(`${server.url}/#match/${match_id}`);
  await sees(page, "Erased player");
  await server.teban("match", "expire", "--finished-before=0s", "--label=age=old");
  await page.reload();
  await sees(page, "This match is over, and the server no longer keeps it.");
});
