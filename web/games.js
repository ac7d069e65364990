// How games, variants, bots and moves are named.

/** @import { Game, Match } from "./types.js" */

/**
 * A title in another script has the id beside it.
 * @param {{id: string, title: string}} variant
 */
export function variantName({ id, title }) {
  return /[a-z0-9]/i.test(title) ? title : `${title} ${id}`.trim();
}

/**
 * @param {Match} match
 * @param {Game[]} games
 */
export function matchTitle(match, games) {
  const game = games.find((game) => game.id === match.game);
  const variant = game?.variants.find((variant) => variant.id === match.variant);
  const [title, name] = [game?.title || match.game, variant ? variantName(variant) : match.variant];
  return name.startsWith(title) ? name : `${title} · ${name}`;
}

/** @param {Game | undefined} game */
export function botChoices(game) {
  return Array.from({ length: game?.abilities?.botLevels ?? 0 }, (_, index) => [`${index + 1}`, `Bot, level ${index + 1}`]);
}

/**
 * A move as its game's players write it.
 * @param {string} game
 * @param {string} text
 * @param {any} [effects]
 * @returns {string}
 */
export function moveNotation(game, text, effects = {}) {
  if (game === "blokus" && effects.piece) return `${effects.piece} ${text.split(",")[0]}`;
  return (game === "shogi" && effects.western) || text;
}
