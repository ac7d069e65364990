// The form that starts a match.

import { openMatch } from "./address.js";
import { call, newId } from "./api.js";
import { card, field, fill, h, select } from "./dom.js";
import { botChoices, variantName } from "./games.js";
import { me } from "./session.js";

/** @import { Game, RequestOf, SeatRequest } from "./types.js" */

/** @type {Record<string, RequestOf<"MatchService/CreateMatch">["timeControl"]>} */
const CLOCKS = {
  None: undefined,
  "3 minutes + 2 s": { main: "180s", increment: "2s" },
  "10 minutes + 5 s": { main: "600s", increment: "5s" },
  "10 minutes, then 30 s a move": { main: "600s", byoyomi: "30s" },
  "A day a move": { daysPerMove: 1 },
};

/** @param {Game[]} games */
export function newMatch(games) {
  const choice = select(games.map((game) => [game.id, game.title]));
  const settings = h("div");
  const draw = () => {
    const game = games.find((game) => game.id === choice.value);
    fill(settings, game && settingsForm(game));
  };
  choice.addEventListener("change", draw);
  draw();
  return card("New match", field("Game", choice), settings);
}

/** @param {Game} game */
function settingsForm(game) {
  // A custom kit needs its text, which this form cannot take.
  const variants = game.variants.filter(({ id }) => !(game.id === "skills" && id === "custom"));
  const variant = select(variants.map((variant) => [variant.id, variantName(variant)]));
  const opponent = select([
    ...botChoices(game),
    ["friend", "A friend, by a private link"],
    ["anyone", "Anyone in the lobby"],
    ["me", "Myself, on this screen"],
  ]);
  const seat = select([]);
  const clock = select(Object.keys(CLOCKS).map((name) => [name, name]));
  const options = game.options.map(({ name, description, choices }) => {
    return { name, description, control: choices.length ? select(choices.map((choice) => [choice, choice])) : h("input") };
  });
  const multiplayer = h("div", {}, field("Against", opponent), field("Play as", seat), field("Clock", clock));
  const seatNames = () => variants[variant.selectedIndex].seats;
  const listSeats = () => {
    fill(seat, ...seatNames().map((name) => h("option", {}, name)));
    multiplayer.hidden = seatNames().length === 1;
  };
  variant.addEventListener("change", listSeats);
  listSeats();

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const isAlone = opponent.value === "me" || multiplayer.hidden;
    /** @type {SeatRequest[]} */
    const [mine, other] = [{ playerId: me.id }, { botLevel: Number(opponent.value) || 0 }];
    const { match } = await call("MatchService/CreateMatch", {
      requestId: newId(),
      game: game.id,
      variant: variant.value,
      options: Object.fromEntries(options.map(({ name, control }) => [name, control.value.trim()]).filter(([, value]) => value)),
      seats: seatNames().map((_, index) => (isAlone || index === seat.selectedIndex ? mine : other)),
      timeControl: CLOCKS[clock.value],
      visibility: isAlone || opponent.value === "friend" ? "VISIBILITY_PRIVATE" : "VISIBILITY_PUBLIC",
      allowDraws: !multiplayer.hidden && !Number(opponent.value),
    });
    openMatch(match);
  }

  const more = options.map(({ name, description, control }) => field(name, control, description));
  return h(
    "form",
    { onsubmit },
    field("Variant", variant),
    multiplayer,
    more.length > 0 && h("details", {}, h("summary", {}, "Options"), ...more),
    h("button", { class: "primary" }, "Start"),
  );
}
