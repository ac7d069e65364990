//! Concurrency limits for each rules service, so that a slow one harms only its own games.

use teban_runtime::Deadline;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::BATCH;
use crate::error::{Error, Result};

/// Half of the matches that a gateway wakes at once.
const MAX_CONCURRENT_WAKES: usize = 64;

/// Half of the bots' turns that a gateway takes at once.
const MAX_CONCURRENT_BOTS: usize = 128;

#[derive(Clone, Copy)]
pub enum Work {
    /// Moves, and questions about one position.
    Call,
    /// Whole records, and forks.
    Bulk,
    /// Playing out a line that is not stored.
    Subject,
    /// Flags and expiries.
    Waking,
    /// Bots' turns. Their questions leave at least half of the limit for calls to players.
    Bot,
}

/// A limit for each kind of work.
pub struct ConcurrencyLimits(Option<[Semaphore; 5]>);

impl ConcurrencyLimits {
    /// For teban's own rules service.
    pub const UNLIMITED: Self = Self(None);

    /// For one of so many extra services. Together they get at most half of each gateway-wide limit.
    pub fn of_extra(services: usize, max_calls: usize) -> Self {
        let limit = |total: usize| Semaphore::new((total / services.max(2)).max(1));
        let (bulk, bots) = (max_calls / 16, MAX_CONCURRENT_BOTS.min(max_calls / 4));
        Self(Some([max_calls / 2, bulk, bulk, MAX_CONCURRENT_WAKES, bots].map(limit)))
    }

    pub fn is_limited(&self) -> bool {
        self.0.is_some()
    }

    pub fn acquire(&self, work: Work) -> Result<Option<SemaphorePermit<'_>>> {
        let permit = self.0.as_ref().map(|limits| limits[work as usize].try_acquire());
        permit.transpose().map_err(|_| Error::RulesOverloaded)
    }

    /// Makes a call if the limit allows it, and gives it no longer than a batch gets.
    pub async fn call<T>(&self, work: Work, call: impl Future<Output = Result<T>>) -> Result<T> {
        let Some(_permit) = self.acquire(work)? else { return call.await };
        let late = |_| Error::RulesUnavailable("the rules took too long".to_owned());
        let latest = Deadline::after(BATCH.time);
        let deadline = Deadline::current().map_or(latest, |asked| asked.min(latest));
        deadline.enforce(call).await.map_err(late)?
    }
}
