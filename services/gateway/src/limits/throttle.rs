//! A refusal costs about a quarter of a move, so a storm of retries would starve the moves that are
//! accepted. Above a set rate, refusals are delayed, which slows down the callers who wait for them.
//! Those who do not are slowed by pauses in reading their connections.

use std::num::{NonZero, NonZeroU32};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// This much time's worth of refusals may be sent without delay.
const BURST: Duration = Duration::from_millis(100);

/// This bounds the number of delayed calls, and so their memory.
const MAX_DELAY: Duration = Duration::from_secs(1);

/// Refusals go out in groups, which share their system calls.
const GROUP_MILLIS: u64 = 10;

/// Connections are paused above this many refusals a second for each core, delayed or not.
const MAX_TOTAL_RATE: u32 = 3000;

/// However many are delayed, this many more may go out with no pause.
const MIN_UNDELAYED_RATE: u32 = 1000;

/// A pause holds up every call on its connection, and must end before the admitted moves run out.
const MAX_PAUSE: Duration = Duration::from_millis(20);

pub struct RefusalThrottle {
    delayed: Option<Schedule>,
    undelayed: Option<Schedule>,
}

/// Gives each refusal its turn, at a fixed rate.
struct Schedule {
    interval: Duration,
    max_wait: Duration,
    next: Mutex<Instant>,
}

impl RefusalThrottle {
    /// `rate` is for each core, and 0 delays nothing.
    pub fn new(rate: u32, now: Instant) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get) as u32;
        let undelayed_rate = MAX_TOTAL_RATE.saturating_sub(rate).max(MIN_UNDELAYED_RATE);
        Self {
            delayed: Schedule::new(rate.saturating_mul(cores), MAX_DELAY, now),
            undelayed: Schedule::new(undelayed_rate * cores, MAX_PAUSE, now),
        }
    }

    /// How long to delay a refusal. It is `None` if delays are off, or too many are waiting.
    pub fn delay(&self, now: Instant) -> Option<Duration> {
        let delay = self.delayed.as_ref()?.wait(now)?;
        Some(Duration::from_millis((delay.as_millis() as u64).next_multiple_of(GROUP_MILLIS)))
    }

    /// How long to pause the connection of a refusal that could not be delayed, if at all.
    pub fn pause(&self, now: Instant) -> Option<Duration> {
        Some(self.undelayed.as_ref()?.wait(now).unwrap_or(MAX_PAUSE))
            .filter(|pause| !pause.is_zero())
    }
}

impl Schedule {
    fn new(per_second: u32, max_wait: Duration, now: Instant) -> Option<Self> {
        let interval = Duration::from_secs(1) / NonZeroU32::new(per_second)?.get();
        Some(Self { interval, max_wait, next: Mutex::new(now) })
    }

    /// The time until the next free turn, which this takes. It is `None` if that is too far off.
    fn wait(&self, now: Instant) -> Option<Duration> {
        let mut next = self.next.lock().unwrap_or_else(PoisonError::into_inner);
        let wait = next.saturating_duration_since(now).saturating_sub(BURST);
        if wait >= self.max_wait {
            return None;
        }
        *next = now.max(*next) + self.interval;
        Some(wait)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refusals_past_a_burst_are_delayed_until_the_queue_is_full() {
        let now = Instant::now();
        let throttle =
            RefusalThrottle { delayed: Schedule::new(10, MAX_DELAY / 2, now), undelayed: None };
        let delays = [(); 8].map(|()| throttle.delay(now).map(|delay| delay.as_millis()));
        assert_eq!(delays[..6], [0, 0, 100, 200, 300, 400].map(Some));
        assert_eq!(delays[6..], [None, None]);
        assert_eq!(throttle.delay(now + Duration::from_secs(1)), Some(Duration::ZERO));
    }

    #[test]
    fn undelayed_refusals_past_a_burst_pause_their_connections_but_never_for_long() {
        let now = Instant::now();
        let throttle =
            RefusalThrottle { delayed: None, undelayed: Schedule::new(100, MAX_PAUSE, now) };
        assert_eq!(throttle.delay(now), None);
        let pauses = [(); 14].map(|()| throttle.pause(now).map(|pause| pause.as_millis()));
        assert_eq!(pauses[10..], [None, Some(10), Some(20), Some(20)]);
        assert_eq!(throttle.pause(now + Duration::from_secs(1)), None);
    }
}
