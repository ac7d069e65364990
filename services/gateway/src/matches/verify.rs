//! Judging stored matches again, a whole line at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::{StreamExt, stream};
use teban_proto::gateway::v1::{Mismatch, VerifiedMatch};
use teban_proto::log::v1::Event;
use teban_proto::rules::v1::{Case, ViewRequest};
use teban_referee::{Audit, Fault, MatchId};
use tonic::{Code, Status};
use tonic_types::{ErrorInfo, StatusExt};

use super::Matches;
use crate::errors::faulted;

/// History has six connections for reading matches, and moves need some of them.
const READS_AT_ONCE: usize = 2;

/// Keeps one call to the rules well under 4 MiB.
const CALL_BYTES: usize = 1 << 20;
/// Keeps an extra service's answer within its bounds.
const EXTRA_CALL_BYTES: usize = 32 << 10;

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
        while let Some((id, events)) = logs.next().await {
            let count = events.as_ref().map_or(0, Vec::len) as i32;
            let (opened, mismatch) = match open(events)? {
                Ok(opened) => (Some(opened), None),
                Err(mismatch) => (None, Some(mismatch)),
            };
            verified.push(VerifiedMatch { match_id: id.to_string(), events: count, mismatch });
            let Some(audit) = opened.map(Arc::new) else { continue };
            let game = audit.game().game();
            let most = if self.games.is_extra(game) { EXTRA_CALL_BYTES } else { CALL_BYTES };
            let (bytes, pending) = by_game.entry(game.to_owned()).or_default();
            for run in 0..audit.runs() {
                let case = audit.case(run);
                *bytes += prost::Message::encoded_len(&case);
                pending.push((Run { index: verified.len() - 1, audit: audit.clone(), run }, case));
                if *bytes > most {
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

    /// If an extra rules service fails, only its own matches are left unjudged.
    async fn judge_again(
        &self,
        game: &str,
        mut pending: Vec<Pending>,
        verified: &mut [VerifiedMatch],
    ) -> Result<(), Status> {
        pending.retain(|(run, _)| verified[run.index].mismatch.is_none());
        let places: Vec<_> = pending.iter().map(|(run, _)| run.index).collect();
        match self.compare(game, pending, verified).await {
            Err(status)
                if self.games.is_extra(game) && status.code() != Code::ResourceExhausted =>
            {
                let (reason, message) = ("UNJUDGED".to_owned(), status.message().to_owned());
                let unjudged = Mismatch { version: 1, reason, message };
                for index in places {
                    verified[index].mismatch.get_or_insert_with(|| unjudged.clone());
                }
                Ok(())
            }
            compared => compared,
        }
    }

    async fn compare(
        &self,
        game: &str,
        pending: Vec<Pending>,
        verified: &mut [VerifiedMatch],
    ) -> Result<(), Status> {
        if pending.is_empty() {
            return Ok(());
        }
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
