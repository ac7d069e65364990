//! How much of the gateway one rules service may hold up, so that a slow one harms only its games.

use std::time::Duration;

use teban_runtime::{Deadline, failure, try_later};
use tokio::sync::{Semaphore, SemaphorePermit};
use tonic::{Code, Status};

use super::BATCH;

/// Half of the places for matches that are due.
const WAKING: usize = 64;

#[derive(Clone, Copy)]
pub enum Work {
    /// Moves, and questions about one position.
    Call,
    /// Whole records, and forks.
    Bulk,
    /// Finding where a simulation begins.
    Subject,
    /// Flags and expiries.
    Waking,
}

/// The places for each kind of work. teban's own rules service has no limit of its own.
pub struct Share(Option<[Semaphore; 4]>);

impl Share {
    pub const WHOLE: Self = Self(None);

    /// For one of so many extra services. Together they get at most half of any lane.
    pub fn of_extra(services: usize, max_calls: usize) -> Self {
        let places = |all: usize| Semaphore::new((all / services.max(2)).max(1));
        Self(Some([max_calls / 2, max_calls / 16, max_calls / 16, WAKING].map(places)))
    }

    pub fn is_whole(&self) -> bool {
        self.0.is_none()
    }

    pub fn place(&self, work: Work) -> Result<Option<SemaphorePermit<'_>>, Status> {
        let message = "too many calls are waiting for this game's rules";
        let full = |_| try_later("OVERLOADED", message, Duration::from_millis(100));
        self.0.as_ref().map(|places| places[work as usize].try_acquire().map_err(full)).transpose()
    }

    /// Makes a call if there is a place for it, and gives it no longer than a batch gets.
    pub async fn call<T>(
        &self,
        work: Work,
        call: impl Future<Output = Result<T, Status>>,
    ) -> Result<T, Status> {
        let Some(_place) = self.place(work)? else { return call.await };
        let late = |_| failure(Code::Unavailable, "RULES_UNAVAILABLE", "the rules took too long");
        let longest = Deadline::after(BATCH.time);
        let deadline = Deadline::current().map_or(longest, |asked| asked.min(longest));
        deadline.enforce(call).await.map_err(late)?
    }
}
