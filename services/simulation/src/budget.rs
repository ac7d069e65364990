//! How much work a job may do.

use std::cell::Cell;
use std::time::{Duration, Instant};

use teban_proto::game::v1 as wire;
use teban_runtime::failure;
use teban_search::SearchLimits;
use tonic::{Code, Status};

use crate::pool::Abandoned;

/// A search that is out of time, as on a busy machine, still gets a few milliseconds of work.
const MIN_POLLS: u64 = 4;

/// A job ends when its time or its nodes run out.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Without a time limit, the job is deterministic.
    pub time: Option<Duration>,
    /// `u64::MAX` if only the time counts.
    pub nodes: u64,
    /// The seed of the job's random choices.
    pub seed: u64,
}

impl Budget {
    /// Reads a request's budget. One with neither time nor nodes gets `default`.
    pub fn read(asked: Option<wire::Budget>, default: Duration) -> Result<Self, Status> {
        let wire::Budget { time, nodes, seed } = asked.unwrap_or_default();
        let time = Duration::try_from(time.unwrap_or_default());
        let time = time.map_err(|_| invalid("the budget's time is negative"))?;
        let nodes = u64::try_from(nodes).map_err(|_| invalid("the budget's nodes are negative"))?;
        Ok(Self {
            time: if time.is_zero() { (nodes == 0).then_some(default) } else { Some(time) },
            nodes: if nodes == 0 { u64::MAX } else { nodes },
            seed,
        })
    }

    /// Runs a search within the budget, whose time counts from now.
    pub(crate) fn spend<T>(
        self,
        abandoned: Abandoned,
        search: impl FnOnce(SearchLimits) -> T,
    ) -> T {
        let (start, polls) = (Instant::now(), Cell::new(0));
        let stop = || {
            let has_begun = polls.replace(polls.get() + 1) >= MIN_POLLS;
            abandoned() || has_begun && self.time.is_some_and(|time| start.elapsed() >= time)
        };
        search(SearchLimits::new(self.seed, self.nodes).until(&stop))
    }
}

/// The largest budget that the service grants.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub nodes: u64,
}

impl Limits {
    pub fn grant(self, asked: Option<wire::Budget>, default: Duration) -> Result<Budget, Status> {
        let budget = Budget::read(asked, default.min(self.time))?;
        let limit = if budget.time.is_some_and(|time| time > self.time) {
            format!("{} s", self.time.as_secs())
        } else if budget.nodes != u64::MAX && budget.nodes > self.nodes {
            format!("{} nodes", self.nodes)
        } else {
            return Ok(budget);
        };
        Err(failure(Code::ResourceExhausted, "BUDGET_TOO_LARGE", format!("a job may have {limit}")))
    }
}

pub fn invalid(message: &str) -> Status {
    failure(Code::InvalidArgument, "INVALID_BUDGET", message)
}
