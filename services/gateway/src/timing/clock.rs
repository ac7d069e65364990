//! The database's clock, as this gateway follows it. The machine's own is only a first guess.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use teban_referee::Time;
use tokio::time::Instant;

/// One instant, and the time that it was.
pub struct Clock(Mutex<(Instant, Time)>);

impl Clock {
    /// Begins at the machine's time, moved by `skew_ms`.
    pub fn new(skew_ms: i64) -> Self {
        let (time, skew) =
            (Time::from(SystemTime::now()), Duration::from_millis(skew_ms.unsigned_abs()));
        Self::starting_at(if skew_ms < 0 { time.minus(skew) } else { time.plus(skew) })
    }

    pub fn starting_at(time: Time) -> Self {
        Self(Mutex::new((Instant::now(), time)))
    }

    pub fn now(&self) -> Time {
        self.at(Instant::now())
    }

    pub fn at(&self, instant: Instant) -> Time {
        let (anchor, time) = *self.anchor();
        time.plus(instant.saturating_duration_since(anchor))
            .minus(anchor.saturating_duration_since(instant))
    }

    /// Takes in a time that the database read between `asked` and now. The clock moves only as far
    /// as it must to agree, so a slow answer disturbs nothing.
    pub fn correct(&self, read: Time, asked: Instant) {
        let now = Instant::now();
        let time = self.at(now).clamp(read, read.plus(now - asked));
        *self.anchor() = (now, time);
    }

    fn anchor(&self) -> MutexGuard<'_, (Instant, Time)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;

    fn millis(count: u64) -> Time {
        Time::default().plus(Duration::from_millis(count))
    }

    #[tokio::test(start_paused = true)]
    async fn a_clock_is_moved_only_as_far_as_an_answer_proves_it_wrong() {
        for (start, corrected) in [(12_500, 10_015), (7500, 10_005), (10_000, 10_010)] {
            let (clock, asked) = (Clock::starting_at(millis(start)), Instant::now());
            advance(Duration::from_millis(10)).await;
            clock.correct(millis(10_005), asked);
            assert_eq!((clock.now(), clock.at(asked)), (millis(corrected), millis(corrected - 10)));
        }
    }
}
