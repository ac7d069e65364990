//! The kinds of fault, and the order in which they come.

use std::time::Duration;

use fastrand::Rng;
use teban_bench::Service;

use super::database::Lock;
use super::judge_proxy::Trouble;
use super::proxy::{Harm, Moment};

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Kill(Service),
    Freeze(Service),
    /// Postgres stops as with `-m immediate`, and recovers from its write-ahead log.
    Crash,
    /// On the connections into a service.
    Network(Service, Harm),
    /// On history's connections to Postgres: all at once, or an append at a moment.
    Database(Option<Moment>, Harm),
    Lock(Lock),
    FullDisk,
    LongSnapshot,
    Judge(Trouble, Replicas),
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
        for trouble in [Trouble::Fails, Trouble::Slow] {
            all.extend([Replicas::One, Replicas::Both].map(|at| Self::Judge(trouble, at)));
        }
        for harm in [Harm::Cut, Harm::Stall] {
            all.extend(
                [Service::Gateway, Service::Rules, Service::History]
                    .map(|service| Self::Network(service, harm)),
            );
            all.extend(
                [None, Some(Moment::BeforeSync), Some(Moment::BeforeReply)]
                    .map(|at| Self::Database(at, harm)),
            );
        }
        all
    }
}

/// Every kind once, shuffled, then again, each with its length. In any ten rounds a kind lasts the
/// longest once, and half of that once, so that no kind is only ever too short to cost a clock.
pub fn schedule(count: usize, longest: Duration, rng: &mut Rng) -> Vec<(Fault, Duration)> {
    let mut kinds = Fault::all();
    rng.shuffle(&mut kinds);
    let round = |number: usize| {
        let length = |(&fault, turn): (&Fault, usize)| match turn % 10 {
            0 => (fault, longest),
            5 => (fault, longest / 2),
            _ => (fault, longest.mul_f64(rng.f64() / 10.0)),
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
        let (kinds, longest) = (Fault::all().len(), Duration::from_secs(5));
        let faults = schedule(10 * kinds, longest, &mut Rng::with_seed(1));
        let long = faults.iter().filter(|&&(_, lasting)| lasting == longest);
        assert_eq!(
            long.map(|(fault, _)| format!("{fault:?}")).collect::<HashSet<_>>().len(),
            kinds
        );
    }
}
