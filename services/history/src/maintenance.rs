//! The pace of erasures and expiries, which must leave room for moves.

use std::time::{Duration, Instant};

use sqlx::postgres::PgRow;

use crate::database::{Database, Query};
use crate::error::Result;

/// A call takes on no further work after this time, and its caller then sends another.
pub const CALL_TIME: Duration = Duration::from_secs(1);

/// A commit takes no further match once it has so many events.
pub const COMMIT_EVENTS: usize = 1000;

/// Their queries read old rows, which may have to come from the disk.
pub const TIMEOUT: Duration = Duration::from_secs(25);

/// Makes a commit, and then rests for as long as that took.
pub async fn commit(database: &Database, query: impl Fn() -> Query) -> Result<Vec<PgRow>> {
    let began = Instant::now();
    let rows = database.fetch(TIMEOUT, query).await?;
    tokio::time::sleep(began.elapsed().min(CALL_TIME)).await;
    Ok(rows)
}
