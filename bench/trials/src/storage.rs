//! Postgres itself, with no program in between.

use sqlx::{Connection, PgConnection};

use crate::Result;

/// Nine copies of every match, under other ids.
const GROW: &str = "
    INSERT INTO events
    SELECT e.position + copy * head.position, e.tag, fingerprint, due_time,
        md5(concat(match_id, copy, head.position))::uuid, version, last_version, kind, game, action, request_id, body
    FROM generate_series(1, 9) copy, events e, log_head head ORDER BY 1;
    UPDATE log_head SET position = position * 10";

pub async fn connect(database_url: &str) -> Result<PgConnection> {
    Ok(PgConnection::connect(database_url).await?)
}

/// The result of a query that gives one number.
pub async fn count(database_url: &str, query: &'static str) -> Result<i64> {
    Ok(sqlx::query_scalar(query).fetch_one(&mut connect(database_url).await?).await?)
}

/// The log's last position.
pub async fn head(database_url: &str) -> Result<i64> {
    count(database_url, "SELECT position FROM log_head").await
}

/// Copies the events until the log is ten times as long. Nothing may write meanwhile.
pub async fn grow_tenfold(database_url: &str) -> Result {
    let mut database = connect(database_url).await?;
    sqlx::raw_sql(GROW).execute(&mut database).await?;
    // Otherwise the copying's own clean-up would be timed.
    for statement in ["VACUUM ANALYZE events", "CHECKPOINT"] {
        sqlx::raw_sql(statement).execute(&mut database).await?;
    }
    Ok(())
}
