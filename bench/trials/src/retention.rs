//! Steady play with a rolling expiry: the database must stop growing, and moves must stay quick.

use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use teban_bench::{Script, System, token};
use teban_client::Client;
use teban_gateway::Scope;
use teban_proto::gateway::v1::ErasePlayerRequest;
use teban_proto::log::v1::Seat;
use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval, sleep};

use crate::player::{LONG_CLOCK, Player, sudden_death};
use crate::{Result, built, host, storage};

const MATCHES: u32 = 16;
const RUNS_PER_PERIOD: u32 = 10;
/// The database reaches its steady size in these.
const WARM_UP_PERIODS: u32 = 2;
const PERIODS: u32 = 10;
const BYSTANDER_PAUSE: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub struct Args {
    /// The retention period, in seconds
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,

    /// The moves offered each second
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    rate: u32,
}

/// When each of the bystander's moves was sent, and how long it took.
type Moves = Arc<Mutex<Vec<(Instant, Duration)>>>;

pub async fn run(args: Args) -> Result<Value> {
    let (system, scripts) = (built::system(Vec::new()).await?, Script::mixed(MATCHES as usize, 1)?);
    let (empty, moves, mut players) = (Size::of(&system).await?, Moves::default(), JoinSet::new());
    let pause = Duration::from_secs(MATCHES.into()) / args.rate;
    let mut first_table = JoinSet::new();
    first_table.spawn(play(system.gateways(), scripts.clone(), 0, pause, None));
    for table in 1..MATCHES {
        players.spawn(play(system.gateways(), scripts.clone(), table, pause, None));
    }
    players.spawn(play(system.gateways(), scripts, MATCHES, BYSTANDER_PAUSE, Some(moves.clone())));
    tokio::select! {
        report = measure(&system, Duration::from_secs(args.seconds.into()), empty, &moves, first_table) => report,
        Some(ended) = players.join_next() => Err(ended?.err().unwrap_or("a player left".into())),
    }
}

async fn measure(
    system: &System,
    period: Duration,
    empty: Size,
    moves: &Moves,
    mut first_table: JoinSet<Result>,
) -> Result<Value> {
    let host = Client::new(&system.gateways()[0], &token("operator", &[Scope::Host])?)?;
    let began = Instant::now();
    sleep(period).await;
    let (quiet, filled) = (began..Instant::now(), Size::of(system).await?);
    let event_bytes = (filled.bytes - empty.bytes) / filled.events;

    keep_expiring(&host, period, WARM_UP_PERIODS).await?;
    let (began, first) = (Instant::now(), Size::of(system).await?);
    let runs = keep_expiring(&host, period, PERIODS).await?;
    let (rolling, last) = (began..Instant::now(), Size::of(system).await?);
    let passed_bytes = (last.events - first.events) * event_bytes;
    let growth = (last.bytes - first.bytes) / passed_bytes;

    // Its host caused all of its events, and would be refused while being erased.
    if let Some(ended) = first_table.try_join_next() {
        ended??;
    }
    first_table.shutdown().await;
    let began = Instant::now();
    let mut erasure = ErasePlayerRequest { player_id: "host0".to_owned(), ..Default::default() };
    host::erase(&host, &mut erasure).await?;
    let (erasing, began) = (began..Instant::now(), Instant::now());
    let backlog = host::expire(&host, Duration::ZERO, Default::default()).await?;
    let emptying = began..Instant::now();

    let moves = moves.lock().map_err(|_| "the bystander panicked")?;
    let median = |spans: &[Range<Instant>]| {
        let within = moves.iter().filter(|(sent, _)| spans.iter().any(|span| span.contains(sent)));
        let mut times = Vec::from_iter(within.map(|(_, time)| time.as_secs_f64() * 1000.0));
        times.sort_by(f64::total_cmp);
        times.get(times.len() / 2).copied()
    };
    let base = median(&[quiet]).ok_or("the bystander made no move")?;
    let ratio = |spans: &[Range<Instant>]| median(spans).map(|median| median / base);
    let per_second = backlog as f64 / (emptying.end - emptying.start).as_secs_f64();
    let ratios = [ratio(&[rolling]), ratio(&runs), ratio(&[emptying]), ratio(&[erasing])];
    Ok(json!({
        "passed": growth < 0.05 && ratios[0].is_some_and(|ratio| ratio < 2.0),
        "events": last.events - first.events,
        "bytes_per_event": event_bytes,
        "megabytes": {"first": first.bytes / 1e6, "last": last.bytes / 1e6, "passed": passed_bytes / 1e6},
        "growth": growth,
        "p50_ms": base,
        "latency_ratios": {"rolling": ratios[0], "during_runs": ratios[1], "emptying": ratios[2], "erasing": ratios[3]},
        "removed_per_second": per_second,
    }))
}

/// Gives the time that each run took.
async fn keep_expiring(
    host: &Client,
    period: Duration,
    periods: u32,
) -> Result<Vec<Range<Instant>>> {
    let (mut ticks, mut runs) = (interval(period / RUNS_PER_PERIOD), Vec::new());
    ticks.tick().await;
    for _ in 0..periods * RUNS_PER_PERIOD {
        ticks.tick().await;
        let began = Instant::now();
        host::expire(host, period, Default::default()).await?;
        runs.push(began..Instant::now());
    }
    Ok(runs)
}

/// Plays one rated match with clocks after another, between the same players.
async fn play(
    gateways: Vec<String>,
    scripts: Arc<[Script]>,
    table: u32,
    pause: Duration,
    timed: Option<Moves>,
) -> Result {
    let mut host =
        Player::connect(&format!("host{table}"), &gateways, Arc::default())?.into_host()?;
    let mut ticks = interval(pause);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    for script in scripts.iter().cycle().skip(table as usize) {
        let seat = |seat| Seat { player_id: format!("player{table}-{seat}"), ..Default::default() };
        let (seats, clock) =
            ((0..script.seats).map(seat).collect(), Some(sudden_death(LONG_CLOCK)));
        let id = host.create_with(script, seats, clock).await?.match_id.parse()?;
        for (index, text) in script.moves.iter().enumerate() {
            ticks.tick().await;
            let sent = Instant::now();
            host.play(id, index, text).await?;
            if let Some(timed) = &timed {
                timed.lock().map_err(|_| "the trial panicked")?.push((sent, sent.elapsed()));
            }
        }
    }
    Ok(())
}

struct Size {
    bytes: f64,
    /// All that have ever been stored.
    events: f64,
}

impl Size {
    async fn of(system: &System) -> Result<Self> {
        const READ: &str = "
            SELECT pg_database_size(current_database())::float8,
                (position - (SELECT count(*) FROM notices))::float8
            FROM log_head";
        let mut database = storage::connect(&system.database_url).await?;
        let (bytes, events) = sqlx::query_as(READ).fetch_one(&mut database).await?;
        Ok(Self { bytes, events })
    }
}
