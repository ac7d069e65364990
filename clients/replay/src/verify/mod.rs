//! Asks the gateway to judge every stored action again.

mod incremental;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use teban_proto::gateway::v1::{self as api, ReadFeedResponse, VerifyMatchesRequest};

pub use self::incremental::verify_new;
use crate::checkpoint::Checkpoint;
use crate::{Error, Job, Location};

/// Small calls keep the services' work in the processor's cache.
const MATCHES_PER_CALL: usize = 8;
const MAX_CONCURRENT_CALLS: usize = 6;

/// A broken rules service could fail every match, and the report must still fit in memory.
const MAX_MISMATCH_DETAILS: usize = 1000;

/// What a verification found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verified {
    /// The matches checked.
    pub matches: u64,
    /// Their events.
    pub events: u64,
    /// How many of the matches differ from what the rules say now.
    pub mismatches: u64,
    /// Events deleted from the log, whatever their game or partition. A deleted first or last
    /// event shows only here.
    pub missing_events: u64,
    /// The first thousand mismatches.
    pub details: Vec<Mismatch>,
}

/// The first place where a match differs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mismatch {
    /// The match.
    pub match_id: String,
    /// The version of the event.
    pub version: i32,
    /// What differs, such as `DIGEST`.
    pub reason: String,
    /// The difference, in a sentence.
    pub message: String,
}

impl Verified {
    /// Counts a match, unless it has been removed, and gives its difference.
    fn count(&mut self, checked: api::VerifiedMatch) -> Option<Mismatch> {
        if checked.removed {
            return None;
        }
        self.matches += 1;
        self.events += u64::from(checked.events.unsigned_abs());
        let api::Mismatch { version, reason, message } = checked.mismatch?;
        Some(Mismatch { match_id: checked.match_id, version, reason, message })
    }

    fn add(&mut self, mismatch: Mismatch) {
        self.mismatches += 1;
        self.details.push(mismatch);
        self.details.truncate(MAX_MISMATCH_DETAILS);
    }
}

/// Checks each match as far as it has been played, and calls `on_mismatch` for each that differs.
///
/// The checkpoint is deleted at the end: matches go on, so the next run must check them all again.
pub async fn verify(
    job: &Job<'_>,
    checkpoint: Option<&Location>,
    on_mismatch: &dyn Fn(&Mismatch),
) -> Result<Verified, Error> {
    let mut checkpoint = Checkpoint::<Verified>::open(checkpoint, "verify", job).await?;
    let report = job.reporter();
    let calls = job
        .feed(&checkpoint.cursor, &["match_created"])
        .map_ok(|page| stream::iter(calls_of(page)).map(Ok));
    let call = |(match_ids, end): Call| async move {
        let request = VerifyMatchesRequest { match_ids };
        Ok::<_, teban_client::Error>((job.client.verify_matches(request).await?.matches, end))
    };
    let mut answers =
        std::pin::pin!(calls.try_flatten().map_ok(call).try_buffered(MAX_CONCURRENT_CALLS));
    // The state is saved only between pages, where it agrees with the cursor.
    while let Some((matches, end)) = answers.try_next().await? {
        let verified = &mut checkpoint.state;
        for checked in matches {
            if let Some(mismatch) = verified.count(checked) {
                on_mismatch(&mismatch);
                verified.add(mismatch);
            }
        }
        if let Some(page) = end {
            checkpoint.state.missing_events += page.missing.unsigned_abs();
            checkpoint.advance(page.cursor.clone()).await?;
            report(&page);
        }
    }
    checkpoint.discard().await
}

/// Some matches and, if they are the last of their page, the rest of that page.
type Call = (Vec<String>, Option<ReadFeedResponse>);

fn calls_of(mut page: ReadFeedResponse) -> Vec<Call> {
    let ids: Vec<_> = page.events.drain(..).map(|event| event.match_id).collect();
    let mut calls: Vec<Call> =
        ids.chunks(MATCHES_PER_CALL).map(|ids| (ids.to_vec(), None)).collect();
    let last = calls.pop().unwrap_or_default().0;
    calls.push((last, Some(page)));
    calls
}
