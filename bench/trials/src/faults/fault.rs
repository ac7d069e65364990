//! The kinds of fault, and the order in which they come.

use std::time::Duration;

use fastrand::Rng;
use teban_bench::Service;

use super::database::Lock;
use super::judge_proxy::JudgeFault;
use crate::proxy::{AppendStep, Disruption};

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Kill(Service),
    Freeze(Service),
    /// Postgres stops as with `-m immediate`, and recovers from its write-ahead log.
    Crash,
    /// On the connections into a service.
    Network(Service, Disruption),
    /// On history's connections to Postgres: all at once, or an append at a moment.
    Database(Option<AppendStep>, Disruption),
    Lock(Lock),
    FullDisk,
    LongSnapshot,
    Judge(JudgeFault, Replicas),
    /// A gateway's machine is so many milliseconds ahead.
    Skew(i32),
    Greedy,
}

#[derive(Clone, Copy, Debug)]
pub enum Replicas {
    One,
    Both,
}

impl Fault {
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self::Crash, Self::FullDisk, Self::LongSnapshot, Self::Greedy];
        all.extend([2500, -2500].map(Self::Skew));
        all.extend(Lock::ALL.map(Self::Lock));
        for service in Service::ALL {
            all.extend([Self::Kill(service), Self::Freeze(service)]);
        }
        for fault in [JudgeFault::Fails, JudgeFault::Slow] {
            all.extend([Replicas::One, Replicas::Both].map(|at| Self::Judge(fault, at)));
        }
        for disruption in [Disruption::Cut, Disruption::Stall] {
            all.extend(
                [Service::Gateway, Service::Rules, Service::History]
                    .map(|service| Self::Network(service, disruption)),
            );
            all.extend(
                [None, Some(AppendStep::BeforeSync), Some(AppendStep::BeforeReply)]
                    .map(|at| Self::Database(at, disruption)),
            );
        }
        all
    }
}

/// Rounds of every kind of fault, shuffled, each with its length. In any ten rounds, a kind lasts
/// `max_length` once and half of that once, so every kind is at some point long enough to cost a clock.
pub fn schedule(count: usize, max_length: Duration, rng: &mut Rng) -> Vec<(Fault, Duration)> {
    let mut kinds = Fault::all();
    rng.shuffle(&mut kinds);
    let round = |number: usize| {
        let length = |(&fault, turn): (&Fault, usize)| match turn % 10 {
            0 => (fault, max_length),
            5 => (fault, max_length / 2),
            _ => (fault, max_length.mul_f64(rng.f64() / 10.0)),
        };
        let mut round: Vec<_> = kinds.iter().zip(number..).map(length).collect();
        rng.shuffle(&mut round);
        round
    };
    (0..).flat_map(round).take(count).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn in_ten_rounds_every_kind_lasts_the_longest() {
        let (kinds, max_length) = (Fault::all().len(), Duration::from_secs(5));
        let faults = schedule(10 * kinds, max_length, &mut Rng::with_seed(1));
        let long = faults.iter().filter(|&&(_, lasting)| lasting == max_length);
        assert_eq!(
            long.map(|(fault, _)| format!("{fault:?}")).collect::<HashSet<_>>().len(),
            kinds
        );
    }
}
