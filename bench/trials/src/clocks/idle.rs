//! Clocks that run, and flags that fall, with no client connected.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant, SystemTime};

use futures_util::future::try_join_all;
use serde_json::{Value, json};
use teban_bench::{Script, System};
use tokio::time::sleep;
use uuid::Uuid;

use super::{percentile, player, summary};
use crate::player::{LONG_CLOCK, sudden_death};
use crate::{Result, storage};

const CREATORS: u32 = 64;
const FLAGS: u32 = 200;
const FLAG_INTERVAL: Duration = Duration::from_millis(17);
/// Time for the work of creating the matches to finish.
const SETTLE_TIME: Duration = Duration::from_secs(2);
const FLAG_TIMEOUT: Duration = Duration::from_secs(60);

pub async fn measure(
    system: &System,
    script: &Script,
    clocks: u32,
    time: Duration,
) -> Result<Value> {
    let long = (0..clocks).map(|_| LONG_CLOCK).collect();
    let running = begin(system, script, "long", long).await?.len();
    sleep(SETTLE_TIME).await;
    let shares = shares_of_a_core(system, time).await?;
    let total: f64 = shares.values().sum();

    let short = (0..FLAGS).map(|number| SETTLE_TIME + FLAG_INTERVAL * number).collect();
    let late = lateness(system, begin(system, script, "short", short).await?).await?;
    Ok(json!({
        "passed": total < 0.05 && percentile(&late, 100) < 1000.0,
        "clocks": running,
        "share_of_a_core": total,
        "shares": shares,
        "flags_late": summary(&late),
    }))
}

/// Begins a match with each main time, and gives when its flag is due.
async fn begin(
    system: &System,
    script: &Script,
    name: &str,
    times: Vec<Duration>,
) -> Result<HashMap<Uuid, SystemTime>> {
    let create = async |number: u32| -> Result<_> {
        let (mut creator, mut due) = (player(system, &format!("{name}{number}"))?, Vec::new());
        for &main in times.iter().skip(number as usize).step_by(CREATORS as usize) {
            let seats = vec![creator.seat(); script.seats];
            let begun = creator.create_with(script, seats, Some(sudden_death(main))).await?;
            let due_time = begun.due_time.ok_or("a clock is not running")?;
            due.push((begun.match_id.parse()?, due_time.try_into()?));
        }
        Ok(due)
    };
    Ok(try_join_all((0..CREATORS).map(create)).await?.into_iter().flatten().collect())
}

async fn shares_of_a_core(system: &System, time: Duration) -> Result<BTreeMap<&'static str, f64>> {
    let (before, began) = (system.cpu_seconds()?, Instant::now());
    sleep(time).await;
    let (after, seconds) = (system.cpu_seconds()?, began.elapsed().as_secs_f64());
    Ok(after.into_iter().map(|(name, used)| (name, (used - before[name]) / seconds)).collect())
}

/// The milliseconds from when each flag is due until the table shows the end of its match.
async fn lateness(system: &System, mut due: HashMap<Uuid, SystemTime>) -> Result<Vec<f64>> {
    const ENDED: &str = "SELECT position, match_id, kind = 'match_ended' FROM events
        WHERE position > $1 ORDER BY position";
    let (mut database, began) = (storage::connect(&system.database_url).await?, Instant::now());
    let (mut late, mut seen) = (Vec::new(), 0_i64);
    while !due.is_empty() {
        if began.elapsed() > FLAG_TIMEOUT {
            return Err(format!("{} flags never fell", due.len()).into());
        }
        let rows: Vec<(i64, Uuid, bool)> =
            sqlx::query_as(ENDED).bind(seen).fetch_all(&mut database).await?;
        seen = rows.last().map_or(seen, |row| row.0);
        for (_, id, _) in rows.into_iter().filter(|row| row.2) {
            let due = due.remove(&id).ok_or_else(|| format!("{id} ended with time in hand"))?;
            let since = due.elapsed().map_err(|_| format!("the flag of {id} fell early"))?;
            late.push(since.as_secs_f64() * 1000.0);
        }
        sleep(Duration::from_millis(10)).await;
    }
    Ok(late)
}
