// Shows the screen that the address names.

import { readAddress } from "./address.js";
import { setUpSound } from "./alerts.js";
import { call } from "./api.js";
import { guardDoubleClicks } from "./clicks.js";
import { attempt, byId, fill, h } from "./dom.js";
import { watchInbox } from "./inbox.js";
import { leaderboard } from "./leaderboard.js";
import { lobby } from "./lobby/index.js";
import { matchScreen } from "./match/index.js";
import { plans } from "./plans/index.js";
import { signIn } from "./session.js";
import { superseding } from "./tasks.js";
import { button, card } from "./widgets.js";

const nextScreen = superseding(new AbortController().signal);

async function show() {
  const [signal, address] = [nextScreen(), readAddress()];
  const root = h("div", {}, h("p", { class: "faint" }, "Loading…"));
  document.querySelector("dialog")?.close();
  fill(byId("screen"), root);
  scrollTo(0, 0);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${address.screen}` ? "page" : null;
  }
  const { games } = await call("MatchService/ListGames", {}, signal).catch((error) => {
    fill(
      root,
      card(
        "The games cannot be listed",
        button("Try again", () => location.reload()),
      ),
    );
    throw error;
  });
  if (address.screen === "match") await matchScreen(root, games, address, signal);
  else if (address.screen === "plans") await plans(root, games, address.id, signal);
  else if (address.screen === "leaderboard") await leaderboard(root, games, address.id, signal);
  else lobby(root, games, signal);
}

await attempt(async () => {
  guardDoubleClicks();
  setUpSound();
  await signIn();
  watchInbox();
  addEventListener("hashchange", () => attempt(show));
  await show();
});
