//! Removes old finished matches, oldest first, in small commits between which moves go on.

mod policy;
mod vacuum;

use std::sync::Arc;
use std::time::Instant;

use prost::Message;
use sqlx::Row;
use teban_proto::history::v1::{ExpireMatchesRequest, ExpireMatchesResponse};
use uuid::Uuid;

use self::policy::{Candidate, Policy};
use self::vacuum::Vacuum;
use crate::connect::Connector;
use crate::cursor::hex_words;
use crate::database::{Database, column, first};
use crate::error::{Error, Result};
use crate::maintenance::{self, CALL_TIME, COMMIT_EVENTS, TIMEOUT};
use crate::ratings::follow::may_be_rated;
use crate::read::one_match::whole_match;
use crate::{micros, tag};

/// How many matches one query looks at.
const PAGE_MATCHES: usize = 256;

pub struct Expiry {
    database: Arc<Database>,
    vacuum: Vacuum,
}

/// A match that is about to be removed.
struct Expired {
    id: Uuid,
    events: i32,
    ending_position: i64,
    ending_tag: i64,
    result: Option<Vec<u8>>,
}

/// The matches of one commit.
#[derive(Default)]
struct Batch {
    matches: Vec<Expired>,
    events: i64,
    /// The position of the last match looked at, unless no later one can be old enough.
    last: Option<i64>,
}

impl Expiry {
    pub fn new(database: Arc<Database>, direct: Connector) -> Self {
        Self { database, vacuum: Vacuum::new(direct) }
    }

    /// A page token is the position of the last match looked at, and the cutoff.
    pub async fn page(&self, request: ExpireMatchesRequest) -> Result<ExpireMatchesResponse> {
        let (position, cutoff) = match hex_words(&request.page_token) {
            None if request.page_token.is_empty() => (0, None),
            Some([position, cutoff]) if position > 0 => (position, Some(cutoff)),
            _ => return Err(Error::InvalidPageToken),
        };
        let (dry_run, began) = (request.dry_run, Instant::now());
        let policy = Policy::new(&self.database, request, cutoff).await?;
        let (mut response, mut after) = (ExpireMatchesResponse::default(), Some(position));
        while let Some(position) =
            after.filter(|&last| last == position || began.elapsed() < CALL_TIME)
        {
            let batch = self.next_batch(&policy, position, dry_run).await?;
            if dry_run || batch.matches.is_empty() || self.remove(&batch.matches).await? {
                response.matches += batch.matches.len() as i64;
                response.events += batch.events;
                after = batch.last;
            }
        }
        if !dry_run {
            self.vacuum.note_removed(response.events);
        }
        match after {
            Some(last) => response.next_page_token = format!("{last:016x}{:016x}", policy.cutoff),
            None if dry_run => {}
            None => self.vacuum.start_if_due(),
        }
        Ok(ExpireMatchesResponse {
            finished_before: Some(micros::timestamp(policy.cutoff)),
            ..response
        })
    }

    async fn next_batch(&self, policy: &Policy, after: i64, dry_run: bool) -> Result<Batch> {
        let query = || {
            sqlx::query("SELECT * FROM oldest_matches($1, $2)")
                .bind(after)
                .bind(PAGE_MATCHES as i32)
        };
        let rows = self.database.fetch(TIMEOUT, query).await?;
        let candidates: Vec<_> = rows.iter().map(Candidate::of).collect::<Result<_>>()?;
        let mut batch = Batch::default();
        for candidate in &candidates {
            if batch.events >= COMMIT_EVENTS as i64 && !dry_run {
                return Ok(batch);
            }
            batch.last = Some(candidate.position);
            if let Some(expired) = self.prepare(policy, candidate, dry_run).await? {
                batch.events += i64::from(expired.events);
                batch.matches.push(expired);
            }
        }
        // Matches are created in about the order of their times. One stray time must not end the run.
        let began_in_time = candidates.iter().any(|one| one.create_time() < policy.cutoff);
        batch.last.take_if(|_| candidates.len() < PAGE_MATCHES || !began_in_time);
        Ok(batch)
    }

    /// A rated match stays if it is damaged, since its result could not be kept. So does a match
    /// with a lost event if a copy is relied on, since an export leaves it out of its tables.
    async fn prepare(
        &self,
        policy: &Policy,
        candidate: &Candidate,
        dry_run: bool,
    ) -> Result<Option<Expired>> {
        let Some(ending) = policy.ending_to_remove(candidate) else { return Ok(None) };
        if policy.relies_on_copy() && self.count_events(candidate.id).await? != ending.version {
            return Ok(None);
        }
        let mut result = None;
        if !dry_run && may_be_rated(&ending.event) {
            match whole_match(&self.database, candidate.id).await {
                Ok(Some(state)) => result = state.kept_result().map(|kept| kept.encode_to_vec()),
                Ok(None) | Err(Error::MatchRemoved { .. }) => return Ok(None),
                Err(error) => return Err(error),
            }
        }
        let (id, events) = (candidate.id, ending.version);
        Ok(Some(Expired {
            id,
            events,
            ending_position: ending.position,
            ending_tag: ending.tag,
            result,
        }))
    }

    async fn count_events(&self, id: Uuid) -> Result<i32> {
        const COUNT: &str = "SELECT count(*)::integer FROM events WHERE match_id = $1";
        // Planned afresh, since a plan from when the log was tiny would scan all of it.
        let query = || sqlx::query(COUNT).bind(id).persistent(false);
        Ok(first(&self.database.fetch(TIMEOUT, query).await?)?.try_get(0)?)
    }

    /// It returns false, and removes none, if any has changed since it was read.
    async fn remove(&self, matches: &[Expired]) -> Result<bool> {
        let query = || {
            (sqlx::query("CALL remove_matches($1, $2, $3, $4, $5, NULL)").bind(tag::random()))
                .bind(column(matches, |expired| expired.id))
                .bind(column(matches, |expired| expired.ending_position))
                .bind(column(matches, |expired| expired.ending_tag))
                .bind(column(matches, |expired| expired.result.as_deref()))
        };
        Ok(first(&maintenance::commit(&self.database, query).await?)?.try_get("removed")?)
    }
}
