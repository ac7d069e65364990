//! Group commit: one task stores whatever queued up while its last batch was in flight.

mod batch;
pub mod projection;
mod valid;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use sqlx::postgres::PgConnectOptions;
use teban_proto::history::v1::{Append, AppendRequest, AppendResult, AppendStatus};
use teban_runtime::{BatchLimits, Batcher, failure};
use tonic::{Code, Status};

use crate::database::Database;
use valid::ValidAppend;

/// Items are requests. Each commit has a shorter time limit of its own, by its size.
const LIMITS: BatchLimits =
    BatchLimits { queue: 4096, items: 1024, bytes: 4 << 20, time: Duration::from_secs(120) };

/// Checking more events than this would hold up the other calls on the same thread.
const MOST_EVENTS_INLINE: usize = 1000;

pub struct Writer(Batcher<Vec<ValidAppend>, Vec<AppendResult>>);

impl Writer {
    pub fn spawn(options: PgConnectOptions) -> Self {
        let database = Arc::new(Database::new(options, 1));
        Self(Batcher::spawn("commit", LIMITS, move |requests| store(database.clone(), requests)))
    }

    /// One result for each append, in order.
    pub async fn append(&self, request: AppendRequest) -> Result<Vec<AppendResult>, Status> {
        let AppendRequest { appends, together } = request;
        let events: usize = appends.iter().map(|append| append.events.len()).sum();
        let (valid, problems) = if events <= MOST_EVENTS_INLINE {
            sort_out(appends)
        } else {
            tokio::task::spawn_blocking(|| sort_out(appends))
                .await
                .map_err(|error| failure(Code::Internal, "INTERNAL", error.to_string()))?
        };
        if let Some(problem) = problems.iter().flatten().next().filter(|_| together) {
            return Ok(vec![invalid(problem.clone()); problems.len()]);
        }
        let bytes = valid.iter().map(ValidAppend::bytes).sum();
        let stored = if valid.is_empty() { Vec::new() } else { self.0.call(valid, bytes).await? };
        let mut stored = stored.into_iter();
        let results = problems.into_iter().map(|problem| problem.map(invalid));
        Ok(results.filter_map(|refusal| refusal.or_else(|| stored.next())).collect())
    }
}

fn invalid(problem: String) -> AppendResult {
    AppendResult { status: AppendStatus::Invalid.into(), mark: None, problem }
}

/// The valid appends, and for each of all the appends what is wrong with it.
fn sort_out(appends: Vec<Append>) -> (Vec<ValidAppend>, Vec<Option<String>>) {
    let mut valid = Vec::new();
    let checked = appends.into_iter().map(ValidAppend::try_from);
    let problems = checked.map(|checked| checked.map(|append| valid.push(append)).err()).collect();
    (valid, problems)
}

async fn store(
    database: Arc<Database>,
    requests: Vec<Vec<ValidAppend>>,
) -> Result<Vec<Vec<AppendResult>>, Status> {
    let mut results: Vec<_> =
        requests.iter().map(|appends| vec![AppendResult::default(); appends.len()]).collect();
    for places in commits(&requests) {
        let appends: Vec<_> =
            places.iter().map(|&(request, index)| &requests[request][index]).collect();
        let committed = batch::commit(&database, &appends).await?;
        for ((request, index), result) in places.into_iter().zip(committed) {
            results[request][index] = result;
        }
    }
    Ok(results)
}

/// Deals the appends, by request and index, into commits that each name a match once. A request
/// is split only if it names a match twice itself.
fn commits(requests: &[Vec<ValidAppend>]) -> Vec<Vec<(usize, usize)>> {
    let mut commits = Vec::<Vec<_>>::new();
    let mut first_free = HashMap::new();
    for (request, appends) in requests.iter().enumerate() {
        let taken = appends.iter().filter_map(|append| first_free.get(&append.match_id).copied());
        let earliest: usize = taken.max().unwrap_or(0);
        for (index, append) in appends.iter().enumerate() {
            let free = first_free.entry(append.match_id).or_insert(0);
            let commit = earliest.max(*free);
            *free = commit + 1;
            commits.resize_with(commits.len().max(commit + 1), Vec::new);
            commits[commit].push((request, index));
        }
    }
    commits
}
