//! Time as data.

use std::ops::Range;
use std::time::{Duration, SystemTime};

use prost_types::Timestamp;
use serde::{Deserialize, Serialize};

/// A point in time, in the whole microseconds that Postgres and Parquet keep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(u64);

impl Time {
    /// Later than any other.
    pub const MAX: Self = Self(u64::MAX);

    /// That much later.
    pub fn plus(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(duration.as_micros().try_into().unwrap_or(u64::MAX)))
    }

    /// That much earlier.
    pub fn minus(self, duration: Duration) -> Self {
        Self(self.0.saturating_sub(duration.as_micros().try_into().unwrap_or(u64::MAX)))
    }

    /// How much later this is; zero if it is earlier.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_micros(self.0.saturating_sub(earlier.0))
    }
}

impl From<SystemTime> for Time {
    fn from(time: SystemTime) -> Self {
        Self(0).plus(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default())
    }
}

impl From<Timestamp> for Time {
    fn from(Timestamp { seconds, nanos }: Timestamp) -> Self {
        Self(0).plus(duration(Some(prost_types::Duration { seconds, nanos })))
    }
}

impl From<Time> for Timestamp {
    fn from(time: Time) -> Self {
        let prost_types::Duration { seconds, nanos } = stored(Duration::from_micros(time.0));
        Self { seconds, nanos }
    }
}

/// When a decision is made, and what is known of the past.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    /// When the request had wholly arrived. A move stops its clock then, and a flag counts only if
    /// it had fallen by then.
    pub arrival: Time,
    /// When it has been judged. Its events bear this time, and the next turn begins then.
    pub time: Time,
    /// When the game could not be played, oldest first and with no overlap.
    pub outages: &'a [Range<Time>],
}

impl<'a> Moment<'a> {
    /// For a decision that takes no time.
    pub fn at(time: Time, outages: &'a [Range<Time>]) -> Self {
        Self { arrival: time, time, outages }
    }

    /// How much of the time since `start` was no outage.
    pub fn uptime_since(&self, start: Time) -> Duration {
        self.time.since(start).saturating_sub(self.downtime_since(start))
    }

    pub(crate) fn downtime_since(&self, start: Time) -> Duration {
        let recent = self.outages.iter().rev().take_while(|outage| outage.end > start);
        recent.map(|outage| outage.end.min(self.time).since(outage.start.max(start))).sum()
    }
}

/// Zero if it is absent or negative.
pub(crate) fn duration(stored: Option<prost_types::Duration>) -> Duration {
    stored.and_then(|stored| stored.try_into().ok()).unwrap_or_default()
}

pub(crate) fn stored(duration: Duration) -> prost_types::Duration {
    let seconds = duration.as_secs().try_into().unwrap_or(i64::MAX);
    prost_types::Duration { seconds, nanos: duration.subsec_nanos().cast_signed() }
}
