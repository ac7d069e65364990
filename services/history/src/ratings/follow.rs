//! Rates matches in the order in which they ended, with the code that `replay stats` uses.

use std::collections::{BTreeMap, BTreeSet};

use prost::Message;
use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::log::v1::{Event, RatingChange, RatingStatus};
use teban_referee::{RatedResult, Rating};
use uuid::Uuid;

use super::read::rating_in;
use crate::database::{Database, QUERY_TIMEOUT, column, first};
use crate::erase;
use crate::error::{Error, Result};
use crate::read::one_match::whole_match;
use crate::read::removed::kept_result;

/// One step looks at so many events, or stops at so many endings.
const STEP_EVENTS: i32 = 16_384;
const STEP_ENDINGS: usize = 256;

/// By game, and then by player.
type Table = BTreeMap<String, BTreeMap<String, Rating>>;

struct Finished {
    /// `None` if the match has been removed, so that nobody can ask what it changed.
    id: Option<Uuid>,
    game: String,
    result: RatedResult,
}

/// Rates the matches that have ended by now.
pub async fn catch_up(database: &Database) -> Result<()> {
    let mut goal = i64::MAX;
    loop {
        let query = || {
            let query = sqlx::query("SELECT * FROM next_endings($1, $2)");
            query.bind(STEP_EVENTS).bind(STEP_ENDINGS as i32)
        };
        let endings = database.fetch(QUERY_TIMEOUT, query).await?;
        let header = first(&endings)?;
        goal = goal.min(header.try_get("head")?);
        if header.try_get::<i64, _>("cursor_position")? >= goal {
            return Ok(());
        }
        let until = match endings.get(STEP_ENDINGS - 1) {
            Some(last) => last.try_get("ending_position")?,
            None => header.try_get("until")?,
        };
        let finished = match rated_among(database, &endings).await {
            // Its kept result is in its place by now.
            Err(Error::MatchRemoved { .. }) => continue,
            finished => finished?,
        };
        let mut table = current_ratings(database, &finished).await?;
        let mut changes = Vec::new();
        for Finished { id, game, result } in finished {
            let changed = result.apply(table.entry(game).or_default());
            changes.extend(changed.into_iter().filter_map(|change| Some((id?, change))));
        }
        save(database, header.try_get("cursor_number")?, until, &table, &changes).await?;
    }
}

/// A damaged match is left out, or it would stop every later rating. One of a newer format is an
/// error, since a newer replica can rate it.
async fn rated_among(database: &Database, endings: &[PgRow]) -> Result<Vec<Finished>> {
    let mut finished = Vec::new();
    for ending in endings {
        let Some(id) = ending.try_get("id")? else { continue };
        let body = ending.try_get("body")?;
        if let Some(game) = ending.try_get("kept_game")? {
            let kept = kept_result(ending.try_get("ending_position")?, id, game, body)?;
            finished.push(Finished { id: None, result: (&kept).into(), game: kept.game });
        } else if may_be_rated(&Event::decode_length_delimited(body).unwrap_or_default())
            && let Some(state) = whole_match(database, id).await?
            && let Some(result) = state.rated_result()
        {
            finished.push(Finished { id: Some(id), game: state.game().to_owned(), result });
        }
    }
    if !finished.is_empty() {
        for (player, pseudonym) in erase::under_way(database).await? {
            finished.iter_mut().for_each(|one| one.result.rename(&player, &pseudonym));
        }
    }
    Ok(finished)
}

/// Release 1's endings do not say.
pub fn may_be_rated(ending: &Event) -> bool {
    matches!(ending.rating_status(), RatingStatus::Rated | RatingStatus::Unspecified)
}

async fn current_ratings(database: &Database, finished: &[Finished]) -> Result<Table> {
    const READ: &str = "
        SELECT r.* FROM unnest($1::text[], $2::text[]) a (game, player),
            LATERAL (SELECT * FROM ratings WHERE player_id = a.player AND game = a.game LIMIT 1) r";
    let mut table = Table::new();
    if finished.is_empty() {
        return Ok(table);
    }
    let keys = finished.iter().flat_map(|one| one.result.players().map(|id| (&*one.game, id)));
    let (games, players): (Vec<_>, Vec<_>) = BTreeSet::from_iter(keys).into_iter().unzip();
    // Planned afresh, since a plan from when the table was tiny would scan all of it.
    let query = || sqlx::query(READ).bind(&games).bind(&players).persistent(false);
    for row in database.fetch(QUERY_TIMEOUT, query).await? {
        let ratings = table.entry(row.try_get("game")?).or_default();
        ratings.insert(row.try_get("player_id")?, rating_in(&row)?);
    }
    Ok(table)
}

/// It changes nothing if another replica has saved since the cursor had this number.
async fn save(
    database: &Database,
    number: i64,
    position: i64,
    table: &Table,
    changes: &[(Uuid, RatingChange)],
) -> Result<()> {
    const SAVE: &str = "CALL save_ratings($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)";
    let rows = table.iter().flat_map(|(game, all)| all.iter().map(move |one| (game, one)));
    let rows = Vec::from_iter(rows);
    let query = || {
        (sqlx::query(SAVE).bind(number).bind(position))
            .bind(column(&rows, |(game, _)| game.as_str()))
            .bind(column(&rows, |(_, (player, _))| player.as_str()))
            .bind(column(&rows, |(_, (_, rating))| rating.rating))
            .bind(column(&rows, |(_, (_, rating))| rating.deviation))
            .bind(column(&rows, |(_, (_, rating))| rating.volatility))
            .bind(column(&rows, |(_, (_, rating))| rating.matches as i32))
            .bind(column(changes, |(id, _)| *id))
            .bind(column(changes, |(_, change)| change.player_id.as_str()))
            .bind(column(changes, |(_, change)| change.before))
            .bind(column(changes, |(_, change)| change.after))
    };
    database.fetch(QUERY_TIMEOUT, query).await.map(drop)
}
