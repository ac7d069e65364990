//! The events table itself, with no program in between.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::TIMEOUT;
use super::checker::Row;
use crate::Result;
use crate::deployment::Deployment;
use crate::ledger::{Answer, Ledger};
use crate::storage::connect;

/// Waits until the abandoned matches have ended. The checker names any that never does.
pub async fn await_flags(deployment: &Deployment, ledger: &Ledger) -> Result {
    const ENDED: &str = "SELECT count(DISTINCT match_id) FROM events
        WHERE match_id = ANY($1) AND kind = 'match_ended'";
    let ids: Vec<_> = ledger.records().abandoned.iter().copied().collect();
    let (mut database, began) = (connect(&deployment.postgres.url()).await?, Instant::now());
    loop {
        let ended: i64 = sqlx::query_scalar(ENDED).bind(&ids).fetch_one(&mut database).await?;
        if ended as usize == ids.len() || began.elapsed() > TIMEOUT {
            return Ok(());
        }
        sleep(Duration::from_millis(100)).await;
    }
}

pub async fn rows(deployment: &Deployment) -> Result<Vec<Row>> {
    let query = sqlx::query_as(
        "SELECT position, match_id, version, request_id FROM events ORDER BY position",
    );
    let row =
        |(position, match_id, version, request_id)| Row { position, match_id, version, request_id };
    let mut database = connect(&deployment.postgres.url()).await?;
    Ok(query.fetch_all(&mut database).await?.into_iter().map(row).collect())
}

/// The positions of notices and of removed events.
pub async fn other_positions(deployment: &Deployment) -> Result<Vec<i64>> {
    const READ: &str = "
        SELECT position FROM notices UNION ALL SELECT block * 256 + get_byte(entries, i)
        FROM removed_positions, generate_series(0, length(entries) - 3, 3) i";
    Ok(sqlx::query_scalar(READ).fetch_all(&mut connect(&deployment.postgres.url()).await?).await?)
}

pub async fn lose_a_move(deployment: &Deployment, ledger: &Ledger) -> Result {
    let is_second_move =
        |answer: &Answer| matches!(answer, Answer::Acknowledged(events) if events[0].version == 3);
    let id = ledger
        .records()
        .answers
        .iter()
        .find(|(_, answer)| is_second_move(answer))
        .map(|entry| entry.0.clone());
    let mut database = connect(&deployment.postgres.url()).await?;
    sqlx::query("ALTER TABLE events DISABLE TRIGGER append_only").execute(&mut database).await?;
    sqlx::query("DELETE FROM events WHERE request_id = $1").bind(id).execute(&mut database).await?;
    Ok(())
}
