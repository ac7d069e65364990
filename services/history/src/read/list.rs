//! Matches, newest first. A page token is the last position given and a hash of the filters.

use prost::Message;
use ring::digest::{SHA256, digest};
use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::history::v1::{ListMatchesRequest, ListMatchesResponse, MatchSummary};
use teban_proto::log::v1::MatchStatus;
use teban_proto::log::v1::event::Kind;
use uuid::Uuid;

use super::latest::Latest;
use super::{filter_text, fold_name, record_info};
use crate::cursor::hex_words;
use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::{Error, Result};
use crate::row::PAGE_BYTES;

const DEFAULT_PAGE_SIZE: i32 = 50;
const MAX_PAGE_SIZE: i32 = 500;

pub struct ListQuery {
    filters: Filters,
    viewer: String,
    before: i64,
    size: i32,
}

struct Filters {
    game: String,
    status: i32,
    player_id: String,
    folded_name: String,
    from_date: String,
    to_date: String,
}

impl Filters {
    /// It covers the position too, so that a damaged token is refused.
    fn checksum(&self, position: i64) -> i64 {
        let Self { game, status, player_id, folded_name, from_date, to_date } = self;
        let text = format!(
            "{position}\0{game}\0{status}\0{player_id}\0{folded_name}\0{from_date}\0{to_date}"
        );
        let hash = digest(&SHA256, text.as_bytes());
        hash.as_ref().iter().take(8).fold(0, |word, &byte| word << 8 | i64::from(byte))
    }
}

impl TryFrom<ListMatchesRequest> for ListQuery {
    type Error = Error;

    fn try_from(request: ListMatchesRequest) -> Result<Self> {
        let filters = Filters {
            game: filter_text("game", request.game)?,
            status: status(request.status)?,
            player_id: filter_text("player_id", request.player_id)?,
            folded_name: fold_name(&filter_text("player_name", request.player_name)?),
            from_date: date("from_date", request.from_date)?,
            to_date: date("to_date", request.to_date)?,
        };
        let size = match request.page_size {
            size @ ..0 => return Err(Error::InvalidPageSize(size)),
            0 => DEFAULT_PAGE_SIZE,
            size => size.min(MAX_PAGE_SIZE),
        };
        let before = match hex_words(&request.page_token) {
            None if request.page_token.is_empty() => i64::MAX,
            Some([position, checksum]) if checksum == filters.checksum(position) => position,
            _ => return Err(Error::InvalidPageToken),
        };
        Ok(Self { filters, viewer: filter_text("viewer", request.viewer)?, before, size })
    }
}

impl ListQuery {
    pub async fn run(&self, database: &Database) -> Result<ListMatchesResponse> {
        let filters = &self.filters;
        let query = || {
            sqlx::query("SELECT * FROM list_matches($1, $2, $3, $4, $5, $6, $7, $8, $9)")
                .bind(self.before)
                // One more tells whether there is a next page.
                .bind(self.size + 1)
                .bind(&filters.game)
                .bind(filters.status)
                .bind(&filters.player_id)
                .bind(&filters.folded_name)
                .bind(&filters.from_date)
                .bind(&filters.to_date)
                .bind(&self.viewer)
        };
        let mut page = ListMatchesResponse::default();
        let (mut bytes, mut last) = (0, self.before);
        for row in database.fetch(QUERY_TIMEOUT, query).await? {
            if page.matches.len() == self.size as usize || bytes >= PAGE_BYTES as usize {
                page.next_page_token = format!("{last:016x}{:016x}", filters.checksum(last));
                break;
            }
            let summary = summary(&row)?;
            bytes += summary.encoded_len();
            last = row.try_get("first_position")?;
            page.matches.push(summary);
        }
        Ok(page)
    }
}

/// How many unfinished matches a player has created.
pub async fn count_open(database: &Database, player_id: String) -> Result<i64> {
    let player_id = filter_text("player_id", player_id)?;
    let query = || sqlx::query("SELECT count_open_matches($1)").bind(&player_id);
    Ok(first(&database.fetch(QUERY_TIMEOUT, query).await?)?.try_get(0)?)
}

/// If the last event is unreadable, its fields are left out, so that the rest of the list works.
fn summary(row: &PgRow) -> Result<MatchSummary> {
    let match_id: Uuid = row.try_get("id")?;
    let latest = Latest::of(match_id, row)?;
    let mut created = MatchSummary::decode(row.try_get::<&[u8], _>("match_summary")?)
        .map_err(|error| Error::Unreadable { match_id, version: 1, problem: error.to_string() })?;
    let reseated = latest.seats().unwrap_or_default().and_then(|event| event.kind);
    if let Some(change) = reseated.as_ref().and_then(Kind::seat_change) {
        created.seats.clone_from(&change.seats);
    }
    let newest = latest.newest().unwrap_or_default();
    let ending = match newest.kind {
        Some(Kind::MatchEnded(ending)) => Some(ending),
        _ => None,
    };
    Ok(MatchSummary {
        match_id: match_id.to_string(),
        game: row.try_get("game_id")?,
        status: row.try_get("match_status")?,
        version: latest.version(),
        ending,
        record: record_info(row)?,
        seats_to_move: newest.seats_to_move,
        due_time: newest.due_time,
        ..created
    })
}

fn status(status: i32) -> Result<i32> {
    match MatchStatus::try_from(status) {
        Ok(_) => Ok(status),
        Err(_) => Err(Error::InvalidFilter(format!("there is no status {status}"))),
    }
}

fn date(field: &str, text: String) -> Result<String> {
    if text.is_empty() || is_date(&text) {
        return Ok(text);
    }
    Err(Error::InvalidFilter(format!("{field} is not a date as YYYY-MM-DD, such as 2024-03-09")))
}

fn is_date(text: &str) -> bool {
    let numbers: Vec<u32> = text.splitn(3, '-').map_while(|part| part.parse().ok()).collect();
    let [year @ ..=9999, month @ 1..=12, day] = numbers[..] else { return false };
    let days = match month {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    (1..=days).contains(&day) && text == format!("{year:04}-{month:02}-{day:02}")
}
