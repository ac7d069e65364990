//! Matchmaking. Any replica may propose a pairing, and Postgres decides each race.

mod pairing;

use std::collections::HashMap;
use std::time::Duration;

use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::history::v1::{Pairing, PollSeeksRequest, Seek, SeekResult};
use teban_referee::Rating;
use uuid::Uuid;

use self::pairing::Seeker;
use crate::database::{Database, QUERY_TIMEOUT, column};
use crate::error::Result;

/// Renews and withdraws seeks, pairs what it can in their pools, and says how each stands.
pub async fn poll(database: &Database, request: PollSeeksRequest) -> Result<Vec<SeekResult>> {
    let PollSeeksRequest { seeks, withdrawn } = request;
    renew(database, &seeks, &withdrawn).await?;
    let seats: HashMap<_, _> = seeks.iter().map(|seek| (seek.pool, seek.seats)).collect();
    let mut tables = Vec::new();
    for (pool, seekers) in waiting(database, &Vec::from_iter(seats.keys().copied())).await? {
        let seats = seats.get(&pool).map_or(0, |&seats| seats.unsigned_abs() as usize);
        tables.extend(pairing::pair(seekers, seats).into_iter().map(|table| (pool, table)));
    }
    if !tables.is_empty() {
        propose(database, tables).await?;
    }
    let query = || {
        (sqlx::query("SELECT * FROM seek_results($1, $2)"))
            .bind(column(&seeks, |seek| seek.player_id.as_str()))
            .bind(column(&seeks, |seek| seek.request_id.as_str()))
    };
    let rows = database.fetch(QUERY_TIMEOUT, query).await?;
    seeks.iter().zip(&rows).map(|(seek, row)| result(seek, row)).collect()
}

async fn renew(database: &Database, seeks: &[Seek], withdrawn: &[Seek]) -> Result<()> {
    let waited = |seek: &Seek| Duration::try_from(seek.waited.unwrap_or_default());
    let query = || {
        (sqlx::query("CALL renew_seeks($1, $2, $3, $4, $5, $6, $7, $8, $9)"))
            .bind(column(seeks, |seek| seek.player_id.as_str()))
            .bind(column(seeks, |seek| seek.request_id.as_str()))
            .bind(column(seeks, |seek| seek.pool))
            .bind(column(seeks, |seek| seek.game.as_str()))
            .bind(column(seeks, |seek| waited(seek).unwrap_or_default().as_secs_f64()))
            .bind(column(withdrawn, |seek| seek.player_id.as_str()))
            .bind(column(withdrawn, |seek| seek.request_id.as_str()))
            .bind(column(withdrawn, |seek| seek.pool))
            .bind(Rating::default().rating)
    };
    database.fetch(QUERY_TIMEOUT, query).await.map(drop)
}

async fn waiting(database: &Database, pools: &[i64]) -> Result<HashMap<i64, Vec<Seeker>>> {
    const READ: &str = "
        SELECT *, extract(epoch FROM log_time() - start_time)::float8 AS waited
        FROM seeks WHERE pool = ANY ($1)";
    let mut waiting = HashMap::<_, Vec<_>>::new();
    for row in database.fetch(QUERY_TIMEOUT, || sqlx::query(READ).bind(pools)).await? {
        waiting.entry(row.try_get("pool")?).or_default().push(Seeker {
            player_id: row.try_get("player_id")?,
            request_id: row.try_get("request_id")?,
            rating: row.try_get("rating")?,
            seconds_waited: row.try_get("waited")?,
        });
    }
    Ok(waiting)
}

/// Seats each table at random.
async fn propose(database: &Database, tables: Vec<(i64, Vec<Seeker>)>) -> Result<()> {
    let mut rows = Vec::new();
    for (pool, mut table) in tables {
        let match_id = Uuid::new_v4();
        table.sort_by_cached_key(|_| Uuid::new_v4());
        rows.extend((0i32..).zip(table).map(|(seat, seeker)| (match_id, seat, seeker, pool)));
    }
    let query = || {
        (sqlx::query("CALL pair_seeks($1, $2, $3, $4, $5)"))
            .bind(column(&rows, |(match_id, ..)| *match_id))
            .bind(column(&rows, |(_, seat, ..)| *seat))
            .bind(column(&rows, |(_, _, seeker, _)| seeker.player_id.as_str()))
            .bind(column(&rows, |(_, _, seeker, _)| seeker.request_id.as_str()))
            .bind(column(&rows, |(.., pool)| *pool))
    };
    database.fetch(QUERY_TIMEOUT, query).await.map(drop)
}

fn result(seek: &Seek, row: &PgRow) -> Result<SeekResult> {
    if row.try_get::<Option<i64>, _>("own_pool")?.is_some_and(|pool| pool != seek.pool) {
        return Ok(SeekResult { pairing: None, id_reused: true });
    }
    let Some(id) = row.try_get::<Option<Uuid>, _>("id")? else { return Ok(SeekResult::default()) };
    let age = Duration::try_from_secs_f64(row.try_get("age")?).unwrap_or_default().try_into().ok();
    let pairing = Pairing { match_id: id.to_string(), player_ids: row.try_get("seated")?, age };
    Ok(SeekResult { pairing: Some(pairing), id_reused: false })
}
