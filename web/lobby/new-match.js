// The form that starts a match, or finds opponents for one.

import { openMatch } from "../address.js";
import { chime } from "../alerts.js";
import { call, follow, newId } from "../api.js";
import { once } from "../clicks.js";
import { fill, h } from "../dom.js";
import { capitalize, words } from "../format.js";
import { botChoices, variantName } from "../games.js";
import { markSeen } from "../inbox.js";
import { isGuest, me } from "../session.js";
import { superseding } from "../tasks.js";
import { button, card, field, row, select } from "../widgets.js";

/** @import { Game, RequestOf, SeatRequest } from "../types.js" */

/** @type {Record<string, RequestOf<"MatchService/CreateMatch">["timeControl"]>} */
const CLOCKS = {
  None: undefined,
  "3 minutes + 2 s": { main: "180s", increment: "2s" },
  "10 minutes + 5 s": { main: "600s", increment: "5s" },
  "10 minutes, then 30 s a move": { main: "600s", byoyomi: "30s" },
  "A day a move": { daysPerMove: 1 },
};
const PEOPLE = [
  ["friend", "A friend, by a link"],
  ["anyone", "Anyone in the lobby"],
  ["me", "Myself, on this screen"],
];

/**
 * @param {Game[]} games
 * @param {AbortSignal} signal
 */
export function newMatch(games, signal) {
  const [settings, nextForm] = [h("div"), superseding(signal)];
  const draw = () => {
    const game = games.find((game) => game.id === choice.value);
    fill(settings, game && settingsForm(game, nextForm()));
  };
  const choice = select(
    games.map((game) => [game.id, game.title]),
    undefined,
    { onchange: draw },
  );
  draw();
  return card("New match", field("Game", choice), settings);
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
function settingsForm(game, signal) {
  // A custom kit needs its text, which this form cannot take.
  const variants = game.variants.filter(({ id }) => !(game.id === "skills" && id === "custom"));
  const seatNames = () => variants[variant.selectedIndex].seats;
  const players = [...botChoices(game), ...PEOPLE];
  const variant = select(
    variants.map((variant) => [variant.id, variantName(variant)]),
    undefined,
    { onchange: listSeats },
  );
  const [opponent, seat] = [players, []].map((choices) => select(choices, undefined, { onchange: listOthers }));
  const clock = select(Object.keys(CLOCKS).map((name) => [name, name]));
  const rated = select([
    ["yes", "Rated, between people"],
    ["", "Casual"],
  ]);
  const options = game.options.map(({ name, description, choices }) => {
    return { name, description, control: choices.length ? select(choices.map((choice) => [choice, choice])) : h("input") };
  });
  /** @type {HTMLSelectElement[]} Who plays each seat. */
  let holders = [];
  const [others, seeking, nextSeek] = [h("div", { class: "others" }), h("div", { role: "status" }), superseding(signal)];
  const find = button("Find an opponent", seek);
  const terms = [field("Clock", clock), !isGuest(me.id) && field("Rating", rated)];
  const multiplayer = h("div", {}, field("Play as", seat), field("Against", opponent), others, ...terms);

  function listSeats() {
    fill(seat, ...seatNames().map((name) => h("option", {}, name)));
    multiplayer.hidden = find.hidden = seatNames().length === 1;
    listOthers();
  }

  function listOthers() {
    holders = seatNames().map((_, index) => select(players, index === seat.selectedIndex ? "me" : opponent.value));
    const fields = holders.map((holder, index) => index !== seat.selectedIndex && field(capitalize(seatNames()[index]), holder));
    fill(others, ...(holders.length > 2 ? fields : []));
  }

  const common = () => ({
    requestId: newId(),
    game: game.id,
    variant: variant.value,
    timeControl: CLOCKS[clock.value],
    rated: rated.value ? undefined : false,
  });

  async function start() {
    const kinds = holders.map((holder) => holder.value);
    const isPublic = kinds.includes("anyone") || !(kinds.includes("friend") || kinds.every((kind) => kind === "me"));
    const { match } = await call("MatchService/CreateMatch", {
      ...common(),
      options: Object.fromEntries(options.map(({ name, control }) => [name, control.value.trim()]).filter(([, value]) => value)),
      seats: kinds.map((kind) => /** @type {SeatRequest} */ (kind === "me" ? { playerId: me.id } : { botLevel: Number(kind) || 0 })),
      visibility: isPublic ? "VISIBILITY_PUBLIC" : "VISIBILITY_PRIVATE",
      allowDraws: kinds.length > 1 && !kinds.some(Number),
    });
    markSeen(match);
    openMatch(match);
    // The form stays busy until its screen has gone.
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
  }

  async function seek() {
    const text = "Looking for others who want this game, variant and clock, with the default options…";
    fill(seeking, h("div", { class: "offer" }, h("p", {}, text), h("progress"), row(button("Stop looking", nextSeek))));
    fields.disabled = true;
    try {
      for await (const { match } of follow("MatchService/FindMatch", common(), nextSeek())) {
        if (!match) continue;
        chime(match);
        openMatch(match);
      }
    } finally {
      fill(seeking);
      fields.disabled = false;
    }
  }

  listSeats();
  const more = options.map(({ name, description, control }) => field(capitalize(words(name)), control, description));
  const details = more.length > 0 && h("details", {}, h("summary", {}, "Options"), ...more);
  const fields = h("fieldset", {}, field("Variant", variant), multiplayer, details, row(h("button", { class: "primary" }, "Start"), find));
  return h("form", { onsubmit: once(start) }, fields, seeking);
}
