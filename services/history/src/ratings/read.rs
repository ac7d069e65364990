//! Leaderboards, a player's ratings, and what matches did to them.

use std::collections::HashMap;

use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::history::v1::{GetLeaderboardRequest, GetLeaderboardResponse};
use teban_proto::log::v1::{PlayerRating, RatingChange};
use teban_referee::Rating;
use uuid::Uuid;

use crate::cursor::hex_words;
use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::{Error, Result};
use crate::read::{filter_text, page_size};

/// A page token is the bits of the last rating given, and then its player.
pub async fn leaderboard(
    database: &Database,
    request: GetLeaderboardRequest,
) -> Result<GetLeaderboardResponse> {
    const READ: &str = "SELECT (entry).*, place FROM leaderboard($1, $2, $3, $4)";
    const BACKLOG: &str = "
        SELECT position - (SELECT position FROM rating_cursor ORDER BY number DESC LIMIT 1)
        FROM log_head";
    let (game, size) = (filter_text("game", request.game)?, page_size(request.page_size)?);
    let (rating, player) = match &*request.page_token {
        "" => (f64::INFINITY, ""),
        token => read_token(token).ok_or(Error::InvalidPageToken)?,
    };
    // It is read first, so that the page is at least as new as it says.
    let backlog =
        first(&database.fetch(QUERY_TIMEOUT, || sqlx::query(BACKLOG)).await?)?.try_get(0)?;
    let query = || sqlx::query(READ).bind(&game).bind(rating).bind(player).bind(size + 1);
    let rows = database.fetch(QUERY_TIMEOUT, query).await?;
    let entries: Vec<_> = rows.iter().take(size as usize).map(ranked).collect::<Result<_>>()?;
    let last = entries.last().filter(|_| rows.len() > entries.len());
    let token = last.map(|last| format!("{:016x}{}", last.rating.to_bits(), last.player_id));
    Ok(GetLeaderboardResponse { entries, next_page_token: token.unwrap_or_default(), backlog })
}

fn read_token(token: &str) -> Option<(f64, &str)> {
    let (bits, player) = token.split_at_checked(16)?;
    let [bits] = hex_words(bits)?;
    let rating = f64::from_bits(bits.cast_unsigned());
    (rating.is_finite() && !player.is_empty() && !player.contains('\0')).then_some((rating, player))
}

pub async fn of_player(database: &Database, player_id: String) -> Result<Vec<PlayerRating>> {
    const READ: &str =
        "SELECT *, rank_of(game, rating) AS place FROM ratings WHERE player_id = $1 ORDER BY game";
    let player_id = filter_text("player_id", player_id)?;
    // Planned afresh, since a plan from when the table was tiny would scan all of it.
    let query = || sqlx::query(READ).bind(&player_id).persistent(false);
    database.fetch(QUERY_TIMEOUT, query).await?.iter().map(ranked).collect()
}

/// The changes of those of the matches that have been rated.
pub async fn changes(
    database: &Database,
    match_ids: &[Uuid],
) -> Result<HashMap<Uuid, Vec<RatingChange>>> {
    const READ: &str = "SELECT * FROM rating_changes WHERE match_id = ANY ($1) ORDER BY player_id";
    let mut changes = HashMap::<_, Vec<_>>::new();
    if match_ids.is_empty() {
        return Ok(changes);
    }
    let query = || sqlx::query(READ).bind(match_ids).persistent(false);
    for row in database.fetch(QUERY_TIMEOUT, query).await? {
        let (before, after) = (row.try_get("before")?, row.try_get("after")?);
        let change = RatingChange { player_id: row.try_get("player_id")?, before, after };
        changes.entry(row.try_get("match_id")?).or_default().push(change);
    }
    Ok(changes)
}

pub fn rating_in(row: &PgRow) -> Result<Rating> {
    Ok(Rating {
        rating: row.try_get("rating")?,
        deviation: row.try_get("deviation")?,
        volatility: row.try_get("volatility")?,
        matches: row.try_get::<i32, _>("matches")?.unsigned_abs().into(),
    })
}

fn ranked(row: &PgRow) -> Result<PlayerRating> {
    let rated = rating_in(row)?;
    Ok(PlayerRating {
        player_id: row.try_get("player_id")?,
        game: row.try_get("game")?,
        rating: rated.rating,
        deviation: rated.deviation,
        volatility: rated.volatility,
        matches: row.try_get("matches")?,
        provisional: rated.is_provisional(),
        rank: row.try_get("place")?,
    })
}
