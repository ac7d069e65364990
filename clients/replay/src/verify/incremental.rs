//! Judges only the matches that have had an event since the last run.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::{StreamExt, TryStreamExt, stream};
use quick_cache::unsync::Cache;
use serde::{Deserialize, Serialize};
use teban_proto::gateway::v1::VerifyMatchesRequest;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;

use super::{MATCHES_PER_CALL, MAX_CONCURRENT_CALLS, MAX_MISMATCH_DETAILS, Mismatch, Verified};
use crate::checkpoint::Checkpoint;
use crate::{Error, Job, Location};

/// If more matches than this are in play at one point of the log, some are judged twice.
const MAX_REMEMBERED: usize = 500_000;

/// What has been found wrong, and is reported again until it is mended or acknowledged.
#[derive(Default, Serialize, Deserialize)]
struct Findings {
    missing_events: u64,
    mismatches: BTreeMap<String, Mismatch>,
}

/// Checks the matches that have had an event since the checkpoint, and those that differed before.
///
/// The result has this run's `matches` and `events`, and the findings of all runs that still stand.
/// `acknowledge` drops the earlier ones first. The run stops early at a thousand mismatches, since
/// it could not remember more, and the cursor then stays before the matches that it has not judged.
pub async fn verify_new(
    job: &Job<'_>,
    checkpoint: &Location,
    acknowledge: bool,
    on_mismatch: &dyn Fn(&Mismatch),
) -> Result<Verified, Error> {
    let mut checkpoint =
        Checkpoint::<Findings>::open(Some(checkpoint), "incremental verify", job).await?;
    if acknowledge {
        checkpoint.state = Findings::default();
    }
    let mut run =
        Run { job, on_mismatch, verified: Verified::default(), judged: Cache::new(MAX_REMEMBERED) };
    let earlier = checkpoint.state.mismatches.keys().cloned().collect();
    run.judge(earlier, &mut checkpoint.state).await?;

    let (mut pages, report) = (job.feed(&checkpoint.cursor, &[]), job.reporter());
    while checkpoint.state.mismatches.len() < MAX_MISMATCH_DETAILS
        && let Some(page) = pages.receive().await?
    {
        run.judge(run.unjudged(&page.events, &checkpoint.state), &mut checkpoint.state).await?;
        for event in
            page.events.iter().filter(|event| matches!(event.kind, Some(Kind::MatchEnded(_))))
        {
            run.judged.remove(&event.match_id);
        }
        checkpoint.state.missing_events += page.missing.unsigned_abs();
        checkpoint.advance(page.cursor.clone()).await?;
        report(&page);
    }
    checkpoint.save().await?;

    let Findings { missing_events, mismatches } = checkpoint.state;
    let mut verified = Verified { missing_events, ..run.verified };
    mismatches.into_values().for_each(|mismatch| verified.add(mismatch));
    Ok(verified)
}

struct Run<'a> {
    job: &'a Job<'a>,
    on_mismatch: &'a dyn Fn(&Mismatch),
    verified: Verified,
    /// How many events of each match this run has judged. A match is judged as far as it has been
    /// played, which is usually far beyond the page that names it.
    judged: Cache<String, i32>,
}

impl Run<'_> {
    /// A match that differs has been judged in this run, and later events cannot mend it.
    fn unjudged(&self, events: &[Event], findings: &Findings) -> Vec<String> {
        let is_new = |event: &&Event| {
            self.judged.get(&event.match_id).is_none_or(|&judged| judged < event.version)
                && !findings.mismatches.contains_key(&event.match_id)
        };
        let ids: BTreeSet<_> = events.iter().filter(is_new).map(|event| &event.match_id).collect();
        ids.into_iter().cloned().collect()
    }

    async fn judge(&mut self, ids: Vec<String>, findings: &mut Findings) -> Result<(), Error> {
        let client = self.job.client;
        let call = |ids: &[String]| {
            client.verify_matches(VerifyMatchesRequest { match_ids: ids.to_vec() })
        };
        let mut answers =
            stream::iter(ids.chunks(MATCHES_PER_CALL)).map(call).buffered(MAX_CONCURRENT_CALLS);
        while let Some(answer) = answers.try_next().await? {
            for checked in answer.matches {
                findings.mismatches.remove(&checked.match_id);
                self.judged.insert(checked.match_id.clone(), checked.events);
                if let Some(mismatch) = self.verified.count(checked) {
                    (self.on_mismatch)(&mismatch);
                    findings.mismatches.insert(mismatch.match_id.clone(), mismatch);
                }
            }
        }
        Ok(())
    }
}
