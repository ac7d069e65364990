//! One commit of an erasure: a call of the procedure `rewrite_matches`.

use prost::Message;
use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::log::v1::{KeptResult, Mention, PlayerErased};
use uuid::Uuid;

use super::rewrite::{EventRow, NewColumns, Renaming};
use super::search::{Hit, Place};
use crate::append::projection::{self, Change};
use crate::database::{Database, column, first};
use crate::error::Result;
use crate::maintenance::{self, COMMIT_EVENTS, TIMEOUT};
use crate::row::{MATCH_ENDED, StoredEvent};
use crate::tag;

/// A commit takes no further match once it has so many bytes of new events and files.
const COMMIT_BYTES: usize = 1 << 20;

const CALL: &str = "CALL rewrite_matches($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, \
    $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26, $27, $28, $29, $30, NULL)";

#[derive(Default)]
pub struct Batch {
    seen: Vec<Uuid>,
    matches: Vec<ChangedMatch>,
    rows: Vec<NewColumns>,
    /// The position of each file's match, and its new text. `None` deletes the file.
    files: Vec<(i64, Option<String>)>,
    /// Each kept result's match, and its bytes before and after.
    results: Vec<(Uuid, Vec<u8>, Vec<u8>)>,
    mentions: Vec<Mention>,
    bytes: usize,
    /// Moves wait for the commit of an unfinished match, so that has the commit to itself.
    is_unfinished: bool,
}

struct ChangedMatch {
    id: Uuid,
    newest_tag: i64,
    newest_version: i32,
    change: Option<Change>,
}

impl Batch {
    /// How many matches it changes.
    pub fn matches(&self) -> usize {
        self.mentions.len()
    }

    /// Takes what a hit needs changed, if anything. It returns false if that must wait for a later commit.
    pub async fn add(
        &mut self,
        database: &Database,
        renaming: &Renaming,
        hit: &Hit,
    ) -> Result<bool> {
        if self.seen.contains(&hit.match_id) {
            return Ok(true);
        }
        if self.is_unfinished || self.rows.len() >= COMMIT_EVENTS || self.bytes >= COMMIT_BYTES {
            return Ok(false);
        }
        self.seen.push(hit.match_id);
        match &hit.place {
            Place::KeptResult(_, old) => {
                self.add_result(renaming, hit.match_id, old).map(|()| true)
            }
            place => {
                self.add_match(database, renaming, hit.match_id, matches!(place, Place::Lists))
                    .await
            }
        }
    }

    async fn add_match(
        &mut self,
        database: &Database,
        renaming: &Renaming,
        id: Uuid,
        is_listed: bool,
    ) -> Result<bool> {
        let rows = read_events(database, id).await?;
        // The match has just been removed. A new search will come to its kept result.
        let (Some(oldest), Some(newest)) = (rows.first(), rows.last()) else { return Ok(false) };
        let (position, newest) = (oldest.stored.position, &newest.stored);
        let rewritten = renaming.in_match(id, &rows)?;
        let file = match rewritten.mention.version {
            1 => Some(None),
            _ => changed_file(database, renaming, position).await?.map(Some),
        };
        if !is_listed && !rewritten.has_changes() && file.is_none() {
            return Ok(true);
        }
        let is_unfinished = newest.columns.kind != MATCH_ENDED;
        if is_unfinished && self.matches() > 0 {
            return Ok(false);
        }
        self.is_unfinished = is_unfinished;
        self.bytes += rewritten.rows.iter().flat_map(|row| &row.body).map(Vec::len).sum::<usize>();
        self.bytes += file.iter().flatten().map(String::len).sum::<usize>();
        let (newest_tag, newest_version) = (newest.tag, newest.columns.version);
        let change = Change::of(&rewritten.events);
        self.matches.push(ChangedMatch { id, newest_tag, newest_version, change });
        self.rows.extend(rewritten.rows);
        self.files.extend(file.map(|text| (position, text)));
        self.mentions.push(rewritten.mention);
        Ok(true)
    }

