//! Reads the latest events of many matches in one query, for gateways whose caches are behind.

use sqlx::Row;
use teban_proto::history::v1::{KnownMatch, Mark, Missed};
use uuid::Uuid;

use crate::database::{Database, QUERY_TIMEOUT};
use crate::error::{Error, Result};
use crate::row::EventColumns;

/// Together these keep an answer within 16 MiB.
const MAX_MATCHES: usize = 512;
const MAX_EVENTS: i32 = 32;
const LARGE_EVENT_BYTES: i32 = 1024;

pub async fn read(database: &Database, matches: Vec<KnownMatch>) -> Result<Vec<Missed>> {
    let (mut ids, mut versions, mut tags) = (Vec::new(), Vec::new(), Vec::new());
    for KnownMatch { match_id, after } in matches.iter().take(MAX_MATCHES) {
        ids.push(Uuid::try_parse(match_id).map_err(|_| Error::InvalidMatchId)?);
        versions.push(after.unwrap_or_default().version);
        tags.push(after.unwrap_or_default().tag);
    }
    let query = || {
        let query = sqlx::query("SELECT * FROM missed_events($1, $2, $3, $4, $5)");
        query.bind(&ids).bind(&versions).bind(&tags).bind(MAX_EVENTS).bind(LARGE_EVENT_BYTES)
    };
    let nothing = |known: &KnownMatch| Missed { events: Vec::new(), mark: known.after };
    let mut results: Vec<_> = matches.iter().map(nothing).collect();
    for row in database.fetch(QUERY_TIMEOUT, query).await? {
        let index = row.try_get::<i64, _>("asked")? as usize - 1;
        let (missed, version) = (&mut results[index], row.try_get::<i32, _>("version")?);
        // Whatever follows an event that was left out is of no use.
        if missed.mark.is_some_and(|mark| mark.version == version - 1) {
            let (game, kind) = (row.try_get("game")?, row.try_get("kind")?);
            let (action, body) = (row.try_get("action")?, row.try_get("body")?);
            let columns = EventColumns { match_id: ids[index], version, game, kind, action, body };
            // An unreadable event must not fail the other matches. `ReadMatch` reports its error.
            let Ok(event) = columns.decode() else { continue };
            missed.events.push(event);
            missed.mark = Some(Mark { version, tag: row.try_get("tag")? });
        }
    }
    Ok(results)
}
