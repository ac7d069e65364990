//! Rebuilds the derived tables from the log, one page of the feed at a time.

use std::time::Duration;

use sqlx::Row;
use teban_runtime::StartError;
use tonic::Status;
use uuid::Uuid;

use crate::append::projection::{self, Change};
use crate::cursor::Cursor;
use crate::database::{Database, QUERY_TIMEOUT, column, first};
use crate::error::{Error, Result};
use crate::read::feed::{self, FeedFilter};
use crate::read::latest::Latest;
use crate::row::{MATCH_CREATED, StoredEvent};
use crate::urls::DatabaseUrls;
use crate::{ratings, schema};

/// Finding stray alarms and forgetting ratings take whole tables, but hold up no writer.
const CLEANUP_TIMEOUT: Duration = Duration::from_secs(120);

/// Rebuilds the tables that are derived from the log; replicas may go on running.
#[derive(Clone, Debug, clap::Parser)]
#[command(name = "rebuild-tables")]
pub struct RebuildConfig {
    #[command(flatten)]
    database: DatabaseUrls,
}

/// Rebuilds the tables of lists, alarms and ratings, and gives the number of matches.
pub async fn rebuild_tables(config: RebuildConfig) -> std::result::Result<usize, StartError> {
    let direct = config.database.parse()?.direct;
    schema::migrate(&direct).await?;
    let rebuilt = rebuild(&Database::new(direct, 1)).await;
    rebuilt.map_err(|error| Status::from(error).message().into())
}

/// It stops at the head that it first saw: the writers derive the rows of what comes later.
async fn rebuild(database: &Database) -> Result<usize> {
    let filter = FeedFilter::new(String::new(), 0, 1, &[MATCH_CREATED.to_owned()])?;
    let head = feed::head(database).await?;
    let mut after = Cursor { position: 0, tag: 0, ..head };
    let mut matches = 0;
    loop {
        let page = feed::page(database, after, head.position, &filter).await?;
        matches += page.events.len();
        replace(database, after.position, page.end.position, page.events).await?;
        after = page.end;
        if after.position >= head.position {
            database.fetch(CLEANUP_TIMEOUT, || sqlx::query("CALL drop_stray_alarms()")).await?;
            database.fetch(CLEANUP_TIMEOUT, || sqlx::query("CALL reset_ratings()")).await?;
            ratings::follow::catch_up(database).await?;
            return Ok(matches);
        }
    }
}

/// Replaces the rows of the matches created in a range. A match that changes between the read and
/// the write is retried. The retries end, because a match has a limited number of events.
async fn replace(
    database: &Database,
    mut since: i64,
    until: i64,
    mut created: Vec<StoredEvent>,
) -> Result<()> {
    const CALL: &str = "CALL rebuild_range($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, \
        $13, $14, $15, $16, $17, NULL)";
    loop {
        let matches = read_changes(database, &created).await?;
        let call = || {
            let query = (sqlx::query(CALL).bind(since).bind(until))
                .bind(column(&matches, |read| read.version))
                .bind(column(&matches, |read| read.first_tag));
            projection::bind(query, matches.iter().map(|read| (read.id, &read.change)))
        };
        let stale: Vec<Uuid> =
            first(&database.fetch(QUERY_TIMEOUT, call).await?)?.try_get("stale")?;
        if stale.is_empty() {
            return Ok(());
        }
        created = read_creations(database, &stale).await?;
        since = until;
    }
}

/// The rows that a match's events up to a version produce.
struct Derived {
    id: Uuid,
    version: i32,
    first_tag: i64,
    change: Change,
}

/// A match that has been removed since its creation was read is left out.
async fn read_changes(database: &Database, created: &[StoredEvent]) -> Result<Vec<Derived>> {
    const READ: &str = "
        SELECT e.* FROM unnest($1) WITH ORDINALITY m (id, n), latest_events(m.id) e ORDER BY m.n";
    let ids = column(created, |creation| creation.columns.match_id);
    let rows = database.fetch(QUERY_TIMEOUT, || sqlx::query(READ).bind(&ids)).await?;
    let mut matches = Vec::new();
    for (creation, row) in created.iter().zip(&rows) {
        let (id, first_tag) = (creation.columns.match_id, creation.tag);
        let latest = match Latest::of(id, row) {
            Err(Error::MatchNotFound(_)) => continue,
            latest => latest?,
        };
        let events = [Some(creation.columns.decode()?), latest.seats()?, Some(latest.newest()?)];
        if let Some(change) = Change::of(&Vec::from_iter(events.into_iter().flatten())) {
            matches.push(Derived { id, version: latest.version(), first_tag, change });
        }
    }
    Ok(matches)
}

/// An erasure may have changed them.
async fn read_creations(database: &Database, ids: &[Uuid]) -> Result<Vec<StoredEvent>> {
    const READ: &str = "
        SELECT position, tag, match_id, version, game, kind::text, action, body
        FROM events WHERE match_id = ANY ($1) AND version = 1";
    let query = || sqlx::query(READ).bind(ids).persistent(false);
    StoredEvent::all_in(&database.fetch(QUERY_TIMEOUT, query).await?)
}
