//! Migrations, and the checks that this build can use a database.

use std::time::Duration;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{Connection, PgConnection, SqlSafeStr};
use teban_proto::log::v1::event::Kind;
use teban_runtime::StartError;

use crate::connect::{ConnectError, Connector};
use crate::urls::DatabaseUrls;

const RETRY_DELAY: Duration = Duration::from_millis(500);

/// In order, numbered from 1.
const MIGRATIONS: [(&str, &str); 15] = [
    ("log", include_str!("../migrations/0001_log.sql")),
    ("append", include_str!("../migrations/0002_append.sql")),
    ("read", include_str!("../migrations/0003_read.sql")),
    ("rebuild", include_str!("../migrations/0004_rebuild.sql")),
    ("players", include_str!("../migrations/0005_players.sql")),
    ("poll", include_str!("../migrations/0006_poll.sql")),
    ("clocks", include_str!("../migrations/0007_clocks.sql")),
    ("kinds", include_str!("../migrations/0008_kinds.sql")),
    ("labels", include_str!("../migrations/0009_labels.sql")),
    ("ratings", include_str!("../migrations/0010_ratings.sql")),
    ("seeks", include_str!("../migrations/0011_seeks.sql")),
    ("bans", include_str!("../migrations/0012_bans.sql")),
    ("removal", include_str!("../migrations/0013_removal.sql")),
    ("erasure", include_str!("../migrations/0014_erasure.sql")),
    ("speed", include_str!("../migrations/0015_speed.sql")),
];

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

/// Replicas may call this at the same time, because sqlx holds an advisory lock while it migrates.
pub async fn migrate(connector: &Connector) -> Result<(), ConnectError> {
    let mut connection = connector.connect().await?;

    let encoding = sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut connection);
    let encoding: String = encoding.await.map_err(failed)?;
    if encoding != "UTF8" {
        let problem = format!("the database's encoding is {encoding}; teban needs UTF8");
        return Err(ConnectError::Fatal(problem));
    }

    run_migrations(&mut connection).await.map_err(|error| match error {
        MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => failed(error),
        error => ConnectError::Fatal(format!("cannot migrate the database: {error}")),
    })?;

    let oldest = sqlx::query_scalar("SELECT oldest_schema FROM log_head");
    let oldest: i32 = oldest.fetch_one(&mut connection).await.map_err(failed)?;
    let known = MIGRATIONS.len();
    if oldest > known as i32 {
        let problem = format!("the database needs schema {oldest}, and this build knows {known}");
        return Err(ConnectError::Fatal(format!("{problem}; upgrade teban")));
    }
    let add_kinds = sqlx::query("SELECT add_event_kinds($1)").bind(Kind::NAMES);
    add_kinds.execute(&mut connection).await.map_err(failed)?;
    connection.close().await.map_err(failed)
}

/// Moves queue behind a migration that waits for a table, so it gives way, and tries again.
async fn run_migrations(connection: &mut PgConnection) -> Result<(), MigrateError> {
    const LOCK_NOT_AVAILABLE: &str = "55P03";
    sqlx::raw_sql("SET lock_timeout = '200ms'").execute(&mut *connection).await?;
    let mut attempts = 0;
    loop {
        attempts += 1;
        // `run` would make this future not `Send`.
        match migrator().run_direct(None, &mut *connection, false).await {
            Err(MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _))
                if error.as_database_error().and_then(|error| error.code()).as_deref()
                    == Some(LOCK_NOT_AVAILABLE) =>
            {
                // This sends the rollback, which would otherwise wait for the next query.
                connection.ping().await?;
                if attempts % 20 == 1 {
                    tracing::warn!("a migration is waiting for a lock that another session holds");
                }
                tokio::time::sleep(RETRY_DELAY).await;
            }
            result => {
                result?;
                sqlx::raw_sql("RESET lock_timeout").execute(connection).await?;
                return Ok(());
            }
        }
    }
}

fn failed(error: sqlx::Error) -> ConnectError {
    const INSUFFICIENT_PRIVILEGE: &str = "42501";
    let code = error.as_database_error().and_then(|error| error.code());
    let prefix = match code.as_deref() {
        Some(INSUFFICIENT_PRIVILEGE) => "cannot migrate the database, which the role must own: ",
        _ => "cannot migrate the database: ",
    };
    ConnectError::from(error).prefixed(prefix)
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
            migrator.iter().map(|file| (file.version, file.checksum.clone())).collect()
        };
        assert_eq!(outline(migrator()), outline(Migrator::new(folder).await.unwrap()));
    }
}
