//! Bots' moves.

use std::time::{Duration, Instant};

use teban_game::{Line, Violation};
use teban_search::{MAX_LEVEL, SearchLimits, Searchable};

use crate::pool::Abandoned;

/// The time limit of a request that sets none.
pub const DEFAULT_TIME: Duration = Duration::from_secs(5);

pub fn level(level: i32) -> Result<u8, Violation> {
    u8::try_from(level).ok().filter(|level| (1..=MAX_LEVEL).contains(level)).ok_or_else(|| {
        let message = format!("a bot's level is from 1 to {MAX_LEVEL}, not {level}");
        Violation::malformed("INVALID_BOT_LEVEL", message)
    })
}

/// Chooses a bot's action by `deadline`, or at once if the deadline passed while it was queued.
pub fn choose(
    game: &dyn Searchable,
    line: &Line,
    level: u8,
    seed: u64,
    deadline: Instant,
    abandoned: Abandoned,
) -> Result<Option<String>, Violation> {
    let stop = || abandoned() || Instant::now() >= deadline;
    let nodes = if stop() { 1 } else { u64::MAX };
    Ok(game.search(line)?.choose(level, SearchLimits::new(seed, nodes).until(&stop)))
}
