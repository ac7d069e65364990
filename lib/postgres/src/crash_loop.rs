//! Decides whether a server that has died is worth starting again.

use std::time::Duration;

/// A server that ends sooner than this after its start counts as an early exit.
pub(crate) const MIN_UPTIME: Duration = Duration::from_secs(10);
pub(crate) const MAX_EARLY_EXITS: u32 = 5;

/// Counts consecutive early exits.
#[derive(Default)]
pub(crate) struct CrashLoop(u32);

impl CrashLoop {
    /// Records an exit, and returns whether it is time to give up.
    pub(crate) fn is_reached_after(&mut self, uptime: Duration) -> bool {
        self.0 = if uptime < MIN_UPTIME { self.0 + 1 } else { 0 };
        self.0 >= MAX_EARLY_EXITS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_early_exits_in_a_row_make_a_crash_loop() {
        let mut crashes = CrashLoop::default();
        let seconds = [1, 1, 1, 1, 60, 1, 1, 1, 1, 1];
        let reached = |&uptime| crashes.is_reached_after(Duration::from_secs(uptime));
        assert_eq!(seconds.iter().position(reached), Some(9));
    }
}
