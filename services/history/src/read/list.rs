//! Matches, newest first. A page token is the last position looked at and a hash of the filters.

use prost::Message;
use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::history::v1::{ListMatchesRequest, ListMatchesResponse, MatchSummary};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{MatchStatus, RatingStatus, Seat};
use teban_referee::are_reserved;
use uuid::Uuid;

use super::filters::Filters;
use super::latest::Latest;
use super::{filter_text, match_id, page_size, record_info};
use crate::cursor::hex_words;
use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::{Error, Result};
use crate::ratings;
use crate::row::PAGE_BYTES;

/// If some rows do not pass the filters that SQL cannot apply, more are read, so many at a time and
/// at most so often. The page may then be short.
const REFILL_ROWS: i32 = 500;
const MAX_REFILLS: usize = 4;

pub struct ListQuery {
    filters: Filters,
    viewer: String,
    before: i64,
    size: i32,
}

impl TryFrom<ListMatchesRequest> for ListQuery {
    type Error = Error;

    fn try_from(request: ListMatchesRequest) -> Result<Self> {
        let (viewer, token) = (request.viewer.clone(), request.page_token.clone());
        let size = page_size(request.page_size)?;
        let filters = Filters::of(request)?;
        let before = match hex_words(&token) {
            None if token.is_empty() => i64::MAX,
            Some([position, checksum]) if checksum == filters.checksum(position) => position,
            _ => return Err(Error::InvalidPageToken),
        };
        Ok(Self { filters, viewer: filter_text("viewer", viewer)?, before, size })
    }
}

impl ListQuery {
    pub async fn run(&self, database: &Database) -> Result<ListMatchesResponse> {
        let (mut matches, resume) = self.page(database).await?;
        add_rating_changes(database, &mut matches).await?;
        let token = resume.map(|last| format!("{last:016x}{:016x}", self.filters.checksum(last)));
        Ok(ListMatchesResponse { matches, next_page_token: token.unwrap_or_default() })
    }

    /// The matches, and the position that the next page goes on from.
    async fn page(&self, database: &Database) -> Result<(Vec<MatchSummary>, Option<i64>)> {
        let (mut matches, mut bytes, mut last) = (Vec::new(), 0, self.before);
        // One more tells whether there is a next page.
        for limit in [self.size + 1].into_iter().chain([REFILL_ROWS; MAX_REFILLS]) {
            let rows = self.rows(database, last, limit).await?;
            for row in &rows {
                let summary = summary(row)?;
                if self.passes(&summary) {
                    if matches.len() == self.size as usize || bytes >= PAGE_BYTES as usize {
                        return Ok((matches, Some(last)));
                    }
                    bytes += summary.encoded_len();
                    matches.push(summary);
                }
                last = row.try_get("first_position")?;
            }
            if rows.len() < limit as usize {
                return Ok((matches, None));
            }
        }
        Ok((matches, Some(last)))
    }

    async fn rows(&self, database: &Database, before: i64, limit: i32) -> Result<Vec<PgRow>> {
        const READ: &str =
            "SELECT * FROM list_matches($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)";
        let filters = &self.filters;
        let status = match filters.status {
            MatchStatus::Unspecified if !filters.mover.is_empty() => MatchStatus::Active,
            status => status,
        };
        let player = if filters.player_id.is_empty() { &filters.mover } else { &filters.player_id };
        let query = || {
            (sqlx::query(READ).bind(before).bind(limit).bind(&filters.game))
                .bind(i32::from(status))
                .bind(player)
                .bind(&filters.folded_name)
                .bind(&filters.from_date)
                .bind(&filters.to_date)
                .bind(&self.viewer)
                .bind(&filters.variant)
                .bind(&filters.creator)
                .bind(Vec::from_iter(filters.labels.keys().map(String::as_str)))
                .bind(Vec::from_iter(filters.labels.values().map(String::as_str)))
        };
        database.fetch(QUERY_TIMEOUT, query).await
    }

    /// No table has the turn or consent, and the rows of release 1 do not say that they are reserved.
    fn passes(&self, summary: &MatchSummary) -> bool {
        let (Filters { mover, status, player_id, .. }, seats) = (&self.filters, &summary.seats);
        let is_movers = |seat: &Seat| seat.player_id == *mover && seat.bot_level == 0;
        let mut to_move = summary.seats_to_move.iter().filter_map(|&seat| seats.get(seat as usize));
        let is_turn = summary.status() == MatchStatus::Active && to_move.any(is_movers);
        let is_member = ["", &summary.creator].contains(&&*self.viewer)
            || seats.iter().any(|seat| seat.player_id == self.viewer);
        // A stranger can end a match before a named player has seen it, and that is not their loss.
        let unconfirmed = summary.ending.iter().flat_map(|ending| &ending.unconfirmed_seats);
        let mut unconfirmed = unconfirmed.filter_map(|&seat| seats.get(seat as usize));
        let is_hidden = *status == MatchStatus::Open && are_reserved(seats)
            || unconfirmed.any(|seat| seat.player_id == *player_id);
        (mover.is_empty() || is_turn) && (is_member || !is_hidden)
    }
}

async fn add_rating_changes(database: &Database, matches: &mut [MatchSummary]) -> Result<()> {
    let may_have_some = |summary: &&mut MatchSummary| {
        summary.ending.is_some()
            && matches!(summary.rating_status(), RatingStatus::Rated | RatingStatus::Unspecified)
    };
    let finished = Vec::from_iter(matches.iter_mut().filter(may_have_some));
    let ids: Vec<_> = finished.iter().map(|one| match_id(&one.match_id)).collect::<Result<_>>()?;
    let mut changes = ratings::read::changes(database, &ids).await?;
    for (summary, id) in finished.into_iter().zip(ids) {
        if let Some(changes) = changes.remove(&id) {
            summary.rating_changes = changes;
            summary.set_rating_status(RatingStatus::Rated);
        }
    }
    Ok(())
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
        creator: row.try_get("match_creator")?,
        rating_status: newest.rating_status,
        ..created
    })
}
