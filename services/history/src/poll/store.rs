//! The state of the polls and the outages, as Postgres keeps them.

use std::collections::BTreeMap;
use std::sync::Arc;

use prost::Message;
use sqlx::Row;
use teban_proto::history::v1::{Outage, PollState};

use super::state::{self, Change, Gap};
use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::Result;
use crate::micros::{self, SECOND};
use crate::read::column;

/// An outage is recorded at most this long after its end.
const MAX_RECORDING_LAG: i64 = 20 * SECOND;

pub struct Snapshot {
    number: i64,
    pub state: PollState,
    pub digest: i64,
    /// The database's time, in microseconds since 1970.
    pub time: i64,
}

pub async fn read(database: &Database) -> Result<Snapshot> {
    let rows =
        database.fetch(QUERY_TIMEOUT, || sqlx::query("SELECT * FROM read_poll_state()")).await?;
    let row = first(&rows)?;
    let mut state = PollState::decode(row.try_get::<&[u8], _>("state")?)
        .map_err(|error| sqlx::Error::Decode(error.into()))?;
    state.pulses.extend(column::<String>(row, "first_games")?.zip(column(row, "first_pulses")?));
    let (number, digest) = (row.try_get("number")?, row.try_get("digest")?);
    Ok(Snapshot { number, state, digest, time: row.try_get("micros")? })
}

/// Applies changes to the stored state, and retries if another replica saves first.
pub async fn update(database: &Database, changes: &[Change]) -> Result<Arc<Snapshot>> {
    const SAVE: &str = "CALL save_poll_state($1, $2, $3, $4, $5, NULL, NULL)";
    loop {
        let mut snapshot = read(database).await?;
        let gaps = state::apply(&mut snapshot.state, changes, snapshot.time);
        let query = || {
            (sqlx::query(SAVE).bind(snapshot.number).bind(snapshot.state.encode_to_vec()))
                .bind(Vec::from_iter(gaps.iter().map(|gap| gap.game.as_str())))
                .bind(Vec::from_iter(gaps.iter().map(|gap| gap.start)))
                .bind(Vec::from_iter(gaps.iter().map(|gap| gap.end)))
        };
        let rows = database.fetch(QUERY_TIMEOUT, query).await?;
        let row = first(&rows)?;
        if row.try_get("saved")? {
            log(&gaps);
            let digest: Option<i64> = row.try_get("new_digest")?;
            return Ok(Arc::new(Snapshot {
                digest: digest.unwrap_or(snapshot.digest),
                ..snapshot
            }));
        }
    }
}

/// Most outages are those of every game, and a server may have hundreds.
fn log(gaps: &[Gap]) {
    let mut by_span = BTreeMap::<_, Vec<_>>::new();
    gaps.iter().for_each(|gap| by_span.entry((gap.start, gap.end)).or_default().push(&*gap.game));
    for ((start, end), mut games) in by_span {
        games.sort_unstable();
        let (game, seconds) = (games.join(","), (end - start) as f64 / SECOND as f64);
        tracing::info!(game, seconds, "an outage has ended, and is not charged to any clock");
    }
}

/// The outages that may have been recorded after a time, oldest first.
pub async fn outages_since(database: &Database, time: i64) -> Result<Vec<Outage>> {
    const READ: &str = "
        SELECT game, to_micros(start_time), to_micros(end_time) FROM outages
        WHERE end_time > from_micros($1) ORDER BY end_time, game";
    // Planned afresh, since the first poll wants them all and the others only a few.
    let query = || sqlx::query(READ).bind(time - MAX_RECORDING_LAG).persistent(false);
    let outage = |row: sqlx::postgres::PgRow| {
        let time = |index| row.try_get(index).map(micros::timestamp).map(Some);
        Ok(Outage { game: row.try_get(0)?, start_time: time(1)?, end_time: time(2)? })
    };
    database.fetch(QUERY_TIMEOUT, query).await?.into_iter().map(outage).collect()
}
