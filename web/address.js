// The page's addresses, which are also the links that players send each other.

/**
 * @param {string} matchId
 * @param {string} [invitationCode]
 */
export function matchAddress(matchId, invitationCode = "") {
  return `#match/${matchId}${invitationCode && `/${invitationCode}`}`;
}

/** @param {{matchId: string}} match */
export function openMatch({ matchId }) {
  location.hash = matchAddress(matchId);
}
