//! Makes a long log quickly, from copies of games that were really played.

use std::sync::Arc;

use futures_util::future::try_join_all;
use teban_bench::{Caller, Driver, Load, Script, System};
use uuid::Uuid;

use crate::{Result, built, storage};

const COPY: &str = include_str!("copy.sql");

/// Returns the number of events, and a driver for each open match.
pub async fn grow(
    system: &System,
    scripts: &Arc<[Script]>,
    events: u32,
    open: u32,
) -> Result<(i64, Vec<Driver>)> {
    let gateways = system.route().connect().await?;
    let driver = |number: usize, script: usize| -> Result<Driver> {
        let gateways = gateways[number % gateways.len()].clone();
        Ok(Driver::new(Caller::numbered(script)?, scripts.clone(), script, gateways))
    };
    let play = async |(index, script): (usize, &Script)| {
        Load::of(vec![driver(index, index)?]).await?.offer_moves(script.moves.len(), 1).await
    };
    try_join_all(scripts.iter().enumerate().map(play)).await?;

    let mut database = storage::connect(&system.database_url).await?;
    sqlx::raw_sql(COPY).execute(&mut database).await?;
    let copy = sqlx::query_as("SELECT * FROM pg_temp.copy_games($1, $2)");
    let copies: Vec<(Uuid, i32, i32)> =
        copy.bind(i64::from(events)).bind(i64::from(open)).fetch_all(&mut database).await?;
    built::rebuild_tables(system).await?;
    // Otherwise the copying's own clean-up would be timed.
    for statement in ["VACUUM ANALYZE", "CHECKPOINT"] {
        sqlx::raw_sql(statement).execute(&mut database).await?;
    }

    let events = sqlx::query_scalar("SELECT count(*) FROM events").fetch_one(&mut database).await?;
    let drivers = copies.into_iter().enumerate().map(|(number, (id, script, moves))| {
        Ok(driver(number, script as usize)?.resume(id.to_string(), moves as usize))
    });
    Ok((events, drivers.collect::<Result<_>>()?))
}
