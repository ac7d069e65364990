//! Faults inside Postgres: locks, a full disk and a long snapshot.

use std::time::Duration;

use sqlx::PgConnection;
use tokio::time::sleep;

use crate::Result;
use crate::storage::connect;

const DEADLOCK: &str = "40P01";

/// It fires for each row, since on a full disk a statement that inserts nothing still succeeds.
const FULL_DISK_TRIGGER: &str = "
    CREATE TABLE trial_disk AS SELECT false AS is_full;
    CREATE FUNCTION trial_check_disk() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF (SELECT is_full FROM trial_disk) THEN
            RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device';
        END IF;
        RETURN NEW;
    END $$;
    CREATE TRIGGER trial_check_disk BEFORE INSERT ON events
        FOR EACH ROW EXECUTE FUNCTION trial_check_disk()";

/// The ids are in order, which is quick to index, and below any that teban makes.
const ADD_ALARMS: &str = "
    INSERT INTO alarms (match_id, due_time, game)
    SELECT lpad(to_hex(n), 32, '0')::uuid, now() - interval '1 day' + n * interval '1 ms', 'shogi'
    FROM generate_series(1, $1) n";
const DELETE_ALARMS: &str = "DELETE FROM alarms WHERE match_id <= lpad(to_hex($1), 32, '0')::uuid";

/// What an operator does in an open transaction, which blocks every append.
#[derive(Clone, Copy, Debug)]
pub enum Lock {
    Reindex,
    Events,
    HeadRow,
    /// The way to alter an event on purpose.
    DisableTrigger,
}

impl Lock {
    pub const ALL: [Self; 4] = [Self::Reindex, Self::Events, Self::HeadRow, Self::DisableTrigger];

    pub async fn hold(self, database_url: &str, lasting: Duration) -> Result {
        let statement = match self {
            Self::Reindex => "BEGIN; REINDEX TABLE events",
            Self::Events => "BEGIN; LOCK events",
            Self::HeadRow => "BEGIN; SELECT FROM log_head FOR UPDATE",
            Self::DisableTrigger => "BEGIN; ALTER TABLE events DISABLE TRIGGER append_only",
        };
        let mut holder = connect(database_url).await?;
        // REINDEX locks the table and then each index, and an append may come in between.
        while let Err(error) = execute(&mut holder, statement).await {
            if error.as_database_error().and_then(|error| error.code()).as_deref() != Some(DEADLOCK)
            {
                return Err(error.into());
            }
            execute(&mut holder, "ROLLBACK").await?;
        }
        sleep(lasting).await;
        Ok(execute(&mut holder, "ROLLBACK").await?)
    }
}

/// Done once, before play begins, since adding a trigger blocks appends too.
pub async fn prepare_full_disk(database_url: &str) -> Result {
    Ok(execute(&mut connect(database_url).await?, FULL_DISK_TRIGGER).await?)
}

/// Fails every insert of an event with the SQLSTATE of a full disk, 53100.
pub async fn fill_disk(database_url: &str, lasting: Duration) -> Result {
    let mut database = connect(database_url).await?;
    execute(&mut database, "UPDATE trial_disk SET is_full = true").await?;
    sleep(lasting).await;
    Ok(execute(&mut database, "UPDATE trial_disk SET is_full = false").await?)
}

/// An open snapshot, as `pg_dump` holds, which keeps dead rows from being vacuumed.
pub struct Snapshot(PgConnection);

impl Snapshot {
    /// Takes one, and then leaves as many dead alarms as so many clocked moves would.
    pub async fn with_dead_alarms(database_url: &str, rows: i64) -> Result<Self> {
        let (mut holder, mut writer) = (connect(database_url).await?, connect(database_url).await?);
        execute(&mut holder, "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM log_head").await?;
        // In one transaction, so that no poll is handed an alarm that has no match.
        execute(&mut writer, "BEGIN").await?;
        for statement in [ADD_ALARMS, DELETE_ALARMS] {
            sqlx::query(statement).bind(rows).execute(&mut writer).await?;
        }
        execute(&mut writer, "COMMIT").await?;
        Ok(Self(holder))
    }

    /// Cleans up as well, or the next faults would meet the rows and replay their WAL.
    pub async fn release(mut self) -> Result {
        for statement in ["ROLLBACK", "VACUUM alarms", "CHECKPOINT"] {
            execute(&mut self.0, statement).await?;
        }
        Ok(())
    }
}

async fn execute(database: &mut PgConnection, statements: &'static str) -> sqlx::Result<()> {
    sqlx::raw_sql(statements).execute(database).await.map(drop)
}
