//! Which matches an expiry removes.

use std::collections::BTreeMap;
use std::time::Duration;

use prost::Message;
use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::history::v1::expire_matches_request::Cutoff;
use teban_proto::history::v1::{ExpireMatchesRequest, MatchSummary};
use teban_proto::log::v1::Event;
use teban_referee::{is_guest, require_valid_labels};
use uuid::Uuid;

use crate::cursor::Cursor;
use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::{Error, Result};
use crate::micros;
use crate::read::feed::{self, FeedFilter};
use crate::read::partition_of;
use crate::row::{EventColumns, MATCH_ENDED};

/// Each is checked against the log, for every page.
const MAX_PARTITIONS: usize = 1024;

pub struct Policy {
    /// In microseconds since 1970.
    pub cutoff: i64,
    game: String,
    labels: BTreeMap<String, String>,
    guests_only: bool,
    /// For each partition, the last position at which its matches may have ended.
    limits: Vec<i64>,
}

/// A row of the SQL function `oldest_matches`.
pub struct Candidate {
    pub position: i64,
    pub id: Uuid,
    game: String,
    summary: MatchSummary,
    /// Those who hold its seats, or else its creator.
    players: Vec<String>,
    /// `None` if the match goes on, or if its end cannot be read.
    ending: Option<Ending>,
}

pub struct Ending {
    pub position: i64,
    pub tag: i64,
    pub version: i32,
    pub event: Event,
}

impl Policy {
    /// `first_cutoff` is that of the run's first page, if this is a later one.
    pub async fn new(
        database: &Database,
        request: ExpireMatchesRequest,
        first_cutoff: Option<i64>,
    ) -> Result<Self> {
        let ExpireMatchesRequest { cutoff, game, labels, guests_only, .. } = request;
        require_valid_labels(&labels)
            .map_err(|refusal| Error::InvalidFilter(refusal.to_string()))?;
        let rows =
            database.fetch(QUERY_TIMEOUT, || sqlx::query("SELECT to_micros(log_time())")).await?;
        // A token can only make the cutoff earlier, so one from another run removes nothing newer.
        let cutoff =
            resolve(cutoff, first(&rows)?.try_get(0)?)?.min(first_cutoff.unwrap_or(i64::MAX));
        let limits = limits(database, &request.partition_cursors).await?;
        Ok(Self { cutoff, game, labels, guests_only, limits })
    }

    /// Whether matches go because a reader of the feed has them.
    pub fn relies_on_copy(&self) -> bool {
        self.limits != [i64::MAX]
    }

    /// A match's ending, if the match is to go.
    pub fn ending_to_remove<'a>(&self, candidate: &'a Candidate) -> Option<&'a Ending> {
        let Candidate { id, game, summary, players, ending, .. } = candidate;
        let ending = ending.as_ref()?;
        let limit = self.limits[partition_of(*id, self.limits.len() as u32) as usize];
        let passes = micros::of(ending.event.time?)? < self.cutoff
            && ending.position <= limit
            && (self.game.is_empty() || self.game == *game)
            && self.labels.iter().all(|(key, value)| summary.labels.get(key) == Some(value))
            && (!self.guests_only || players.iter().all(|player| is_guest(player)));
        passes.then_some(ending)
    }
}

fn resolve(cutoff: Option<Cutoff>, now: i64) -> Result<i64> {
    let invalid = |problem: &str| Error::InvalidFilter(problem.to_owned());
    match cutoff.ok_or_else(|| invalid("say which matches are old: set age or finished_before"))? {
        Cutoff::Age(age) => {
            let age = Duration::try_from(age).map_err(|_| invalid("the age is negative"))?;
            Ok((now - i64::try_from(age.as_micros()).unwrap_or(i64::MAX)).max(0))
        }
        Cutoff::FinishedBefore(time) => {
            let time = micros::of(time).map(|time| time.min(now));
            time.ok_or_else(|| invalid("finished_before is not in the years 1970 to 9999"))
        }
    }
}

async fn limits(database: &Database, cursors: &[String]) -> Result<Vec<i64>> {
    if cursors.len() > MAX_PARTITIONS {
        return Err(Error::InvalidFilter(format!(
            "there may be {MAX_PARTITIONS} partitions at most"
        )));
    }
    let mut limits = vec![if cursors.is_empty() { i64::MAX } else { 0 }; cursors.len().max(1)];
    for (limit, cursor) in limits.iter_mut().zip(cursors).filter(|(_, cursor)| !cursor.is_empty()) {
        let cursor: Cursor = cursor.parse()?;
        // This fails if the cursor is from another log, or from before a restore.
        feed::page(database, cursor, cursor.position, &FeedFilter::ALL).await?;
        *limit = cursor.position;
    }
    Ok(limits)
}

impl Candidate {
    pub fn of(row: &PgRow) -> Result<Self> {
        let (id, mut players): (_, Vec<_>) = (row.try_get("id")?, row.try_get("players")?);
        if players.is_empty() {
            players.push(row.try_get("match_creator")?);
        }
        Ok(Self {
            position: row.try_get("first_position")?,
            id,
            game: row.try_get("game_id")?,
            summary: Message::decode(row.try_get::<&[u8], _>("match_summary")?).unwrap_or_default(),
            players,
            ending: Ending::of(id, row)?,
        })
    }

    /// In microseconds since 1970.
    pub fn create_time(&self) -> i64 {
        self.summary.create_time.and_then(micros::of).unwrap_or(0)
    }
}

impl Ending {
    fn of(match_id: Uuid, row: &PgRow) -> Result<Option<Self>> {
        let Some(position) = row.try_get("ending")? else { return Ok(None) };
        let (tag, version) = (row.try_get("ending_tag")?, row.try_get("ending_version")?);
        let (game, kind, body) =
            (String::new(), MATCH_ENDED.to_owned(), row.try_get("ending_body")?);
        let event = EventColumns { match_id, version, game, kind, action: None, body }.decode();
        Ok(event.ok().map(|event| Self { position, tag, version, event }))
    }
}
