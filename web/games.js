// How games, variants, seats, scores and moves are named.

import { seconds } from "./api.js";
import { capitalize, count, formatAmount, formatSeconds, words } from "./format.js";

/** @import { Game, Match } from "./types.js" */

const NOTATION_KEY = "teban.notation";
const PIECE_NAMES = new Map([
  ["1", "Single"],
  ["2", "Domino"],
]);

/**
 * A title in another script has the id beside it.
 * @param {{id: string, title: string}} variant
 */
export function variantName({ id, title }) {
  return /[a-z0-9]/i.test(title) ? title : `${capitalize(words(id))} ${title}`.trim();
}

/**
 * @param {Match} match
 * @param {Game[]} games
 */
export function describe(match, games) {
  const game = games.find((game) => game.id === match.game);
  const variant = game?.variants.find((variant) => variant.id === match.variant);
  const [gameTitle, name] = [game?.title || match.game, variant ? variantName(variant) : match.variant];
  const seatNames = match.seats.map((_, seat) => variant?.seats[seat] ?? `seat ${seat + 1}`);
  return { game, seatNames, title: name.startsWith(gameTitle) ? name : `${gameTitle} · ${name}` };
}

/** @param {Match} match */
export function termsOf({ timeControl, rated }) {
  const [main, increment, byoyomi] = [timeControl?.main, timeControl?.increment, timeControl?.byoyomi].map(seconds);
  const clock = [main && (main % 60 ? `${main} s` : `${main / 60} min`), increment && `${increment} s`, byoyomi && `${byoyomi} s byoyomi`];
  const time = timeControl?.daysPerMove ? `${count(timeControl.daysPerMove, "day")} a move` : clock.filter(Boolean).join(" + ");
  return [time, rated && "rated"].filter(Boolean).join(", ");
}

/** @param {Game | undefined} game */
export function botChoices(game) {
  return Array.from({ length: game?.abilities?.botLevels ?? 0 }, (_, index) => [`${index + 1}`, `Bot, level ${index + 1}`]);
}

/**
 * A seat's score, unless it only repeats who has won.
 * @param {Match} match
 * @param {number} seat
 */
export function scoreText({ game, scores, position }, seat) {
  const score = scores[seat];
  if (score === undefined) return "";
  if (game === "liars_dice") return count(score, "die", "dice");
  if (game === "skills") return `${formatAmount(score)} damage`;
  if (game !== "blokus") return scores.every((each) => Math.abs(each) <= 1) ? "" : `score ${formatAmount(score)}`;
  const bonus = position?.detail.colours.filter((/** @type {any} */ colour) => colour.seat === seat && !isShared(position.detail, colour));
  const sum = bonus?.reduce((/** @type {number} */ sum, /** @type {any} */ colour) => sum + colour.bonus, 0);
  return count(score, "point") + (sum ? ` (${sum} bonus)` : "");
}

/**
 * Whether the seats take turns to play a Blokus colour.
 * @param {{variant: string}} position
 * @param {{colour: number}} colour
 */
export function isShared({ variant }, { colour }) {
  return variant === "classic_3" && colour === 4;
}

/**
 * What a seat that is to move plays as. In Blokus that is a colour, which need not be the seat's only one.
 * @param {Match} match
 * @param {string} seatName
 */
export function moverName({ game, position }, seatName) {
  const colour = game === "blokus" && position?.detail.colours[position.detail.colour_to_move - 1];
  return !colour ? seatName : isShared(position?.detail, colour) ? `${colour.name}, the shared colour` : colour.name;
}

/** How shogi's moves are written: "western" or "japanese". */
export const notation = {
  get: () => localStorage.getItem(NOTATION_KEY) ?? "western",
  set: (/** @type {string} */ name) => localStorage.setItem(NOTATION_KEY, name),
};

/**
 * A move as its game's players write it.
 * @param {string} game
 * @param {{text: string, effects?: any}} move
 * @returns {string}
 */
export function moveNotation(game, { text, effects = {} }) {
  if (game === "blokus" && effects.piece) return `${PIECE_NAMES.get(effects.piece) ?? effects.piece} at ${text.split(",")[0]}`;
  if (game === "liars_dice") return text.replace(/^(\d+)x(\d)$/, (_, number, face) => bidName(Number(number), Number(face)));
  if (game === "shogi") return effects[notation.get()] ?? (text === "win" ? "Declares" : text);
  if (game !== "skills") return text;
  const [, verb, name] = /^(\w+) "(.*)"$/.exec(text) ?? [];
  if (!name) return text.replace(/^ELAPSE (.*)/, (_, time) => `Wait ${formatSeconds(Number(time))}`);
  return `${{ RESOLVE: "Hold ", KEYDOWNSTOP: "Stop ", USE: "Use " }[verb] ?? ""}${skillNames.get(name) ?? name}`;
}

/**
 * @param {string} game
 * @param {{ply: number, move?: {text: string, effects?: any}}} node
 */
export function numberedMove(game, { ply, move }) {
  return `${ply}. ${move ? moveNotation(game, move) : ""}`;
}

/** @type {Map<string, string>} The readable names of the skills that a fight's board has shown. */
export const skillNames = new Map();

/**
 * A skill's name if that is in Latin letters, and otherwise its alias if it has one.
 * @param {string} name
 * @param {string} [alias]
 */
export function readableName(name, alias = name) {
  return /^[ -ɏ]*$/.test(name) ? name : alias;
}

/**
 * @param {number} number
 * @param {number} face
 */
export function bidName(number, face) {
  const name = ["one", "two", "three", "four", "five", "six"][face - 1];
  return count(number, name, face === 6 ? "sixes" : undefined);
}
