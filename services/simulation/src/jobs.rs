//! Jobs that stream their progress from the pool.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use futures_util::stream;
use teban_proto::game::v1 as wire;
use teban_runtime::{Replies, Reply, Shutdown, failure};
use tokio::sync::Notify;
use tonic::{Code, Response, Status};

use crate::budget::{Budget, Limits};
use crate::pool::{Abandoned, Pool};

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(5);

pub struct Jobs {
    pub pool: Pool,
    pub limits: Limits,
    pub shutdown: Shutdown,
}

/// The latest unsent progress. Only one message is kept, so a slow reader costs no extra memory.
#[derive(Default)]
pub struct Progress<T> {
    unsent: Mutex<Option<T>>,
    changed: Notify,
}

impl<T: Default> Progress<T> {
    /// Changes the unsent message, which starts empty if the reader has taken the previous one.
    pub fn update(&self, change: impl FnOnce(&mut T)) {
        change(self.unsent().get_or_insert_default());
        self.changed.notify_one();
    }

    /// The next message, which is an empty heartbeat if the job has reported nothing.
    async fn next(&self) -> T {
        loop {
            if let Some(message) = self.unsent().take() {
                return message;
            }
            if tokio::time::timeout(HEARTBEAT_INTERVAL, self.changed.notified()).await.is_err() {
                return T::default();
            }
        }
    }

    fn unsent(&self) -> MutexGuard<'_, Option<T>> {
        self.unsent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Jobs {
    /// Queues a job, and streams a heartbeat, the job's progress and what it returns.
    pub fn stream<T: Default + Send + 'static>(
        &self,
        asked: Option<wire::Budget>,
        default_time: Duration,
        job: impl FnOnce(Budget, &Progress<T>, Abandoned) -> Result<T, Status> + Send + 'static,
    ) -> Reply<Replies<T>> {
        let budget = self.limits.grant(asked, default_time)?;
        let max_time = self.limits.time;
        let progress = Arc::new(Progress::default());
        let reported = progress.clone();
        let result = self.pool.spawn(move |abandoned| {
            let start = Instant::now();
            let overran = || budget.time.is_none() && start.elapsed() > max_time;
            let result = job(budget, &reported, &|| abandoned() || overran());
            // A node budget promises a repeatable result, which a job cut short cannot give.
            if overran() { Err(too_long(max_time)) } else { result }
        })?;
        let running = Some((Box::pin(result), progress));
        let replies = stream::unfold(running, |running| async move {
            let (mut result, progress) = running?;
            tokio::select! {
                biased;
                last = &mut result => Some((last.flatten(), None)),
                message = progress.next() => Some((Ok(message), Some((result, progress)))),
            }
        });
        let replies = stream::StreamExt::chain(stream::iter([Ok(T::default())]), replies);
        Ok(Response::new(self.shutdown.interrupt(replies)))
    }
}

fn too_long(max_time: Duration) -> Status {
    let message = format!("a job may run for {} s; ask for fewer nodes", max_time.as_secs());
    failure(Code::ResourceExhausted, "BUDGET_EXCEEDED", message)
}

#[cfg(test)]
mod tests;
