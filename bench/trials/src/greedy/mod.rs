//! The greedy trial: one ordinary player pushes as hard as the limits allow, beside a bystander.

mod bystander;
mod files;
mod kits;
mod load;
mod player;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::ValueEnum;
use serde_json::{Map, Value, json};
use sqlx::PgConnection;
use teban_bench::{Script, Settings};
use teban_gateway::PLAYER_LIMITS;
use tokio::time::sleep;

use self::bystander::Game;
pub use self::load::Load;
pub use self::player::GreedyPlayer;
use crate::{Result, built, storage};

const MAX_MOVE_TIME: Duration = Duration::from_millis(500);
const MAX_MEGABYTES: f64 = 300.0;
/// Nearly three times history's pools: a cancelled query's connection may overlap its replacement.
const MAX_CONNECTIONS: i64 = 48;

#[derive(clap::Args)]
pub struct Args {
    /// Run only these loads, separated by commas
    #[arg(long, value_delimiter = ',')]
    load: Vec<Load>,

    /// How long each load pushes, once its matches are set up
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=60))]
    seconds: u16,
}

pub async fn run(args: Args) -> Result<Value> {
    let loads = if args.load.is_empty() { Load::value_variants() } else { &args.load };
    let mut reports = Map::new();
    for &load in loads {
        let report = measure(load, Duration::from_secs(args.seconds.into())).await?;
        eprintln!("{load}: {report}");
        reports.insert(load.to_string(), report);
    }
    let passed = reports.values().all(|report| report["passed"] == true);
    Ok(json!({"passed": passed, "loads": reports}))
}

/// Restores the default limits on a player, which the trials lift: an empty variable counts as unset.
pub fn default_limits() -> Settings {
    PLAYER_LIMITS.map(|(_, variable)| (variable, String::new())).into()
}

/// On a new system, so that each load has a peak memory of its own.
async fn measure(load: Load, time: Duration) -> Result<Value> {
    let system = built::system(default_limits()).await?;
    let (gateway, is_over) = (system.gateways().remove(0), Arc::new(AtomicBool::new(false)));
    let mut database = storage::connect(&system.database_url).await?;
    let bytes_before = database_bytes(&mut database).await?;

    // As tasks, so that they never wait for this one to make or read a large message.
    let spawn = |game| tokio::spawn(bystander::play(game, gateway.clone(), is_over.clone()));
    let shogi = spawn(Game::Shogi(Script::shogi(1, 120, 1)?));
    let skills = spawn(Game::Skills);
    let bots = (load == Load::Bots)
        .then(|| tokio::spawn(bystander::count_flagged_bots(gateway.clone(), is_over.clone())));

    let player = GreedyPlayer::new(&gateway, 0)?;
    let push = async {
        let pushed = load.push(&player, &system.database_url, time).await;
        is_over.store(true, Ordering::Relaxed);
        pushed
    };
    let ((), (connections, blocked)) =
        tokio::try_join!(push, peak_connections(&mut database, &is_over))?;
    let (shogi, skills) = (shogi.await??, skills.await??);
    let flagged_bots = match bots {
        Some(bots) => Some(bots.await??),
        None => None,
    };

    let megabytes = system.peak_megabytes();
    let is_small = |peak: &Value| peak.as_f64().is_some_and(|peak| peak < MAX_MEGABYTES);
    let passed = [&shogi, &skills].iter().all(|moves| moves.were_served_within(MAX_MOVE_TIME))
        && flagged_bots.is_none_or(|count| count == 0)
        && megabytes.values().all(is_small)
        && connections <= MAX_CONNECTIONS
        // Reads that never reached the lock show nothing.
        && (load != Load::LockedReads || blocked > 0);
    Ok(json!({
        "passed": passed,
        "greedy_calls": player.outcomes(),
        "shogi": shogi.summary(),
        "skills": skills.summary(),
        "flagged_bots": flagged_bots,
        "peak_megabytes": megabytes,
        "peak_connections": connections,
        "peak_blocked_connections": blocked,
        "database_growth_bytes": database_bytes(&mut database).await? - bytes_before,
    }))
}

async fn database_bytes(database: &mut PgConnection) -> Result<i64> {
    let size = sqlx::query_scalar("SELECT pg_database_size(current_database())");
    Ok(size.fetch_one(database).await?)
}

/// The most connections at once, and the most of them that waited for the lock on a table.
async fn peak_connections(database: &mut PgConnection, is_over: &AtomicBool) -> Result<(i64, i64)> {
    const COUNT: &str = "SELECT count(*), count(*) FILTER (WHERE wait_event = 'relation')
        FROM pg_stat_activity WHERE backend_type = 'client backend'";
    let mut peak = (0, 0);
    while !is_over.load(Ordering::Relaxed) {
        let (all, blocked) = sqlx::query_as(COUNT).fetch_one(&mut *database).await?;
        peak = (peak.0.max(all), peak.1.max(blocked));
        sleep(Duration::from_millis(100)).await;
    }
    Ok(peak)
}
