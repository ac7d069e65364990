//! The reasons for an ending that the referee gives, whatever the game.

/// A seat resigned.
pub const RESIGN: &str = "RESIGN";
/// A seat's flag fell.
pub const TIME_UP: &str = "TIME_UP";
/// The players agreed to a draw.
pub const DRAW: &str = "DRAW";
/// A host decided the match.
pub const ADJUDICATION: &str = "ADJUDICATION";
/// It was called off before the first move, or before every player had agreed to play.
pub const ABORTED: &str = "ABORTED";
/// Its seats were not filled in time.
pub const EXPIRED: &str = "EXPIRED";
/// It had clocks, and reached the size at which it can take no more moves.
pub const TOO_LONG: &str = "TOO_LONG";
/// An imported record has no result.
pub const UNFINISHED: &str = "UNFINISHED";

/// Whether a match that ended for this reason has no result.
pub fn is_called_off(reason: &str) -> bool {
    [ABORTED, EXPIRED].contains(&reason)
}
