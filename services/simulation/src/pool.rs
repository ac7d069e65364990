//! The CPU pool, apart from the async threads.

use std::sync::Arc;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use teban_runtime::{failure, lower_thread_priority, try_later};
use tokio::sync::{Semaphore, oneshot};
use tonic::{Code, Status};

pub struct Pool {
    threads: ThreadPool,
    permits: Arc<Semaphore>,
}

/// Says whether a job's caller has gone. A long job checks this as it works.
pub type Abandoned<'a> = &'a (dyn Fn() -> bool + Sync);

impl Pool {
    pub fn new(threads: usize, max_jobs: usize) -> Result<Self, ThreadPoolBuildError> {
        Self::build("simulation", 19, threads, max_jobs)
    }

    /// Its threads have a higher priority than other jobs, and a lower one than serving calls.
    pub fn for_bots(threads: usize, max_jobs: usize) -> Result<Self, ThreadPoolBuildError> {
        // With one thread, one player's bot would keep all the others waiting.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = if threads == 0 { cores.max(2) } else { threads };
        Self::build("bot", 5, threads, max_jobs)
    }

    fn build(
        name: &'static str,
        niceness: i32,
        threads: usize,
        max_jobs: usize,
    ) -> Result<Self, ThreadPoolBuildError> {
        let threads = ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(move |number| format!("{name}-{number}"))
            .start_handler(move |_| lower_thread_priority(niceness))
            // Without a handler, rayon aborts the process.
            .panic_handler(|_| {})
            .build()?;
        Ok(Self { threads, permits: Arc::new(Semaphore::new(max_jobs)) })
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(Abandoned) -> T + Send + 'static,
    ) -> Result<T, Status> {
        self.spawn(job)?.await
    }

    /// Queues a job now. Dropping the future abandons it.
    pub fn spawn<T: Send + 'static, J: FnOnce(Abandoned) -> T + Send + 'static>(
        &self,
        job: J,
    ) -> Result<impl Future<Output = Result<T, Status>> + use<T, J>, Status> {
        let permit = self.permits.clone().try_acquire_owned().map_err(|_| {
            try_later("SIMULATION_BUSY", "too many simulations are running", Duration::from_secs(1))
        })?;
        let (reply, answer) = oneshot::channel();
        self.threads.spawn(move || {
            let result = job(&|| reply.is_closed());
            drop(permit);
            drop(reply.send(result));
        });
        let failed = |_| failure(Code::Internal, "SIMULATION_FAILED", "a game failed");
        Ok(async move { answer.await.map_err(failed) })
    }
}

#[cfg(test)]
mod tests {
    use teban_runtime::reason_of;

    use super::*;

    #[cfg(target_os = "linux")]
    #[tokio::test]
    async fn jobs_run_at_the_lowest_priority_and_the_rest_of_the_process_does_not() {
        let niceness = || rustix::process::getpriority_process(None).unwrap();
        let before = niceness();
        assert_eq!(Pool::new(1, 1).unwrap().run(move |_| niceness()).await.unwrap(), 19);
        assert_eq!(niceness(), before);
    }

    #[tokio::test]
    async fn a_job_holds_its_permit_until_its_caller_goes_away() {
        let pool = Pool::new(1, 1).unwrap();
        let (started, running) = oneshot::channel();
        let mut endless = Box::pin(pool.run(move |abandoned| {
            started.send(()).unwrap();
            while !abandoned() {
                std::thread::yield_now();
            }
        }));
        tokio::select! {
            _ = &mut endless => panic!("the job ended by itself"),
            _ = running => {}
        }
        assert_eq!(reason_of(&pool.run(|_| ()).await.unwrap_err()).unwrap(), "SIMULATION_BUSY");
        drop(endless);
        drop(pool.permits.acquire().await.unwrap());
        assert_eq!(pool.run(|_| 7).await.unwrap(), 7);
    }
}
