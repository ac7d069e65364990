//! Decides whether a server that has died is worth starting again.

use std::time::Duration;

/// A server that ends sooner than this after its start has crashed at once.
pub(crate) const SHORT_LIFE: Duration = Duration::from_secs(10);
pub(crate) const MAX_SHORT_LIVES: u32 = 5;

/// Counts the short lives in a row.
#[derive(Default)]
pub(crate) struct CrashLoop(u32);

impl CrashLoop {
    /// Notes a death, and tells whether it is time to give up.
    pub(crate) fn is_reached_after(&mut self, life: Duration) -> bool {
        self.0 = if life < SHORT_LIFE { self.0 + 1 } else { 0 };
        self.0 >= MAX_SHORT_LIVES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_short_lives_in_a_row_make_a_crash_loop() {
        let mut crashes = CrashLoop::default();
        let seconds = [1, 1, 1, 1, 60, 1, 1, 1, 1, 1];
        let reached = |&life| crashes.is_reached_after(Duration::from_secs(life));
        assert_eq!(seconds.iter().position(reached), Some(9));
    }
}
