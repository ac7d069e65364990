//! Where the database is.

use std::fmt;

use teban_conninfo::Conninfo;
use teban_runtime::StartError;

use crate::connect::Connector;

#[derive(Clone, clap::Args)]
pub struct DatabaseUrls {
    /// The database, as postgres://USER:PASSWORD@HOST/NAME, in libpq's syntax; DATABASE_URL is read
    /// if this is not set
    #[arg(long, env = "TEBAN_DATABASE_URL", hide_env_values = true)]
    database_url: Option<String>,

    /// The same database with no pooler in between, for migrations and LISTEN
    #[arg(long, env = "TEBAN_DIRECT_DATABASE_URL", hide_env_values = true)]
    direct_database_url: Option<String>,

    /// Whether the URL is of teban's own cluster, to which settings for other databases do not apply
    #[arg(long, hide = true, default_value_t = false, action = clap::ArgAction::Set)]
    private_cluster: bool,
}

/// The two ways to connect to the database.
pub struct Connectors {
    /// May lead through a pooler.
    pub queries: Connector,
    /// For what needs a session of its own.
    pub direct: Connector,
}

impl DatabaseUrls {
    pub fn parse(&self) -> Result<Connectors, StartError> {
        let fallback = std::env::var("DATABASE_URL").ok();
        let url = (non_empty(self.database_url.as_deref()).or(non_empty(fallback.as_deref())))
            .ok_or("no database: set --database-url, TEBAN_DATABASE_URL or DATABASE_URL")?;
        let queries = self.connector("the database URL", url)?;
        let direct = match non_empty(self.direct_database_url.as_deref()) {
            Some(url) if !self.private_cluster => self.connector("the direct database URL", url)?,
            _ => queries.clone(),
        };
        Ok(Connectors { queries, direct })
    }

    fn connector(&self, name: &str, url: &str) -> Result<Connector, String> {
        let variable = |name: &str| std::env::var(name).ok().filter(|_| !self.private_cluster);
        let info = Conninfo::parse(url, variable);
        info.map(Connector::new).map_err(|error| format!("{name} cannot be used: {error}"))
    }
}

/// The URLs are left out, since they hold passwords.
impl fmt::Debug for DatabaseUrls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DatabaseUrls").finish_non_exhaustive()
    }
}

fn non_empty(url: Option<&str>) -> Option<&str> {
    url.map(str::trim).filter(|url| !url.is_empty())
}
