//! Judging stored matches again, a whole line at a time.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use teban_proto::gateway::v1::{Mismatch, VerifiedMatch};
use teban_proto::log::v1::Event;
use teban_proto::rules::v1::{Case, ViewRequest};
use teban_referee::{Audit, Fault, MatchId};
use tokio::time::{Instant, sleep};
use tonic::{Code, Status};
use tonic_types::{ErrorInfo, StatusExt};

use super::Matches;
use crate::errors::faulted;

/// History has six connections for reading matches, and moves need some of them.
const READS_AT_ONCE: usize = 2;

/// Keeps one call to the rules well under 4 MiB.
const CALL_BYTES: usize = 1 << 20;

/// How long an extra rules service is waited for, as when it restarts.
const PATIENCE: Duration = Duration::from_secs(10);

struct Run {
    /// Its match's place among the answers.
    index: usize,
    audit: Arc<Audit>,
    run: usize,
}

type Pending = (Run, Case);

impl Matches {
    pub async fn verify(&self, ids: Vec<MatchId>) -> Result<Vec<VerifiedMatch>, Status> {
        let read = |id| async move { (id, self.store.events(id).await) };
        let mut logs = stream::iter(ids).map(read).buffered(READS_AT_ONCE);
        let mut verified = Vec::new();
        let mut by_game: BTreeMap<String, (usize, Vec<Pending>)> = BTreeMap::new();
        let mut absent = BTreeMap::new();
        while let Some((id, events)) = logs.next().await {
            let count = events.as_ref().map_or(0, Vec::len) as i32;
            let (opened, mismatch) = match open(events)? {
                Ok(opened) => (Some(opened), None),
                Err(mismatch) => (None, Some(mismatch)),
            };
            verified.push(VerifiedMatch { match_id: id.to_string(), events: count, mismatch });
            let Some(audit) = opened.map(Arc::new) else { continue };
            let game = audit.state().game();
            if self.games.is_extra(game) {
                self.judge_extra(&audit, &mut verified, &mut absent).await?;
                continue;
            }
            let (bytes, pending) = by_game.entry(game.to_owned()).or_default();
            for run in 0..audit.runs() {
                let case = audit.case(run);
                *bytes += prost::Message::encoded_len(&case);
                pending.push((Run { index: verified.len() - 1, audit: audit.clone(), run }, case));
                if *bytes > CALL_BYTES {
                    *bytes = 0;
                    self.judge_again(game, std::mem::take(pending), &mut verified).await?;
                }
            }
        }
        for (game, (_, pending)) in by_game {
            self.judge_again(&game, pending, &mut verified).await?;
        }
        Ok(verified)
    }

    /// Judges the last of `verified` alone, so that a failure of its rules leaves no other match
    /// unjudged. `absent` has the games that have been waited for in vain.
    async fn judge_extra(
        &self,
        audit: &Arc<Audit>,
        verified: &mut [VerifiedMatch],
        absent: &mut BTreeMap<String, Status>,
    ) -> Result<(), Status> {
        let (game, index, end) =
            (audit.state().game(), verified.len() - 1, Instant::now() + PATIENCE);
        let unjudged = |status: &Status| {
            let (reason, message) = ("UNJUDGED".to_owned(), status.message().to_owned());
            Mismatch { version: 1, reason, message }
        };
        verified[index].mismatch = absent.get(game).map(unjudged);
        let mut run = 0;
        while run < audit.runs() && verified[index].mismatch.is_none() {
            let pending = vec![(Run { index, audit: audit.clone(), run }, audit.case(run))];
            let Err(status) = self.judge_again(game, pending, verified).await else {
                run += 1;
                continue;
            };
            match status.code() {
                Code::ResourceExhausted => return Err(status),
                Code::Unavailable
                    if Instant::now() < end && self.games.has_answered(game, PATIENCE) =>
                {
                    sleep(Duration::from_millis(250)).await;
                    continue;
                }
                Code::Unavailable => _ = absent.insert(game.to_owned(), status.clone()),
                _ => {}
            }
            verified[index].mismatch = Some(unjudged(&status));
        }
        Ok(())
    }

    async fn judge_again(
        &self,
        game: &str,
        pending: Vec<Pending>,
        verified: &mut [VerifiedMatch],
    ) -> Result<(), Status> {
        let rules = self.games.rules(game).await?;
        let unplayed = |case: &Case| case.point.clone().filter(|_| case.steps.is_empty());
        let (runs, cases): (Vec<_>, Vec<_>) =
            pending.into_iter().map(|(run, case)| ((run, unplayed(&case)), case)).unzip();
        for ((Run { index, audit, run }, unplayed), verdict) in
            runs.into_iter().zip(rules.judge_lines(cases).await?)
        {
            let start = match unplayed {
                Some(point) => {
                    rules.view(ViewRequest { point: Some(point), viewer: None }).await?.ok()
                }
                None => None,
            };
            let found = audit.compare(run, &verdict, start.and_then(|view| view.standing).as_ref());
            verified[index].mismatch = verified[index].mismatch.take().or(found);
        }
        Ok(())
    }
}

/// Events that do not fit together are their match's fault. Any other failure stops the call.
fn open(events: Result<Vec<Event>, Status>) -> Result<Result<Audit, Mismatch>, Status> {
    let (version, message) = match events.map(Audit::open) {
        Ok(Ok(opened)) => return Ok(Ok(opened)),
        Ok(Err(Fault::Unreadable { version, problem, .. })) => (version, problem),
        Ok(Err(fault)) => return Err(faulted(fault)),
        Err(status) => {
            // History names a version if that event is gone or damaged, not if it is merely newer.
            let damaged = |info: ErrorInfo| info.metadata.get("version")?.parse().ok();
            match status.get_details_error_info().and_then(damaged) {
                Some(version) => (version, status.message().to_owned()),
                None => return Err(status),
            }
        }
    };
    Ok(Err(Mismatch { version, reason: "SEQUENCE".to_owned(), message }))
}
