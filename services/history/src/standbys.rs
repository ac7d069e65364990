//! Metrics that tell whether a failover could lose answered moves.

use std::time::Duration;

use sqlx::Row;
use teban_runtime::metrics;

use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::Result;

const INTERVAL: Duration = Duration::from_secs(15);

/// An ordinary role sees the senders but not their `sync_state`, so it reads the setting. Backups
/// and logical subscribers have senders too, and nobody fails over to those.
const QUERY: &str = "
    SELECT count(*), current_setting('synchronous_standby_names') <> ''
    FROM pg_stat_replication
    WHERE application_name NOT IN ('pg_basebackup', 'pg_receivewal')
        AND pid NOT IN (
            SELECT active_pid FROM pg_replication_slots WHERE slot_type = 'logical' AND active)";

/// Keeps the metrics up to date, and warns when the standbys turn out to be asynchronous.
pub async fn monitor(database: &Database) {
    let mut was_at_risk = false;
    loop {
        match read(database).await {
            Ok((standbys, is_synchronous)) => {
                let help = "Standbys that stream from the primary";
                metrics::gauge("teban_database_standbys", help, &[]).set(standbys);
                let help = "1 if the primary answers a commit only once a standby has it";
                metrics::gauge("teban_database_synchronous_replication", help, &[])
                    .set(is_synchronous.into());
                let is_at_risk = standbys > 0 && !is_synchronous;
                if is_at_risk && !was_at_risk {
                    tracing::warn!("every standby is asynchronous, so a failover can lose moves");
                }
                was_at_risk = is_at_risk;
            }
            Err(error) => tracing::debug!(?error, "cannot count the standbys"),
        }
        tokio::time::sleep(INTERVAL).await;
    }
}

async fn read(database: &Database) -> Result<(i64, bool)> {
    let rows = database.fetch(QUERY_TIMEOUT, || sqlx::query(QUERY)).await?;
    let row = first(&rows)?;
    Ok((row.try_get(0)?, row.try_get(1)?))
}
