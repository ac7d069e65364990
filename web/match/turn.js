// Tells a player that their turn has come.

import { chime, showTurn } from "../alerts.js";
import { isAlone, moverOf, mySeats } from "../session.js";

/** @import { Match } from "../types.js" */

/**
 * Gives a function that keeps the title in step with a match, and chimes when the player's turn comes or the match ends.
 * @param {AbortSignal} signal
 */
export function turnAlert(signal) {
  /** @type {Match | undefined} */
  let last;
  signal.addEventListener("abort", () => showTurn({ here: undefined }));
  return (/** @type {Match} */ match) => {
    const [isMine, isTurn] = [mySeats(match).length > 0 && !isAlone(match), moverOf(match) !== undefined];
    showTurn({ here: isMine && match.status === "MATCH_STATUS_ACTIVE" ? isTurn : undefined });
    // A quick bot may have replied before the other side's turn was ever shown.
    const isNewTurn = isTurn && last && (moverOf(last) === undefined || last.position?.text !== match.position?.text);
    if (isMine && last && (isNewTurn || last.status !== match.status)) chime(match);
    last = match;
  };
}
