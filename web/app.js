// Shows the screen that the address names.

import { call } from "./api.js";
import { attempt, button, byId, card, fill, h } from "./dom.js";
import { lobby } from "./lobby.js";
import { plans } from "./plans.js";
import { signIn } from "./session.js";
import { matchScreen } from "./table.js";

let navigation = new AbortController();

async function show() {
  navigation.abort();
  navigation = new AbortController();
  const { signal } = navigation;
  const [screen, id = "", code = ""] = location.hash.slice(1).split("/");
  const root = h("div", {}, h("p", { class: "faint" }, "Loading…"));
  fill(byId("screen"), root);
  document.title = "teban";
  const { games } = await call("MatchService/ListGames", {}, signal).catch((error) => {
    fill(root, card("The games cannot be listed", button("Try again", () => location.reload())));
    throw error;
  });
  if (screen === "match") await matchScreen(root, games, id, code, signal);
  else if (screen === "plans") await plans(root, games, id, signal);
  else await lobby(root, games, signal);
}

await attempt(async () => {
  await signIn();
  addEventListener("hashchange", () => attempt(show));
  await show();
});
