//! Decides which probes of the log show that this gateway could take moves.

use std::time::Duration;

use tokio::time::Instant;

use super::MAX_GAP;

/// A move that is refused for overload is never read, so its arrival cannot be kept. Instead the
/// clocks stop for this long, which is enough to count as an outage.
const OVERLOAD_PAUSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Probes {
    /// When the last probe that counted was sent.
    counted: Option<Instant>,
    has_skipped: bool,
    paused_until: Option<Instant>,
}

impl Probes {
    pub fn note_overload(&mut self, now: Instant) {
        self.paused_until = Some(now + OVERLOAD_PAUSE);
    }

    /// Whether a probe that was sent then, and has succeeded, counts.
    ///
    /// The first one after an outage does not. It may have been sent while the outage lasted and
    /// have waited for its end, and that wait alone may be too short to count as another.
    pub fn counts(&mut self, asked: Instant) -> bool {
        if Some(asked) < self.paused_until {
            return false;
        }
        let follows_outage = self.counted.is_some_and(|counted| asked - counted > MAX_GAP);
        self.has_skipped = follows_outage && !self.has_skipped;
        if !self.has_skipped {
            self.counted = Some(asked);
        }
        !self.has_skipped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of the probes that succeeded, by the millisecond at which each was sent.
    fn counted(mut probes: Probes, start: Instant, sent: &[u64]) -> Vec<u64> {
        let counts = |&millis: &u64| probes.counts(start + Duration::from_millis(millis));
        sent.iter().copied().filter(counts).collect()
    }

    #[test]
    fn an_outage_lasts_until_the_probe_that_waited_for_its_end_has_been_answered() {
        let sent = [0, 250, 6000, 6700, 6750, 7000];
        assert_eq!(counted(Probes::default(), Instant::now(), &sent), [0, 250, 6700, 6750, 7000]);
    }

    #[test]
    fn a_short_gap_does_not_grow_into_an_outage() {
        let sent = [0, 750, 1000, 1500];
        assert_eq!(counted(Probes::default(), Instant::now(), &sent), sent);
    }

    #[test]
    fn a_gateway_that_is_always_slow_still_reports() {
        let sent = [0, 1000, 2000, 3000, 4000];
        assert_eq!(counted(Probes::default(), Instant::now(), &sent), [0, 2000, 4000]);
    }

    #[test]
    fn an_overload_makes_a_gap_of_over_a_second() {
        let (mut probes, start) = (Probes::default(), Instant::now());
        assert!(probes.counts(start));
        probes.note_overload(start);
        assert_eq!(counted(probes, start, &[250, 750, 1000, 1250, 1500]), [1250, 1500]);
    }
}
