//! Finds the matches that may name a player. SQL compares bytes, so a hit must still be checked.

use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::history::v1::{FindPlayerRequest, FindPlayerResponse, FoundMatch};
use teban_referee::PlayerId;
use uuid::Uuid;

use super::rewrite::Renaming;
use crate::database::Database;
use crate::error::{Error, Result};
use crate::maintenance::TIMEOUT;
use crate::read::{feed, removed};

/// One query looks at so many positions, or stops at so many hits.
const STEP_POSITIONS: i64 = 32_768;
const STEP_HITS: usize = 128;

pub struct Hit {
    pub position: i64,
    pub match_id: Uuid,
    pub place: Place,
}

pub enum Place {
    /// The lists have the player in this match.
    Lists,
    Events,
    /// The game and the rest of a kept result.
    KeptResult(String, Vec<u8>),
}

pub struct Found {
    pub hits: Vec<Hit>,
    /// The position up to which the log has been searched.
    pub until: i64,
    pub head: i64,
}

/// The newest of the matches that a player created or holds a seat in.
pub async fn own_matches(database: &Database, player: &str) -> Result<Vec<Hit>> {
    const READ: &str = "
        SELECT p.position, e.match_id FROM match_players p,
            LATERAL (SELECT match_id FROM events WHERE position = p.position AND version = 1 LIMIT 1) e
        WHERE p.player_id = $1 ORDER BY p.position DESC LIMIT $2";
    // Planned afresh, since a plan from when the tables were tiny would scan all of them.
    let query = || sqlx::query(READ).bind(player).bind(STEP_HITS as i32).persistent(false);
    let hit = |row: &PgRow| {
        Ok(Hit { position: row.try_get(0)?, match_id: row.try_get(1)?, place: Place::Lists })
    };
    database.fetch(TIMEOUT, query).await?.iter().map(hit).collect()
}

/// The next places that an erasure may have to change.
pub async fn mentions(database: &Database, renaming: &Renaming, after: i64) -> Result<Found> {
    let word = renaming.is_distinctive().then_some(&*renaming.player);
    search(database, &renaming.player, word, after, false).await
}

/// The next matches that may have a player as an actor or in a seat, each once.
pub async fn find_player(
    database: &Database,
    request: FindPlayerRequest,
) -> Result<FindPlayerResponse> {
    let player = PlayerId::stored(request.player_id).map_err(Error::InvalidPlayerId)?;
    let found =
        search(database, player.as_str(), None, request.after_position.max(0), true).await?;
    let found_match = |Hit { position, match_id, place }| {
        let kept_result = match place {
            Place::KeptResult(game, rest) => {
                Some(removed::kept_result(position, match_id, game, &rest)?)
            }
            _ => None,
        };
        Ok(FoundMatch { match_id: match_id.to_string(), position, kept_result })
    };
    let matches = found.hits.into_iter().map(found_match).collect::<Result<_>>()?;
    Ok(FindPlayerResponse { matches, position: found.until, done: found.until >= found.head })
}

async fn search(
    database: &Database,
    player: &str,
    word: Option<&str>,
    after: i64,
    first_only: bool,
) -> Result<Found> {
    let head = feed::head(database).await?.position;
    let until = head.min(after.saturating_add(STEP_POSITIONS));
    let mut field = Vec::new();
    prost::encoding::encode_varint(player.len() as u64, &mut field);
    field.extend(player.as_bytes());
    let query = || {
        (sqlx::query("SELECT * FROM search_log($1, $2, $3, $4, $5, $6, $7)")
            .bind(after)
            .bind(until))
        .bind(STEP_HITS as i32)
        .bind(&field)
        .bind(word)
        .bind((!first_only).then_some(player))
        .bind(first_only)
    };
    let hit = |row: &PgRow| {
        let place = match row.try_get("kept_game")? {
            Some(game) => Place::KeptResult(game, row.try_get("kept")?),
            None => Place::Events,
        };
        Ok(Hit { position: row.try_get("place")?, match_id: row.try_get("id")?, place })
    };
    let hits: Vec<_> =
        database.fetch(TIMEOUT, query).await?.iter().map(hit).collect::<Result<_>>()?;
    Ok(Found { until: hits.get(STEP_HITS - 1).map_or(until, |last| last.position), hits, head })
}
