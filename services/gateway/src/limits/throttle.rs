//! A refusal costs about an eighth of a move, so a storm of retries would starve the moves that are
//! accepted. Above a set rate, refusals are delayed, which slows their callers down.

use std::num::NonZeroU32;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// This much time's worth of refusals may be sent without delay.
const BURST: Duration = Duration::from_millis(100);

/// This bounds the number of delayed calls, and so their memory.
const MAX_DELAY: Duration = Duration::from_millis(500);

/// Refusals go out in groups, which share their system calls.
const GROUP_MILLIS: u64 = 10;

pub struct RefusalThrottle {
    interval: Duration,
    next: Mutex<Instant>,
}

impl RefusalThrottle {
    pub fn new(per_second: NonZeroU32, now: Instant) -> Self {
        Self { interval: Duration::from_secs(1) / per_second.get(), next: Mutex::new(now) }
    }

    /// How long to delay a refusal. One that finds the queue full is not delayed.
    pub fn delay(&self, now: Instant) -> Duration {
        let mut next = self.next.lock().unwrap_or_else(PoisonError::into_inner);
        let delay = next.saturating_duration_since(now).saturating_sub(BURST);
        if delay >= MAX_DELAY {
            return Duration::ZERO;
        }
        *next = now.max(*next) + self.interval;
        Duration::from_millis((delay.as_millis() as u64).next_multiple_of(GROUP_MILLIS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refusals_past_a_burst_are_delayed_until_the_queue_is_full() {
        let now = Instant::now();
        let throttle = RefusalThrottle::new(NonZeroU32::new(10).unwrap(), now);
        let delays = [(); 8].map(|()| throttle.delay(now).as_millis());
        assert_eq!(delays, [0, 0, 100, 200, 300, 400, 0, 0]);
        assert_eq!(throttle.delay(now + Duration::from_secs(1)), Duration::ZERO);
    }
}
