//! Migrations, and the checks that this build can use a database.

use std::time::Duration;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection, PgConnection, SqlSafeStr};
use teban_runtime::StartError;

use crate::urls::DatabaseUrls;

/// In order, numbered from 1.
const MIGRATIONS: [(&str, &str); 7] = [
    ("log", include_str!("../migrations/0001_log.sql")),
    ("append", include_str!("../migrations/0002_append.sql")),
    ("read", include_str!("../migrations/0003_read.sql")),
    ("rebuild", include_str!("../migrations/0004_rebuild.sql")),
    ("players", include_str!("../migrations/0005_players.sql")),
    ("poll", include_str!("../migrations/0006_poll.sql")),
    ("clocks", include_str!("../migrations/0007_clocks.sql")),
];

const CONNECT_TIME: Duration = Duration::from_secs(5);

/// Brings the database's schema up to date, and exits.
#[derive(Clone, Debug, clap::Parser)]
#[command(name = "migrate")]
pub struct MigrateConfig {
    #[command(flatten)]
    database: DatabaseUrls,
}

/// Brings the database's schema up to date.
pub async fn migrate_database(config: MigrateConfig) -> Result<(), StartError> {
    Ok(migrate(&config.database.parse()?.direct).await?)
}

/// Why the database cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    /// It is out of reach, which may pass.
    #[error("{0}")]
    ForNow(String),
    /// Someone has to change something.
    #[error("{0}")]
    ForGood(String),
}

impl Unfit {
    fn new(attempt: &str, error: &sqlx::Error) -> Self {
        let message = format!("cannot {attempt}: {error}");
        if may_pass(error) { Self::ForNow(message) } else { Self::ForGood(message) }
    }
}

/// A lost connection (class 08), a full server (53), or one that is starting or stopping (57P).
fn may_pass(error: &sqlx::Error) -> bool {
    match error {
        // A refused certificate is invalid data.
        sqlx::Error::Io(error) => error.kind() != std::io::ErrorKind::InvalidData,
        // PgBouncer gives 08P01 for everything, a wrong password included.
        sqlx::Error::Database(error) if error.message().contains("authentication failed") => false,
        sqlx::Error::Database(error) => (error.code())
            .is_some_and(|code| ["08", "53", "57P"].iter().any(|class| code.starts_with(class))),
        _ => false,
    }
}

/// Replicas may do this at once: sqlx makes them take turns.
pub async fn migrate(options: &PgConnectOptions) -> Result<(), Unfit> {
    let place = format!("Postgres at {}:{}", options.get_host(), options.get_port());
    let mut connection = tokio::time::timeout(CONNECT_TIME, PgConnection::connect_with(options))
        .await
        .map_err(|_| Unfit::ForNow(format!("{place} did not answer")))?
        .map_err(|error| Unfit::new(&format!("connect to {place}"), &error))?;
    let failed = |error| Unfit::new("migrate the database", &error);

    let encoding = sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut connection);
    let encoding: String = encoding.await.map_err(failed)?;
    if encoding != "UTF8" {
        let problem = format!("the database's encoding is {encoding}; teban needs UTF8");
        return Err(Unfit::ForGood(problem));
    }

    // `run` would make this future not `Send`.
    migrator().run_direct(None, &mut connection, false).await.map_err(|error| match error {
        MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => failed(error),
        error => Unfit::ForGood(format!("cannot migrate the database: {error}")),
    })?;

    let oldest = sqlx::query_scalar("SELECT oldest_schema FROM log_head");
    let oldest: i32 = oldest.fetch_one(&mut connection).await.map_err(failed)?;
    let known = MIGRATIONS.len();
    if oldest > known as i32 {
        let problem = format!("the database needs schema {oldest}, and this build knows {known}");
        return Err(Unfit::ForGood(format!("{problem}; upgrade teban")));
    }
    connection.close().await.map_err(failed)
}

fn migrator() -> Migrator {
    let migrations = MIGRATIONS.into_iter().zip(1..).map(|((name, sql), version)| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    let mut migrator = Migrator::with_migrations(migrations.collect());
    // In a rolling upgrade a newer build has added some. `oldest_schema` says if that matters.
    migrator.set_ignore_missing(true);
    migrator
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn every_migration_file_is_embedded_under_its_own_number() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("migrations");
        let outline = |migrator: Migrator| -> Vec<_> {
            migrator.iter().map(|it| (it.version, it.checksum.clone())).collect()
        };
        assert_eq!(outline(migrator()), outline(Migrator::new(folder).await.unwrap()));
    }
}
