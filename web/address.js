// The page's addresses, which are also the links that players send each other.

/** @typedef {{move: number, line: string[]}} Place A number of moves of the main line, and actions played on from there. */

/**
 * @param {string} matchId
 * @param {string} [invitationCode]
 * @param {Place} [place]
 */
export function matchAddress(matchId, invitationCode = "", place) {
  const query = place && new URLSearchParams([["move", String(place.move)], ...place.line.map((text) => ["then", text])]);
  return `#match/${matchId}${invitationCode && `/${invitationCode}`}${query ? `?${query}` : ""}`;
}

/** @param {{matchId: string}} match */
export function openMatch({ matchId }) {
  location.hash = matchAddress(matchId);
}

export function readAddress() {
  const [path, text] = location.hash.slice(1).split("?");
  const [screen, id = "", code = ""] = path.split("/");
  const query = new URLSearchParams(text);
  const move = parseInt(query.get("move") ?? "");
  return { screen, id, code, place: move >= 0 ? { move, line: query.getAll("then") } : undefined };
}
