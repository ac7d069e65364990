//! What a file may hold. Each of these takes far more memory than its few bytes in the file.

use teban_game::RecordError;

use super::too_large;

/// How deep variations may lie within variations.
pub(super) const MAX_NESTING: usize = 200;

pub(super) const GAMES: Limit = Limit::new(10_000, "the file", "games");
pub(super) const HEADERS: Limit = Limit::new(100_000, "a game", "headers");
pub(super) const HEAD_LINES: Limit = Limit::new(100_000, "a game", "lines above its first move");
pub(super) const DEPTH: Limit = Limit::new(100_000, "a line of play", "moves");
pub(super) const ENTRIES: Limit = Limit::new(400_000, "a game", "moves and endings in all");
pub(super) const VARIATIONS: Limit = Limit::new(200_000, "a game", "variations");
/// Placing a variation that is out of the usual order means playing moves again.
pub(super) const REPLAYS: Limit =
    Limit::new(4_000_000, "a game", "moves to play again in placing its variations");
pub(super) const JKF_ITEMS: Limit = Limit::new(200_000, "a game", "entries and forks");
/// JKF takes a hundred bytes for a move that KI2 writes in six.
pub(super) const JKF_BYTES: Limit = Limit::new(32_000_000, "written as JKF, the game", "bytes");

pub(super) fn nested_too_deep(line: Option<u32>) -> RecordError {
    too_large(line, format!("variations nest more than {MAX_NESTING} deep"))
}

pub(super) struct Limit {
    pub max: usize,
    subject: &'static str,
    unit: &'static str,
}

impl Limit {
    const fn new(max: usize, subject: &'static str, unit: &'static str) -> Self {
        Self { max, subject, unit }
    }

    #[inline]
    pub fn check(&self, line: Option<u32>, count: usize) -> Result<(), RecordError> {
        if count <= self.max { Ok(()) } else { Err(self.refusal(line)) }
    }

    #[cold]
    pub fn refusal(&self, line: Option<u32>) -> RecordError {
        too_large(line, format!("{} has more than {} {}", self.subject, self.max, self.unit))
    }
}
