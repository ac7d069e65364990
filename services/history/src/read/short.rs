//! Reads many short matches in one query, for gateways' caches and for verification.

use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::history::v1::{Mark, ShortMatch};
use uuid::Uuid;

use super::{column, match_id};
use crate::database::{Database, QUERY_TIMEOUT};
use crate::error::Result;
use crate::row::EventColumns;

/// Together these keep an answer within 16 MiB.
const MAX_MATCHES: usize = 32;
const MAX_EVENTS: i32 = 512;
const LARGE_EVENT_BYTES: i32 = 1024;

pub async fn read(database: &Database, match_ids: &[String]) -> Result<Vec<ShortMatch>> {
    let ids = match_ids.iter().take(MAX_MATCHES).map(|id| match_id(id));
    let ids: Vec<_> = ids.collect::<Result<_>>()?;
    let query = || {
        let query = sqlx::query("SELECT * FROM short_matches($1, $2, $3)");
        query.bind(&ids).bind(MAX_EVENTS).bind(LARGE_EVENT_BYTES)
    };
    let mut results = vec![ShortMatch::default(); match_ids.len()];
    for row in database.fetch(QUERY_TIMEOUT, query).await? {
        let index = row.try_get::<i64, _>("asked")? as usize - 1;
        // An unreadable event must not fail the other matches. `ReadMatch` reports its error.
        results[index] = whole(ids[index], &row).unwrap_or_default();
    }
    Ok(results)
}

fn whole(match_id: Uuid, row: &PgRow) -> Result<ShortMatch> {
    let game: &str = row.try_get("game")?;
    let contents = column(row, "kinds")?.zip(column(row, "actions")?).zip(column(row, "bodies")?);
    let mut events = Vec::with_capacity(contents.len());
    for (((kind, action), body), version) in contents.zip(1..) {
        let game = game.to_owned();
        events.push(EventColumns { match_id, version, game, kind, action, body }.decode()?);
    }
    let mark = Mark { version: events.len() as i32, tag: row.try_get("last_tag")? };
    Ok(ShortMatch { events, mark: Some(mark) })
}
