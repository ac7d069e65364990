//! Shares out the threads that games run on, so that no game, kind of work or player blocks
//! another.

use std::collections::HashMap;
use std::sync::Arc;

use teban_catalog::Catalog;
use teban_runtime::{Tenant, TenantLocks, failure, lower_thread_priority};
use tokio::sync::{Semaphore, oneshot};
use tonic::{Code, Status};

/// More than the cores, so that a move need not wait for long jobs. Each costs a thread's memory.
const THREADS_PER_CORE: usize = 4;

const BOT_NICENESS: i32 = 10;

/// Says whether the caller has gone. It is checked between the steps of a line.
pub type Abandoned<'a> = &'a dyn Fn() -> bool;

pub enum Work<'a> {
    Judging {
        game: &'a str,
    },
    Query {
        game: &'a str,
    },
    /// A whole file, which takes far more memory than the rest.
    Record,
}

pub struct Workers {
    /// Each game's permits for judging, and its permits for queries.
    games: HashMap<String, [Arc<Semaphore>; 2]>,
    /// The permits for record files. Requests that name an unknown game use them too.
    records: Arc<Semaphore>,
    bots: Arc<Semaphore>,
    locks: TenantLocks,
}

impl Workers {
    pub fn new(catalog: &Catalog) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = |count| Arc::new(Semaphore::new(count));
        let both = || [cores * THREADS_PER_CORE; 2].map(threads);
        Self {
            games: catalog.games().map(|game| (game.info().id, both())).collect(),
            records: threads(cores.max(2)),
            bots: threads(cores * THREADS_PER_CORE),
            locks: TenantLocks::default(),
        }
    }

    /// A game may use the CPU for a long time, so it runs off the async threads. A tenant gets one
    /// thread at a time, which counts as theirs until the work stops, even if they cancel sooner.
    pub async fn run<T: Send + 'static>(
        &self,
        tenant: Option<Tenant>,
        threads: Arc<Semaphore>,
        job: impl FnOnce(Abandoned) -> T + Send + 'static,
    ) -> Result<T, Status> {
        let lock = self.locks.lock(tenant).await;
        let permit = threads.acquire_owned().await;
        let (caller, _waiting) = oneshot::channel::<()>();
        let done = tokio::task::spawn_blocking(move || {
            let _held = (lock, permit);
            job(&|| caller.is_closed())
        });
        done.await.map_err(failed)
    }

    /// A bot takes no permit or lock that judging needs, and yields the processor to it. Its thread
    /// is not reused, since a priority cannot be raised again.
    pub async fn run_bot<T: Send + 'static>(
        &self,
        job: impl FnOnce(Abandoned) -> T + Send + 'static,
    ) -> Result<T, Status> {
        let permit = self.bots.clone().acquire_owned().await;
        let (reply, answer) = oneshot::channel();
        let think = move || {
            let _held = permit;
            lower_thread_priority(BOT_NICENESS);
            let result = job(&|| reply.is_closed());
            drop(reply.send(result));
        };
        std::thread::Builder::new().name("bot".to_owned()).spawn(think).map_err(failed)?;
        answer.await.map_err(failed)
    }

    pub fn threads_for(&self, work: Work) -> Arc<Semaphore> {
        let own = match work {
            Work::Judging { game } => self.games.get(game).map(|[judging, _]| judging),
            Work::Query { game } => self.games.get(game).map(|[_, queries]| queries),
            Work::Record => None,
        };
        own.unwrap_or(&self.records).clone()
    }
}

fn failed(error: impl std::fmt::Display) -> Status {
    failure(Code::Internal, "RULES_FAILED", format!("a game failed: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_tenant_has_one_thread_and_work_stops_when_its_caller_goes() {
        let workers = Workers::new(&Catalog::standard());
        let threads = || workers.threads_for(Work::Query { game: "skills" });
        let (started, running) = oneshot::channel();
        let mut endless = Box::pin(workers.run(Some(Tenant(1)), threads(), |abandoned| {
            started.send(()).unwrap();
            while !abandoned() {
                std::thread::yield_now();
            }
        }));
        tokio::select! {
            _ = &mut endless => panic!("it ended by itself"),
            _ = running => {}
        }
        let mut own = Box::pin(workers.run(Some(Tenant(1)), threads(), |_| 1));
        tokio::select! {
            biased;
            _ = &mut own => panic!("the tenant had two threads"),
            other = workers.run(Some(Tenant(2)), threads(), |_| 2) => assert_eq!(other.unwrap(), 2),
        }
        drop(endless);
        assert_eq!(own.await.unwrap(), 1);
    }

    #[tokio::test]
    async fn a_move_is_judged_while_bots_take_all_their_threads() {
        let workers = Arc::new(Workers::new(&Catalog::standard()));
        let mut bots = tokio::task::JoinSet::new();
        for _ in 0..=workers.bots.available_permits() {
            let workers = workers.clone();
            let endless = |abandoned: Abandoned| {
                while !abandoned() {
                    std::thread::yield_now();
                }
            };
            bots.spawn(async move { workers.run_bot(endless).await });
        }
        while workers.bots.available_permits() > 0 {
            tokio::task::yield_now().await;
        }
        let threads = workers.threads_for(Work::Judging { game: "shogi" });
        assert_eq!(workers.run(Some(Tenant(1)), threads, |_| 7).await.unwrap(), 7);
        bots.shutdown().await;
        assert_eq!(workers.run_bot(|_| 8).await.unwrap(), 8);
    }
}
