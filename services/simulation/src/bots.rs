//! Bots' moves.

use std::time::{Duration, Instant};

use teban_game::{Line, Violation};
use teban_search::{SearchLimits, Searchable};

use crate::pool::Abandoned;

/// The time limit of a request that sets none.
pub const DEFAULT_TIME: Duration = Duration::from_secs(5);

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
