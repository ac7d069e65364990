//! Display names, which are kept beside the log. The gateway has checked them.

use sqlx::Row;

use crate::database::{Database, QUERY_TIMEOUT};
use crate::error::Result;

// Each query is planned afresh, since a plan from when the table was tiny would scan all of it.
const SET: &str = "
    INSERT INTO player_names VALUES ($1, $2)
    ON CONFLICT (player_id) DO UPDATE SET name = excluded.name";
const ERASE: &str = "DELETE FROM player_names WHERE player_id = $1";
const GET: &str = "
    SELECT coalesce((SELECT name FROM player_names WHERE player_id = asked.id), '')
    FROM unnest($1::text[]) WITH ORDINALITY asked (id, n) ORDER BY n";

/// An empty name leaves no row.
pub async fn set(database: &Database, player: &str, name: &str) -> Result<()> {
    let query = || match name {
        "" => sqlx::query(ERASE).bind(player).persistent(false),
        name => sqlx::query(SET).bind(player).bind(name).persistent(false),
    };
    database.fetch(QUERY_TIMEOUT, query).await.map(drop)
}

/// A name for each player, empty where there is none.
pub async fn get(database: &Database, players: &[String]) -> Result<Vec<String>> {
    let query = || sqlx::query(GET).bind(players).persistent(false);
    let rows = database.fetch(QUERY_TIMEOUT, query).await?;
    rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
}
