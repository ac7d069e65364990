//! A page of the events of all matches, in commit order.

use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{KeptResult, Notice};
use uuid::Uuid;

use super::{filter_text, notice, partition_of, removed};
use crate::cursor::Cursor;
use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::{Error, Result};
use crate::row::{EventColumns, PAGE_BYTES, StoredEvent};
use crate::tag;

/// How many events one query looks at, however few of them pass its filter.
const PAGE_POSITIONS: i32 = 4096;

const READ: &str = "
    SELECT header.*, page.*, place AS position FROM log_header($1) header
    LEFT JOIN feed_rows($1, least($2, head_position), $3, $4, $5, $6, $7, $8, $9) page ON true
    ORDER BY place";

const READ_TAIL: &str = "
    SELECT header.*, page.*, place AS position FROM log_header($1) header
    LEFT JOIN tail_rows($1, head_position, $2, $3) page ON true
    ORDER BY place";

pub struct FeedFilter {
    game: String,
    partition: u32,
    partitions: u32,
    kinds: Vec<String>,
    pub notices_only: bool,
}

impl FeedFilter {
    pub const ALL: Self = Self {
        game: String::new(),
        partition: 0,
        partitions: 1,
        kinds: Vec::new(),
        notices_only: false,
    };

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
            notices_only: false,
        })
    }

    /// The SQL function `feed_rows` makes the same choice.
    pub fn passes(&self, event: &EventColumns) -> bool {
        !self.notices_only
            && (self.game.is_empty() || self.game == event.game)
            && (self.kinds.is_empty() || self.kinds.contains(&event.kind))
            && self.is_in_partition(event.match_id)
    }

    fn is_in_partition(&self, match_id: Uuid) -> bool {
        partition_of(match_id, self.partitions) == self.partition
    }
}

pub struct FeedPage {
    pub events: Vec<StoredEvent>,
    pub notices: Vec<Notice>,
    pub kept_results: Vec<KeptResult>,
    pub end: Cursor,
    pub head: Cursor,
}

impl FeedPage {
    /// Whether it has an event for every position after a cursor.
    pub fn is_all_events(&self, after: Cursor) -> bool {
        self.end.position - after.position == self.events.len() as i64
    }
}

/// The end of the log.
pub async fn head(database: &Database) -> Result<Cursor> {
    let query = || sqlx::query("SELECT * FROM log_header(0)");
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
    let query = || {
        (sqlx::query(READ).bind(after.position).bind(until).bind(PAGE_POSITIONS).bind(PAGE_BYTES))
            .bind(&filter.game)
            .bind(i64::from(filter.partition))
            .bind(i64::from(filter.partitions))
            .bind(&filter.kinds)
            .bind(filter.notices_only)
    };
    page_of(&database.fetch(QUERY_TIMEOUT, query).await?, after, filter)
}

/// The unfiltered [`page`], whose events have their previous tags.
pub async fn tail_page(database: &Database, after: Cursor) -> Result<FeedPage> {
    let query =
        || sqlx::query(READ_TAIL).bind(after.position).bind(PAGE_POSITIONS).bind(PAGE_BYTES);
    let rows = database.fetch(QUERY_TIMEOUT, query).await?;
    let mut page = page_of(&rows, after, &FeedFilter::ALL)?;
    let event_rows = rows.iter().filter(|row| matches!(row.try_get("source"), Ok("event")));
    for (event, row) in page.events.iter_mut().zip(event_rows) {
        event.previous_tag = row.try_get("previous_tag")?;
    }
    Ok(page)
}

fn page_of(rows: &[PgRow], after: Cursor, filter: &FeedFilter) -> Result<FeedPage> {
    let head = checked_head(first(rows)?, after)?;
    let (events, notices, kept_results) = (Vec::new(), Vec::new(), Vec::new());
    let mut page = FeedPage { events, notices, kept_results, end: after, head };
    for row in rows {
        let Some(source) = row.try_get("source")? else { break };
        let position = row.try_get("position")?;
        match source {
            "event" => page.events.extend(StoredEvent::of(row)?),
            "notice" => {
                page.notices
                    .extend(notice::restricted(notice::of(row)?, |id| filter.is_in_partition(id)));
            }
            "result" => {
                let (id, game) = (row.try_get("match_id")?, row.try_get("game")?);
                page.kept_results.push(removed::kept_result(
                    position,
                    id,
                    game,
                    row.try_get("body")?,
                )?);
            }
            _ => {}
        }
        // The tag is null where a row is lost.
        match row.try_get("tag")? {
            Some(tag) => page.end = Cursor { position, tag, ..after },
            None if page.end == after => return Err(Error::MissingEvent { position }),
            None => {}
        }
    }
    Ok(page)
}

/// Counts the rows that are lost from a page's range. A filtered page cannot show that.
pub async fn missing(database: &Database, after: Cursor, page: &FeedPage) -> Result<i64> {
    if page.is_all_events(after) {
        return Ok(0);
    }
    let (after, until) = (after.position, page.end.position);
    let query = || sqlx::query("SELECT count_missing($1, $2)").bind(after).bind(until);
    Ok(first(&database.fetch(QUERY_TIMEOUT, query).await?)?.try_get(0)?)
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
    let agree = if header.try_get("is_removed")? { tag::agree_once_removed } else { tag::agree };
    if !header.try_get::<Option<i64>, _>("after_tag")?.is_some_and(|tag| agree(tag, after.tag)) {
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
