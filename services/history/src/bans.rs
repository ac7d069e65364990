//! Bans, which are kept beside the log. The gateways enforce them.

use sqlx::Row;
use teban_proto::history::v1::GetBansResponse;

use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::erase;
use crate::error::Result;

pub async fn set(database: &Database, player: &str, banned: bool) -> Result<()> {
    let query = || sqlx::query("CALL set_ban($1, $2)").bind(player).bind(banned);
    database.fetch(QUERY_TIMEOUT, query).await.map(drop)
}

/// The players are left out if the caller has them.
pub async fn get(database: &Database, known_digest: i64) -> Result<GetBansResponse> {
    const READ: &str = "
        SELECT digest, ARRAY(SELECT player_id::text FROM bans WHERE digest <> $1) FROM bans_digest";
    let rows = database.fetch(QUERY_TIMEOUT, || sqlx::query(READ).bind(known_digest)).await?;
    let row = first(&rows)?;
    let erasing = erase::under_way(database).await?.into_iter().map(|(player, _)| player);
    Ok(GetBansResponse {
        digest: row.try_get(0)?,
        player_ids: row.try_get(1)?,
        erasing_player_ids: erasing.collect(),
    })
}
