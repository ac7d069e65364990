//! Finds the primary among the hosts of a URL, and connects to it as libpq would.
//!
//! sqlx always trusts the system's issuers, and has no channel binding. So a connection that is
//! encrypted, or whose URL limits the ways to log in, is made here and then relayed to sqlx.

mod certificate;
mod login;
mod relay;
mod rotation;
mod route;
mod tls;
mod verifier;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use sqlx::{Connection, Executor, PgConnection, Row};
use teban_conninfo::{Conninfo, Server};
use tokio::time::timeout;

use self::rotation::Rotation;
use self::route::Route;

/// The connect timeout for each address, unless the URL sets one. With several hosts it is shorter
/// than the query timeout, so that a query can get past a dead host.
const SINGLE_HOST_TIMEOUT: Duration = Duration::from_secs(5);
const MULTI_HOST_TIMEOUT: Duration = Duration::from_secs(2);

/// Postgres's code for a write on a standby.
pub const READ_ONLY: &str = "25006";

/// Why the database cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    /// It cannot be reached now, and a retry may succeed.
    #[error("{0}")]
    Transient(String),
    /// Retrying will not help until the configuration or the server changes.
    #[error("{0}")]
    Fatal(String),
}

impl ConnectError {
    /// These are transient: a lost connection (class 08), a server out of resources (53), one that
    /// is starting or stopping (57P), and a standby.
    fn from_server(code: &str, message: String) -> Self {
        let is_transient =
            ["08", "53", "57P", READ_ONLY].iter().any(|class| code.starts_with(class));
        // PgBouncer gives 08P01 for everything, a wrong password included.
        if is_transient && !message.contains("authentication failed") {
            Self::Transient(message)
        } else {
            Self::Fatal(message)
        }
    }

    /// Adds a prefix to the message.
    pub fn prefixed(self, prefix: &str) -> Self {
        match self {
            Self::Transient(cause) => Self::Transient(format!("{prefix}{cause}")),
            Self::Fatal(cause) => Self::Fatal(format!("{prefix}{cause}")),
        }
    }
}

impl From<io::Error> for ConnectError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            // A refused certificate is invalid data.
            io::ErrorKind::InvalidData => Self::Fatal(error.to_string()),
            _ => Self::Transient(error.to_string()),
        }
    }
}

impl From<sqlx::Error> for ConnectError {
    fn from(error: sqlx::Error) -> Self {
        match error {
            sqlx::Error::Io(error) => error.into(),
            sqlx::Error::Database(error) => {
                Self::from_server(&error.code().unwrap_or_default(), error.message().to_owned())
            }
            other => Self::Fatal(other.to_string()),
        }
    }
}

#[derive(Clone)]
pub struct Connector {
    info: Arc<Conninfo>,
    /// Hosts are identified by their index in the URL.
    hosts: Arc<Rotation<usize>>,
    addresses: Arc<Rotation<Option<SocketAddr>>>,
}

impl Connector {
    pub fn new(info: Conninfo) -> Self {
        let (hosts, addresses) = (Rotation::new().into(), Rotation::new().into());
        Self { info: Arc::new(info), hosts, addresses }
    }

    pub async fn connect(&self) -> Result<PgConnection, ConnectError> {
        self.open().await
    }

    /// A connection that can LISTEN. It cannot reconnect by itself.
    pub async fn listener(&self) -> Result<PgListener, ConnectError> {
        self.open().await
    }

    /// Like libpq, it tries no further host after one that refuses the login.
    async fn open<S: Session>(&self) -> Result<S, ConnectError> {
        let mut causes = Vec::new();
        for index in self.hosts.order(0..self.info.servers.len()) {
            let server = &self.info.servers[index];
            let opened = self.hosts.attempt(index, self.open_at(server)).await;
            let prefix = || format!("cannot connect to Postgres at {server}: ");
            match opened.map_err(|error| error.prefixed(&prefix())) {
                Ok(session) => return Ok(session),
                Err(ConnectError::Transient(cause)) => causes.push(cause),
                Err(error) => return Err(error),
            }
        }
        // Sorted, so that a repeated failure has the same text and is logged only once.
        causes.sort();
        Err(ConnectError::Transient(causes.join("; ")))
    }

    /// Tries each address of one host.
    async fn open_at<S: Session>(&self, server: &Server) -> Result<S, ConnectError> {
        let is_multi_host = self.info.servers.len() > 1;
        let default = if is_multi_host { MULTI_HOST_TIMEOUT } else { SINGLE_HOST_TIMEOUT };
        let limit = self.info.connect_timeout.unwrap_or(default);
        let timed_out = |_| ConnectError::Transient("it did not answer".into());
        let mut failure = ConnectError::Transient("its name has no address".into());
        let addresses = timeout(limit, route::addresses(server)).await.map_err(timed_out)??;
        for address in self.addresses.order(addresses) {
            let route = Route { info: &self.info, server, address };
            // Boxed, or a TLS session would be part of every query's future.
            let open = Box::pin(async { require_primary(route.open().await?).await });
            let open = timeout(limit, open);
            match self.addresses.attempt(address, async { open.await.map_err(timed_out)? }).await {
                Err(error @ ConnectError::Transient(_)) => failure = error,
                outcome => return outcome,
            }
        }
        Err(failure)
    }
}

/// History writes, so whatever `target_session_attrs` allows, only a primary will do.
async fn require_primary<S: Session>(mut session: S) -> Result<S, ConnectError> {
    const SQL: &str = "SELECT pg_is_in_recovery(), current_setting('transaction_read_only')::bool";
    let row = session.executor().fetch_one(SQL).await?;
    match (row.try_get(0)?, row.try_get(1)?) {
        (true, _) => Err(ConnectError::Transient("it is a standby".into())),
        (_, true) => Err(ConnectError::Transient("it is read-only".into())),
        _ => Ok(session),
    }
}

/// sqlx's two kinds of connection.
trait Session: Sized + Send {
    fn open(options: PgConnectOptions) -> impl Future<Output = sqlx::Result<Self>> + Send;

    fn executor(&mut self) -> impl Executor<'_, Database = sqlx::Postgres>;
}

impl Session for PgConnection {
    async fn open(options: PgConnectOptions) -> sqlx::Result<Self> {
        Self::connect_with(&options).await
    }

    fn executor(&mut self) -> impl Executor<'_, Database = sqlx::Postgres> {
        self
    }
}

impl Session for PgListener {
    async fn open(options: PgConnectOptions) -> sqlx::Result<Self> {
        let pool = PgPoolOptions::new().max_connections(1).max_lifetime(None).idle_timeout(None);
        let mut listener = Self::connect_with(&pool.connect_lazy_with(options)).await?;
        listener.eager_reconnect(false);
        Ok(listener)
    }

    fn executor(&mut self) -> impl Executor<'_, Database = sqlx::Postgres> {
        self
    }
}
