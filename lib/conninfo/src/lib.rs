//! Reads a Postgres URL, and the `PG…` variables behind it, as libpq does. It opens no connection.
//!
//! A parameter that libpq does not know is an error, and so is one that teban cannot honour.
//!
//! ```
//! use teban_conninfo::{Conninfo, SslMode};
//!
//! let url = "postgres://ann@first,second:5433/games?sslmode=require";
//! let info = Conninfo::parse(url, |_variable| None)?;
//! assert_eq!(info.servers[1].to_string(), "second:5433");
//! assert_eq!(info.tls.mode, SslMode::Require);
//! # Ok::<(), teban_conninfo::Error>(())
//! ```

mod auth;
mod params;
mod passfile;
mod server;
#[cfg(test)]
mod tests;
mod tls;
mod url;

use std::path::PathBuf;
use std::time::Duration;

pub use auth::{Auth, ChannelBinding, Method};
use params::Params;
pub use server::Server;
pub use tls::{Roots, SslMode, Tls, TlsVersion};

/// Why a URL cannot be used. It quotes no value, which might be a piece of a password.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

type Result<T> = std::result::Result<T, Error>;

/// Where and how to connect. It is not `Debug`, since it holds a password.
pub struct Conninfo {
    /// At least one, in the order given.
    pub servers: Vec<Server>,
    /// The role.
    pub user: String,
    /// The database's name.
    pub database: String,
    /// The name that `pg_stat_activity` shows.
    pub application_name: Option<String>,
    /// Command-line options for the server's process.
    pub options: Option<String>,
    /// How long each address may take to answer.
    pub connect_timeout: Option<Duration>,
    /// Encryption, and whom to trust.
    pub tls: Tls,
    /// The authentication methods that the server may request.
    pub auth: Auth,
    password: Option<String>,
    passfile: Option<PathBuf>,
}

impl Conninfo {
    /// Parses `url`, and calls `variable` to read the environment for what the URL leaves out.
    ///
    /// # Errors
    ///
    /// If libpq would refuse the URL, or if it asks for something that teban cannot do.
    pub fn parse(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let home = variable("HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let params = Params::new(url::parse(url)?, variable)?;
        require_supported(&params)?;
        let user = match params.text("user") {
            Some(user) => user,
            None => whoami::username().map_err(|_| Error("it must name a user".into()))?,
        };
        let seconds = params.integer("connect_timeout")?.and_then(|count| count.try_into().ok());
        let servers = server::list(&params)?;
        if params.text("requirepeer").is_some() && servers.iter().any(Server::is_socket) {
            return Err(unsupported("requirepeer"));
        }
        Ok(Self {
            servers,
            database: params.text("dbname").unwrap_or_else(|| user.clone()),
            user,
            application_name: (params.text("application_name"))
                .or_else(|| params.text("fallback_application_name")),
            options: params.text("options"),
            connect_timeout: seconds.filter(|&seconds| seconds > 0).map(Duration::from_secs),
            tls: Tls::new(&params, home.as_deref())?,
            auth: Auth::new(&params)?,
            password: params.text("password"),
            passfile: params.path("passfile").or_else(|| Some(home?.join(".pgpass"))),
        })
    }

    /// The password for a server. The password file is read each time, since it may be rotated.
    pub fn password(&self, server: &Server) -> Option<String> {
        self.password.clone().or_else(|| {
            let text = passfile::read(self.passfile.as_deref()?)?;
            let port = server.port.to_string();
            passfile::find(&text, [&server.passfile_host(), &port, &self.database, &self.user])
        })
    }
}

/// Validates the parameters that teban accepts but does not use.
fn require_supported(params: &Params) -> Result<()> {
    const UNSUPPORTED: [&str; 8] = [
        "service",
        "sslcrldir",
        "scram_client_key",
        "scram_server_key",
        "oauth_issuer",
        "oauth_client_id",
        "oauth_client_secret",
        "oauth_scope",
    ];
    // Each parameter, the values that teban's behaviour satisfies, and libpq's other values.
    const CHOICES: [(&str, &[&str], &[&str]); 6] = [
        ("gssencmode", &["disable", "prefer"], &["require"]),
        ("load_balance_hosts", &["disable", "random"], &[]),
        ("max_protocol_version", &["3.0", "3.2", "latest"], &[]),
        ("min_protocol_version", &["3.0"], &["3.2", "latest"]),
        ("replication", &["", "0", "false", "no", "off"], &["1", "true", "yes", "on", "database"]),
        (
            "target_session_attrs",
            &["any", "read-write", "primary", "prefer-standby"],
            &["read-only", "standby"],
        ),
    ];
    const INTEGERS: [&str; 5] = [
        "keepalives",
        "keepalives_count",
        "keepalives_idle",
        "keepalives_interval",
        "tcp_user_timeout",
    ];
    if let Some(name) = UNSUPPORTED.into_iter().find(|name| params.text(name).is_some()) {
        return Err(unsupported(name));
    }
    for (name, supported, others) in CHOICES {
        let values = Vec::from_iter(supported.iter().chain(others).map(|&value| (value, value)));
        if let Some(value) = params.choice(name, &values)?.filter(|value| others.contains(value)) {
            return Err(unsupported(&format!("{name}={value}")));
        }
    }
    INTEGERS.into_iter().try_for_each(|name| params.integer(name).map(drop))
}

fn unsupported(setting: &str) -> Error {
    Error(format!("teban cannot honour {setting}, so it must be left out of URL and environment"))
}
