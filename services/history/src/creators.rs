//! The keys from which the gateways derive the ids of a player's matches.

use sqlx::Row;
use teban_proto::history::v1::{GetCreatorRequest, GetCreatorResponse};
use uuid::Uuid;

use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::Result;
use crate::read::{filter_text, match_id};

pub async fn get(database: &Database, request: GetCreatorRequest) -> Result<GetCreatorResponse> {
    let player = filter_text("player_id", request.player_id)?;
    let ids: Vec<_> = request.match_ids.iter().map(|id| match_id(id)).collect::<Result<_>>()?;
    let query = || sqlx::query("CALL get_creator($1, $2, NULL, NULL)").bind(&player).bind(&ids);
    let rows = database.fetch(QUERY_TIMEOUT, query).await?;
    let row = first(&rows)?;
    let key = row.try_get::<Uuid, _>("own_key")?.into();
    Ok(GetCreatorResponse { key, found: row.try_get("known")? })
}
