//! Connections to Postgres, each reused only after a query on it has succeeded.
//!
//! sqlx's pool takes back a connection whose query was cancelled and waits for it to answer, so a
//! stalled one keeps its permit for ever. It also spends a round trip on every release.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::{Connection, Executor, PgConnection, Postgres};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};

use crate::connect::{Connector, READ_ONLY};
use crate::error::{Error, Result};

/// How long an ordinary query may take, its wait for a connection included.
pub const QUERY_TIMEOUT: Duration = Duration::from_secs(4);

/// How long an abandoned query may go on, so that its connection can be reused. After that,
/// Postgres needs the same time again to notice that the connection has closed.
const CANCEL_GRACE: Duration = Duration::from_millis(250);

pub type Query = sqlx::query::Query<'static, Postgres, PgArguments>;

type Idle = Arc<Mutex<Vec<PgConnection>>>;
type Permit = Arc<OwnedSemaphorePermit>;

pub struct Database {
    connector: Connector,
    permits: Arc<Semaphore>,
    idle: Idle,
}

impl Database {
    /// Connects on demand, with at most `connections` queries running at once.
    pub fn new(connector: Connector, connections: usize) -> Self {
        let permits = Arc::new(Semaphore::new(connections));
        Self { connector, permits, idle: Idle::default() }
    }

    /// A pool with its own concurrency limit and the same idle connections, so both notice a stall.
    pub fn sharing_idle(&self, connections: usize) -> Self {
        let permits = Arc::new(Semaphore::new(connections));
        Self { connector: self.connector.clone(), permits, idle: self.idle.clone() }
    }

    /// Runs a query, which must be safe to repeat.
    pub async fn fetch(&self, limit: Duration, query: impl Fn() -> Query) -> Result<Vec<PgRow>> {
        let attempts = async {
            let permit = self.permits.clone().acquire_owned().await;
            let permit = Arc::new(permit.map_err(|_| sqlx::Error::PoolClosed)?);
            let idle = lock(&self.idle).pop();
            if idle.is_some() {
                match self.run(idle, query(), &permit).await {
                    // Postgres may have restarted since these were last used.
                    Err(Error::Database(error)) if is_broken(&error) => lock(&self.idle).clear(),
                    answer => return answer,
                }
            }
            self.run(None, query(), &permit).await
        };
        let Ok(answer) = timeout(limit, attempts).await else {
            // What stalled one connection has probably stalled them all.
            lock(&self.idle).clear();
            return Err(Error::DatabaseTimedOut);
        };
        answer
    }

    async fn run(
        &self,
        connection: Option<PgConnection>,
        query: Query,
        permit: &Permit,
    ) -> Result<Vec<PgRow>> {
        let (connector, idle) = (self.connector.clone(), self.idle.clone());
        let work = async move {
            let mut connection = match connection {
                Some(connection) => connection,
                None => connect(&connector).await?,
            };
            let rows = query.fetch_all(&mut connection).await?;
            // Otherwise the buffers would stay as large as the largest import.
            connection.shrink_buffers();
            lock(&idle).push(connection);
            Ok(rows)
        };
        let mut running = RunningQuery { work: None, permit: permit.clone() };
        let answer = running.work.insert(work.boxed()).await;
        running.work = None;
        answer
    }
}

/// A query in progress. If its caller leaves, it keeps its permit until Postgres is done with it too.
struct RunningQuery {
    work: Option<BoxFuture<'static, Result<Vec<PgRow>>>>,
    permit: Permit,
}

impl Drop for RunningQuery {
    fn drop(&mut self) {
        let Some(work) = self.work.take() else { return };
        let Ok(runtime) = tokio::runtime::Handle::try_current() else { return };
        let permit = self.permit.clone();
        runtime.spawn(async move {
            if timeout(CANCEL_GRACE, work).await.is_err() {
                sleep(CANCEL_GRACE).await;
            }
            drop(permit);
        });
    }
}

/// By default Postgres goes on with a query whose connection has closed, and waits for locks for ever.
async fn connect(connector: &Connector) -> Result<PgConnection> {
    let mut connection = connector.connect().await.map_err(Error::Unreachable)?;
    connection.execute("SET lock_timeout = '4s'").await?;
    // A server on Windows, or version 14 outside Linux, refuses this.
    drop(connection.execute("SET client_connection_check_interval = '250ms'").await);
    Ok(connection)
}

fn lock(idle: &Idle) -> MutexGuard<'_, Vec<PgConnection>> {
    idle.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One value of each row, to be bound as an array.
pub fn column<'a, Row, T>(rows: &'a [Row], value: impl Fn(&'a Row) -> T) -> Vec<T> {
    rows.iter().map(value).collect()
}

/// The row of a query that always gives at least one.
pub fn first(rows: &[PgRow]) -> Result<&PgRow> {
    Ok(rows.first().ok_or(sqlx::Error::RowNotFound)?)
}

/// Class 57P means that the server is closing the connection. Behind a pooler, a primary can also
/// become a standby while the connection stays open.
fn is_broken(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Database(error) => {
            error.code().is_some_and(|code| code.starts_with("57P") || code == READ_ONLY)
        }
        other => matches!(other, sqlx::Error::Io(_)),
    }
}
