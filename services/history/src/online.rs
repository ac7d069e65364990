//! The parts of migrations that take long on a large log, and so run while it is in use.

use std::time::Duration;

use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tokio::time::sleep;

use crate::connect::{ConnectError, Connector};

const RETRY_DELAY: Duration = Duration::from_secs(5);

const NEXT: &str = "SELECT number, statements FROM online_steps ORDER BY number LIMIT 1";

/// A session that waited for this lock would have a snapshot, for which an index build waits in turn.
const TRY_LOCK: &str = "SELECT pg_try_advisory_lock(hashtext('teban online steps'))";

/// Returns once the table `online_steps` is empty, whichever replica has emptied it.
async fn run_steps(connector: &Connector) -> Result<(), ConnectError> {
    let mut connection = connector.connect().await?;
    while next_step(&mut connection).await?.is_some() {
        if sqlx::query_scalar(TRY_LOCK).fetch_one(&mut connection).await? {
            run_locked(&mut connection).await?;
        } else {
            sleep(RETRY_DELAY).await;
        }
    }
    Ok(connection.close().await?)
}

/// Runs the steps, and tries again after any failure.
pub async fn keep_running_steps(connector: Connector) {
    let mut last_cause = String::new();
    while let Err(error) = run_steps(&connector).await {
        let cause = error.to_string();
        if cause != last_cause {
            tracing::warn!("cannot finish the migrations yet: {cause}");
            last_cause = cause;
        }
        sleep(RETRY_DELAY).await;
    }
}

async fn run_locked(connection: &mut PgConnection) -> sqlx::Result<()> {
    sqlx::raw_sql("SET statement_timeout = 0; SET lock_timeout = 0")
        .execute(&mut *connection)
        .await?;
    while let Some((number, statements)) = next_step(connection).await? {
        tracing::info!(number, "running a step of a migration");
        for statement in statements {
            sqlx::raw_sql(AssertSqlSafe(statement)).execute(&mut *connection).await?;
        }
        let done = sqlx::query("DELETE FROM online_steps WHERE number = $1").bind(number);
        done.execute(&mut *connection).await?;
    }
    Ok(())
}

async fn next_step(connection: &mut PgConnection) -> sqlx::Result<Option<(i32, Vec<String>)>> {
    sqlx::query_as(NEXT).fetch_optional(connection).await
}
