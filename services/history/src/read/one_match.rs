//! A page of one match's events.

use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::history::v1::{Mark, ReadMatchRequest, ReadMatchResponse, Receipt, Source};
use teban_proto::log::v1::Event;
use teban_referee::Match;
use uuid::Uuid;

use super::{column, record_info, removed};
use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::{Error, Result};
use crate::row::{EventColumns, PAGE_BYTES};

const PAGE_EVENTS: i32 = 1000;

/// An event this large begins a page, so that Postgres never gathers a thousand of them.
const LARGE_EVENT_BYTES: i32 = 4096;

const READ: &str =
    "SELECT * FROM match_header($1, $2, $3, $4, $5) header, match_page($1, header.start, $6, $7)";

#[derive(Default)]
pub struct MatchQuery {
    pub match_id: Uuid,
    pub after_version: i32,
    /// `None` takes whichever event has that version.
    after_tag: Option<i64>,
    request_id: String,
    with_source_text: bool,
}

pub struct MatchPage {
    /// The event that these follow: the one asked for, or version 0 if the log lacks that.
    pub start: Mark,
    pub events: Vec<Event>,
    pub mark: Mark,
    pub newest_version: i32,
    pub ended: bool,
    receipt: Option<Receipt>,
    source: Option<Source>,
}

impl MatchQuery {
    pub fn new(match_id: &str, after_version: i32) -> Result<Self> {
        let match_id = super::match_id(match_id)?;
        if after_version < 0 {
            return Err(Error::InvalidVersion(after_version));
        }
        Ok(Self { match_id, after_version, ..Self::default() })
    }

    pub async fn run(&self, database: &Database) -> Result<MatchPage> {
        let query = || {
            (sqlx::query(READ).bind(self.match_id).bind(self.after_version).bind(self.after_tag))
                .bind(&self.request_id)
                .bind(self.with_source_text)
                .bind(PAGE_EVENTS)
                .bind(LARGE_EVENT_BYTES)
        };
        let rows = database.fetch(QUERY_TIMEOUT, query).await?;
        let header = first(&rows)?;
        let Some(newest_version) = header.try_get("newest_version")? else {
            return Err(removed::why_absent(database, self.match_id).await?);
        };
        let start = Mark { version: header.try_get("start")?, tag: header.try_get("start_tag")? };
        let mut page = MatchPage {
            start,
            events: Vec::new(),
            mark: start,
            newest_version,
            ended: header.try_get("ended")?,
            receipt: receipt(header)?,
            source: source(header)?,
        };
        self.fill(&mut page, header)?;
        Ok(page)
    }

    fn fill(&self, page: &mut MatchPage, row: &PgRow) -> Result<()> {
        let marks = column::<i32>(row, "versions")?.zip(column(row, "tags")?);
        let names = column(row, "games")?.zip(column(row, "kinds")?);
        let contents = column(row, "actions")?.zip(column::<Option<Vec<u8>>>(row, "bodies")?);
        let (match_id, mut bytes) = (self.match_id, 0);
        for (((version, tag), (game, kind)), (action, body)) in marks.zip(names).zip(contents) {
            if version != page.mark.version + 1 {
                return Err(Error::Gap { match_id, version: page.mark.version + 1 });
            }
            let Some(body) = body else { break };
            let columns = EventColumns { match_id, version, game, kind, action, body };
            bytes += columns.bytes();
            if bytes > PAGE_BYTES as usize && !page.events.is_empty() {
                break;
            }
            page.events.push(columns.decode()?);
            page.mark = Mark { version, tag };
        }
        Ok(())
    }
}

/// A match as all of its events leave it. It is `None`, and logged, if one is lost or damaged.
pub async fn whole_match(database: &Database, match_id: Uuid) -> Result<Option<Match>> {
    let (mut query, mut events) = (MatchQuery { match_id, ..MatchQuery::default() }, Vec::new());
    let problem = loop {
        let mut page = match query.run(database).await {
            Err(error @ (Error::Gap { .. } | Error::Damaged { .. } | Error::MatchNotFound(_))) => {
                break error.to_string();
            }
            page => page?,
        };
        // An erasure between two pages would leave a player with two ids.
        if query.after_tag.is_some() && page.start.version == 0 {
            events.clear();
        }
        events.append(&mut page.events);
        (query.after_version, query.after_tag) = (page.mark.version, Some(page.mark.tag));
        if !page.has_more() {
            match Match::of(&events) {
                Ok(state) => return Ok(Some(state)),
                Err(fault) => break fault.to_string(),
            }
        }
    };
    tracing::error!(%match_id, "a match cannot be rated: {problem}");
    Ok(None)
}

impl MatchPage {
    pub fn has_more(&self) -> bool {
        self.mark.version < self.newest_version
    }
}

impl TryFrom<ReadMatchRequest> for MatchQuery {
    type Error = Error;

    fn try_from(request: ReadMatchRequest) -> Result<Self> {
        let after = request.after.unwrap_or_default();
        // No stored id holds a NUL, and Postgres would refuse to look for one.
        let request_id = Some(request.request_id).filter(|id| !id.contains('\0'));
        Ok(Self {
            after_tag: Some(after.tag),
            request_id: request_id.unwrap_or_default(),
            with_source_text: request.include_source_text,
            ..Self::new(&request.match_id, after.version)?
        })
    }
}

impl From<MatchPage> for ReadMatchResponse {
    fn from(page: MatchPage) -> Self {
        Self {
            from_start: page.start.version == 0,
            more: page.has_more(),
            events: page.events,
            mark: Some(page.mark),
            receipt: page.receipt,
            source: page.source,
        }
    }
}

fn receipt(header: &PgRow) -> Result<Option<Receipt>> {
    let fingerprint: Option<i64> = header.try_get("receipt_fingerprint")?;
    let Some(fingerprint) = fingerprint else { return Ok(None) };
    Ok(Some(Receipt {
        fingerprint: fingerprint.cast_unsigned(),
        first_version: header.try_get("receipt_first")?,
        last_version: header.try_get("receipt_last")?,
    }))
}

fn source(header: &PgRow) -> Result<Option<Source>> {
    let text: Option<String> = header.try_get("source_text")?;
    Ok(record_info(header)?.map(|info| Source { info: Some(info), text: text.unwrap_or_default() }))
}
