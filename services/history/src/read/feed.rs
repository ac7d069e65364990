//! A page of the events of all matches, in commit order.

use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::log::v1::event::Kind;

use super::filter_text;
use crate::cursor::Cursor;
use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::{Error, Result};
use crate::row::{EventColumns, PAGE_BYTES, StoredEvent};

/// How many events one query looks at, however few of them pass its filter.
const PAGE_POSITIONS: i64 = 4096;

const READ: &str = "
    SELECT header.*, position, tag, match_id, version, game, kind::text, action, body
    FROM feed_header($1) header
    LEFT JOIN feed_page($1, least($2, head_position), $3, $4, $5, $6, $7) ON true
    ORDER BY position";

pub struct FeedFilter {
    game: String,
    partition: u32,
    partitions: u32,
    kinds: Vec<String>,
}

impl FeedFilter {
    pub const ALL: Self =
        Self { game: String::new(), partition: 0, partitions: 1, kinds: Vec::new() };

    pub fn new(game: String, index: i32, count: i32, kinds: &[String]) -> Result<Self> {
        let count = if count == 0 { 1 } else { count };
        if !(0..count).contains(&index) {
            return Err(Error::InvalidPartition { index, count });
        }
        let game = filter_text("game", game)?;
        if !kinds.iter().all(|kind| Kind::NAMES.contains(&kind.as_str())) {
            let known = Kind::NAMES.join(", ");
            return Err(Error::InvalidFilter(format!("the kinds of event are {known}")));
        }
        let known = Kind::NAMES.iter().copied().map(str::to_owned);
        let kinds = known.filter(|kind| kinds.contains(kind)).collect();
        Ok(Self {
            game,
            partition: index.cast_unsigned(),
            partitions: count.cast_unsigned(),
            kinds,
        })
    }

    /// The SQL function `feed_page` makes the same choice.
    pub fn passes(&self, event: &EventColumns) -> bool {
        let last_four_bytes = event.match_id.as_u128() as u32;
        (self.game.is_empty() || self.game == event.game)
            && (self.kinds.is_empty() || self.kinds.contains(&event.kind))
            && last_four_bytes % self.partitions == self.partition
    }
}

pub struct FeedPage {
    /// The last one need not pass the filter.
    pub events: Vec<StoredEvent>,
    pub end: Cursor,
    pub head: Cursor,
}

/// The end of the log.
pub async fn head(database: &Database) -> Result<Cursor> {
    let query = || sqlx::query("SELECT * FROM feed_header(0)");
    head_in(first(&database.fetch(QUERY_TIMEOUT, query).await?)?)
}

/// The events that follow a cursor, no further than the position `until`. It fails unless the
/// log holds the cursor's own event.
pub async fn page(
    database: &Database,
    after: Cursor,
    until: i64,
    filter: &FeedFilter,
) -> Result<FeedPage> {
    let until = until.min(after.position.saturating_add(PAGE_POSITIONS));
    let query = || {
        (sqlx::query(READ).bind(after.position).bind(until).bind(PAGE_BYTES).bind(&filter.game))
            .bind(i64::from(filter.partition))
            .bind(i64::from(filter.partitions))
            .bind(&filter.kinds)
    };
    let rows = database.fetch(QUERY_TIMEOUT, query).await?;
    let head = checked_head(first(&rows)?, after)?;
    let events = StoredEvent::all_in(&rows)?;
    let position = until.min(head.position);
    let end = match events.last() {
        Some(last) => after.moved_to(last),
        None if position > after.position => return Err(Error::MissingEvent { position }),
        None => after,
    };
    Ok(FeedPage { events, end, head })
}

/// Counts the positions in a page's range that have no event. A filtered page cannot show that.
pub async fn missing(database: &Database, after: Cursor, page: &FeedPage) -> Result<i64> {
    const COUNT: &str = "SELECT count(*) FROM events WHERE position > $1 AND position <= $2";
    let positions = page.end.position - after.position;
    if positions == page.events.len() as i64 {
        return Ok(0);
    }
    // Planned afresh, since a plan from when the log was tiny would scan all of it.
    let query =
        || sqlx::query(COUNT).bind(after.position).bind(page.end.position).persistent(false);
    Ok(positions - first(&database.fetch(QUERY_TIMEOUT, query).await?)?.try_get::<i64, _>(0)?)
}

/// Whether the log still holds the event at a cursor.
pub async fn holds(database: &Database, cursor: Cursor) -> Result<bool> {
    match page(database, cursor, cursor.position, &FeedFilter::ALL).await {
        Ok(_) => Ok(true),
        Err(Error::CursorFromAnotherLog | Error::LogRewound) => Ok(false),
        Err(error) => Err(error),
    }
}

/// Returns the end of the log, after checking that the log still holds the cursor's event.
pub fn checked_head(header: &PgRow, after: Cursor) -> Result<Cursor> {
    let head = head_in(header)?;
    if head.log != after.log {
        return Err(Error::CursorFromAnotherLog);
    }
    if header.try_get::<Option<i64>, _>("after_tag")? != Some(after.tag) {
        return Err(Error::LogRewound);
    }
    Ok(head)
}

fn head_in(header: &PgRow) -> Result<Cursor> {
    Ok(Cursor {
        log: header.try_get("head_log")?,
        position: header.try_get("head_position")?,
        tag: header.try_get("head_tag")?,
    })
}
