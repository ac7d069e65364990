//! Splits a batch of requests into commits, so that one bad append cannot fail the others.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use teban_proto::history::v1::AppendResult;
use tonic::Status;

use super::valid::ValidAppend;
use super::{batch, invalid};
use crate::connect::Connector;
use crate::database::Database;
use crate::error::{Error, Result, is_permanent};
use crate::live::Tail;

/// A probe stores nothing, so it cannot detect a full disk. Probes therefore fail for this long
/// after a real commit fails, unless a later commit succeeds.
const PROBE_FAILURE_WINDOW: Duration = Duration::from_secs(2);

pub struct Committer {
    database: Database,
    tail: Arc<Tail>,
    last_failure: Mutex<Option<Instant>>,
}

impl Committer {
    pub fn new(connector: Connector, tail: Arc<Tail>) -> Self {
        Self { database: Database::new(connector, 1), tail, last_failure: Mutex::default() }
    }

    /// A result for each append of each request.
    pub async fn store(
        self: Arc<Self>,
        requests: Vec<Vec<ValidAppend>>,
    ) -> std::result::Result<Vec<Vec<AppendResult>>, Status> {
        let mut results: Vec<_> =
            requests.iter().map(|appends| vec![AppendResult::default(); appends.len()]).collect();
        let mut commits = commits(&requests);
        if commits.is_empty() {
            self.probe().await?;
        }
        commits.reverse();
        while let Some(mut indices) = commits.pop() {
            let appends: Vec<_> =
                indices.iter().map(|&(request, index)| &requests[request][index]).collect();
            let committed = match self.commit(&appends).await {
                // Halving the commit finds the append at fault.
                Err(Error::Database(error)) if is_permanent(&error) && indices.len() > 1 => {
                    commits.extend([indices.split_off(indices.len() / 2), indices]);
                    continue;
                }
                Err(Error::Database(error)) if is_permanent(&error) => {
                    tracing::error!(match_id = %appends[0].match_id, %error, "an append was refused");
                    vec![invalid("the database refused it, which history has logged".to_owned())]
                }
                committed => committed?,
            };
            for ((request, index), result) in indices.into_iter().zip(committed) {
                results[request][index] = result;
            }
        }
        Ok(results)
    }

    async fn commit(&self, appends: &[&ValidAppend]) -> Result<Vec<AppendResult>> {
        let committed = batch::commit(&self.database, &self.tail, appends).await;
        match &committed {
            Ok(results) if results.iter().any(|result| result.mark.is_some()) => {
                *self.last_failure() = None;
            }
            Err(Error::Database(error)) if is_missed_by_probes(error) => {
                *self.last_failure() = Some(Instant::now());
            }
            _ => {}
        }
        committed
    }

    /// Takes every lock that an append takes, and commits.
    async fn probe(&self) -> Result<()> {
        if self.last_failure().is_some_and(|time| time.elapsed() < PROBE_FAILURE_WINDOW) {
            return Err(Error::AppendsFailing);
        }
        batch::commit(&self.database, &self.tail, &[]).await.map(drop)
    }

    fn last_failure(&self) -> MutexGuard<'_, Option<Instant>> {
        self.last_failure.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A probe detects a lock timeout (55P03), a stopping server (57P) and a lost connection itself.
fn is_missed_by_probes(error: &sqlx::Error) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    code.is_some_and(|code| code != "55P03" && !code.starts_with("57P")) && !is_permanent(error)
}

/// Assigns the appends, as (request, index), to commits in which no match appears twice. A request
/// is split only if it names the same match twice.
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
