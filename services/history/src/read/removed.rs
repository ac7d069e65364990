//! What is left of a removed match.

use prost::Message;
use sqlx::Row;
use teban_proto::log::v1::KeptResult;
use uuid::Uuid;

use super::filter_text;
use crate::database::{Database, QUERY_TIMEOUT};
use crate::error::{Error, Result};

/// The error for a match that has no events.
pub async fn why_absent(database: &Database, match_id: Uuid) -> Result<Error> {
    const READ: &str = "SELECT members IS NOT NULL FROM removed_matches WHERE match_id = $1";
    // Planned afresh, since a plan from when the table was tiny would scan all of it.
    let query = || sqlx::query(READ).bind(match_id).persistent(false);
    Ok(match database.fetch(QUERY_TIMEOUT, query).await?.first() {
        Some(row) => Error::MatchRemoved { match_id, is_private: row.try_get(0)? },
        None => Error::MatchNotFound(match_id),
    })
}

/// Whether a player could see a private match before it was removed.
pub async fn was_member(database: &Database, match_id: Uuid, player_id: String) -> Result<bool> {
    const READ: &str = "
        SELECT 1 FROM removed_matches, player_keys
        WHERE match_id = $1 AND player_id = $2 AND position(member_hash(key, $1) IN members) > 0";
    let player_id = filter_text("player_id", player_id)?;
    let query = || sqlx::query(READ).bind(match_id).bind(&player_id).persistent(false);
    Ok(!database.fetch(QUERY_TIMEOUT, query).await?.is_empty())
}

/// A kept result, from its columns.
pub fn kept_result(position: i64, match_id: Uuid, game: String, rest: &[u8]) -> Result<KeptResult> {
    let rest = KeptResult::decode(rest).map_err(|error| sqlx::Error::Decode(error.into()))?;
    Ok(KeptResult { position, match_id: match_id.to_string(), game, ..rest })
}
