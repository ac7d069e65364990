//! Group commit: one task stores whatever queued up while its last batch was in flight.

mod batch;
mod committer;
pub mod projection;
mod valid;

use std::sync::Arc;
use std::time::{Duration, Instant};

use teban_proto::history::v1::{Append, AppendRequest, AppendResult, AppendStatus};
use teban_runtime::{BatchLimits, Batcher, failure};
use tokio::sync::Mutex;
use tokio::task::JoinError;
use tonic::{Code, Status};

use crate::connect::Connector;
use crate::live::Tail;
use committer::Committer;
use valid::ValidAppend;

/// Each item is one request. Each commit also has its own, shorter timeout, based on its size.
const LIMITS: BatchLimits =
    BatchLimits { queue: 4096, items: 1024, bytes: 4 << 20, time: Duration::from_secs(120) };

/// Larger requests are validated on a blocking thread, so that they do not delay other calls.
const MAX_INLINE_EVENTS: usize = 1000;

/// The limit on one commit of an import, in units of [`weight`]. Moves wait while it commits.
const MAX_PART_WEIGHT: usize = 1000;

type Queue = Batcher<Vec<ValidAppend>, Vec<AppendResult>>;

pub struct Writer {
    queue: Arc<Queue>,
    /// Large imports and forks run one at a time, so that no move waits for two of them.
    import_lock: Arc<Mutex<()>>,
}

impl Writer {
    pub fn spawn(connector: Connector, tail: Arc<Tail>) -> Self {
        let committer = Arc::new(Committer::new(connector, tail));
        let queue = Batcher::spawn("commit", LIMITS, move |all| committer.clone().store(all));
        Self { queue: Arc::new(queue), import_lock: Arc::default() }
    }

    /// One result for each append, in order.
    pub async fn append(&self, request: AppendRequest) -> Result<Vec<AppendResult>, Status> {
        let AppendRequest { appends, together } = request;
        let events: usize = appends.iter().map(|append| append.events.len()).sum();
        let (valid, problems) = if events <= MAX_INLINE_EVENTS {
            validate_all(appends)
        } else {
            tokio::task::spawn_blocking(|| validate_all(appends)).await.map_err(task_failed)?
        };
        if let Some(problem) = problems.iter().flatten().next().filter(|_| together) {
            return Ok(vec![invalid(problem.clone()); problems.len()]);
        }
        let stored = if valid.is_empty() && !problems.is_empty() {
            Vec::new()
        } else if together && valid.iter().map(weight).sum::<usize>() > MAX_PART_WEIGHT {
            self.store_in_parts(valid).await?
        } else {
            enqueue(&self.queue, valid).await?
        };
        let mut stored = stored.into_iter();
        let results = problems.into_iter().map(|problem| problem.map(invalid));
        Ok(results.filter_map(|refusal| refusal.or_else(|| stored.next())).collect())
    }

    /// The work continues if the caller goes away, so only a failure can leave it half done.
    async fn store_in_parts(&self, appends: Vec<ValidAppend>) -> Result<Vec<AppendResult>, Status> {
        let (guard, queue) = (self.import_lock.clone().lock_owned().await, self.queue.clone());
        let storing = tokio::spawn(async move {
            let (_guard, mut results) = (guard, Vec::new());
            for part in parts(appends) {
                let began = Instant::now();
                results.extend(enqueue(&queue, part).await?);
                // The moves that queued up meanwhile get commits of their own.
                tokio::time::sleep((began.elapsed() / 4).min(Duration::from_millis(100))).await;
            }
            Ok(results)
        });
        storing.await.map_err(task_failed)?
    }
}

async fn enqueue(queue: &Queue, appends: Vec<ValidAppend>) -> Result<Vec<AppendResult>, Status> {
    let bytes = appends.iter().map(ValidAppend::bytes).sum();
    queue.call(appends, bytes).await
}

/// The cost of storing an append, in events. A match's other rows cost about as much as four
/// events, and each KiB as much as one.
fn weight(append: &ValidAppend) -> usize {
    4 + append.events.len() + append.bytes() / 1024
}

fn parts(appends: Vec<ValidAppend>) -> Vec<Vec<ValidAppend>> {
    let (mut parts, mut weight_left) = (Vec::<Vec<_>>::new(), 0);
    for append in appends {
        let weight = weight(&append);
        match parts.last_mut() {
            Some(part) if weight <= weight_left => part.push(append),
            _ => {
                parts.push(vec![append]);
                weight_left = MAX_PART_WEIGHT;
            }
        }
        weight_left = weight_left.saturating_sub(weight);
    }
    parts
}

fn task_failed(error: JoinError) -> Status {
    failure(Code::Internal, "INTERNAL", error.to_string())
}

fn invalid(problem: String) -> AppendResult {
    AppendResult { status: AppendStatus::Invalid.into(), mark: None, problem }
}

/// Returns the valid appends, and the problem (if any) of each append in the request.
fn validate_all(appends: Vec<Append>) -> (Vec<ValidAppend>, Vec<Option<String>>) {
    let mut valid = Vec::new();
    let checked = appends.into_iter().map(ValidAppend::try_from);
    let problems = checked.map(|checked| checked.map(|append| valid.push(append)).err()).collect();
    (valid, problems)
}
