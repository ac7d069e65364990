//! The results of one load phase.

use std::time::Duration;

use serde_json::{Value, json};

/// The milliseconds that each of many calls took.
#[derive(Default)]
pub struct Latencies(Vec<f32>);

/// The moves sent in one phase, and the time until the last was answered.
#[derive(Default)]
pub struct Tally {
    /// The length of the phase.
    pub seconds: f64,
    /// The acknowledged moves, each timed from when it fell due.
    pub stored: Latencies,
    /// The moves refused because of overload, each timed from when it was sent.
    pub refused: Latencies,
}

impl Latencies {
    pub(crate) fn push(&mut self, latency: Duration) {
        self.0.push(latency.as_micros() as f32 / 1000.0);
    }

    /// How many calls.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// A percentile by nearest rank. With no samples it is NaN, which fails every comparison.
    pub fn milliseconds(&self, percent: usize) -> f64 {
        let Some(rank) = (self.0.len() * percent).div_ceil(100).checked_sub(1) else {
            return f64::NAN;
        };
        let picked = *self.0.clone().select_nth_unstable_by(rank, f32::total_cmp).1;
        (f64::from(picked) * 1000.0).round() / 1000.0
    }
}

impl Tally {
    /// Acknowledged moves a second.
    pub fn per_second(&self) -> f64 {
        self.stored.count() as f64 / self.seconds
    }

    /// Adds the results of another phase.
    pub fn add(&mut self, other: Self) {
        self.seconds += other.seconds;
        self.stored.0.extend(other.stored.0);
        self.refused.0.extend(other.refused.0);
    }

    /// Its figures as JSON.
    pub fn summary(&self) -> Value {
        json!({
            "per_second": self.per_second(),
            "moves": self.stored.count(),
            "refused": self.refused.count(),
            "p50_ms": self.stored.milliseconds(50),
            "p99_ms": self.stored.milliseconds(99),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_least_time_that_so_many_calls_kept_within() {
        let mut latencies = Latencies::default();
        (1..=200).rev().for_each(|time| latencies.push(Duration::from_millis(time)));
        assert_eq!([50, 99, 100].map(|rank| latencies.milliseconds(rank)), [100.0, 198.0, 200.0]);
        assert!(Latencies::default().milliseconds(50).is_nan());
    }
}
