//! Rebuilds the derived tables from the log, one page of the feed at a time.

use std::time::Duration;

use sqlx::Row;
use teban_proto::log::v1::Event;
use teban_runtime::StartError;
use tonic::Status;
use uuid::Uuid;

use crate::append::projection::{self, Change};
use crate::cursor::Cursor;
use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::Result;
use crate::read::feed::{self, FeedFilter};
use crate::read::latest::Latest;
use crate::row::MATCH_CREATED;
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
        let rows = page.events.iter().map(|event| &event.columns).filter(|row| filter.passes(row));
        let created: Vec<_> =
            rows.map(|row| Ok((row.match_id, row.decode()?))).collect::<Result<_>>()?;
        matches += created.len();
        replace(database, after.position, page.end.position, created).await?;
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
    mut created: Vec<(Uuid, Event)>,
) -> Result<()> {
    const CALL: &str = "CALL rebuild_range($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, \
        $13, $14, $15, $16, NULL)";
    loop {
        let (versions, changes) = read_changes(database, &created).await?;
        let call = || {
            let query = sqlx::query(CALL).bind(since).bind(until).bind(&versions);
            projection::bind(query, changes.iter().map(|(id, change)| (*id, change)))
        };
        let stale: Vec<Uuid> =
            first(&database.fetch(QUERY_TIMEOUT, call).await?)?.try_get("stale")?;
        created.retain(|(id, _)| stale.contains(id));
        if created.is_empty() {
            return Ok(());
        }
        since = until;
    }
}

/// Returns each match's version, and the rows that its events up to that version produce.
async fn read_changes(
    database: &Database,
    created: &[(Uuid, Event)],
) -> Result<(Vec<i32>, Vec<(Uuid, Change)>)> {
    const READ: &str = "
        SELECT e.* FROM unnest($1) WITH ORDINALITY m (id, n), latest_events(m.id) e ORDER BY m.n";
    let ids: Vec<_> = created.iter().map(|(id, _)| *id).collect();
    let rows = database.fetch(QUERY_TIMEOUT, || sqlx::query(READ).bind(&ids)).await?;
    let (mut versions, mut changes) = (Vec::new(), Vec::new());
    for ((id, creation), row) in created.iter().zip(&rows) {
        let latest = Latest::of(*id, row)?;
        let events = [Some(creation.clone()), latest.seats()?, Some(latest.newest()?)];
        if let Some(change) = Change::of(&Vec::from_iter(events.into_iter().flatten())) {
            versions.push(latest.version());
            changes.push((*id, change));
        }
    }
    Ok((versions, changes))
}