    fn add_result(&mut self, renaming: &Renaming, id: Uuid, old: &[u8]) -> Result<()> {
        let mut kept =
            KeptResult::decode(old).map_err(|error| sqlx::Error::Decode(error.into()))?;
        let mut seats = Vec::new();
        for (seat, player) in (0..).zip(&mut kept.player_ids) {
            if *player == renaming.player {
                player.clone_from(&renaming.pseudonym);
                seats.push(seat);
            }
        }
        if !seats.is_empty() {
            self.results.push((id, old.to_vec(), kept.encode_to_vec()));
            self.mentions.push(Mention { match_id: id.to_string(), seats, version: 0 });
        }
        Ok(())
    }

    /// It returns false, and stores nothing, if a match has changed since it was read.
    pub async fn commit(self, database: &Database, renaming: &Renaming) -> Result<bool> {
        let Self { matches, rows, files, results, mentions, is_unfinished, .. } = self;
        let pseudonym = &renaming.pseudonym;
        let notice = PlayerErased { pseudonym: pseudonym.clone(), mentions, done: false };
        let query = || {
            let query = (sqlx::query(CALL).bind(pseudonym).bind(tag::random()))
                .bind(notice.encode_to_vec())
                .bind(tag::random_change())
                .bind(is_unfinished)
                .bind(column(&matches, |changed| changed.id))
                .bind(column(&matches, |changed| changed.newest_tag))
                .bind(column(&matches, |changed| changed.newest_version))
                .bind(column(&rows, |row| row.position))
                .bind(column(&rows, |row| row.body.as_deref()))
                .bind(column(&rows, |row| row.request_id.as_deref()))
                .bind(column(&rows, |row| row.fingerprint))
                .bind(column(&files, |(position, _)| *position))
                .bind(column(&files, |(_, text)| text.as_deref()))
                .bind(column(&results, |(id, ..)| *id))
                .bind(column(&results, |(_, old, _)| old.as_slice()))
                .bind(column(&results, |(.., new)| new.as_slice()));
            let changes = matches.iter().filter_map(|one| Some((one.id, one.change.as_ref()?)));
            projection::bind(query, changes)
        };
        Ok(first(&maintenance::commit(database, query).await?)?.try_get("stored")?)
    }
}

async fn read_events(database: &Database, match_id: Uuid) -> Result<Vec<EventRow>> {
    const READ: &str = "
        SELECT position, tag, match_id, version, game, kind::text, action, body, request_id, fingerprint
        FROM events WHERE match_id = $1 ORDER BY version";
    // Planned afresh, since a plan from when the log was tiny would scan all of it.
    let rows =
        database.fetch(TIMEOUT, || sqlx::query(READ).bind(match_id).persistent(false)).await?;
    let with_receipt = |(stored, row): (_, &PgRow)| {
        let request_id: Option<String> = row.try_get("request_id")?;
        Ok(EventRow { stored, receipt: request_id.zip(row.try_get("fingerprint")?) })
    };
    StoredEvent::all_in(&rows)?.into_iter().zip(&rows).map(with_receipt).collect()
}

/// The new text of a file that someone else imported, if it lists the id as a player's name, as an
/// exported record does for a player who has no display name.
async fn changed_file(
    database: &Database,
    renaming: &Renaming,
    position: i64,
) -> Result<Option<String>> {
    const READ: &str = "
        SELECT text, listed FROM sources,
            (SELECT count(*) FROM source_players WHERE position = $1 AND name = $2) p (listed)
        WHERE position = $1 AND listed > 0";
    let query = || sqlx::query(READ).bind(position).bind(&renaming.player).persistent(false);
    let changed =
        |row: &PgRow| Ok(renaming.in_file(row.try_get(0)?, row.try_get::<i64, _>(1)? as usize));
    database.fetch(TIMEOUT, query).await?.first().map(changed).transpose()
}
