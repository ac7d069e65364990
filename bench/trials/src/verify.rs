//! Verification against live moves, and against the length of the log.

use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use teban_bench::{Caller, Load, Script, System, peak_megabytes, token};
use teban_gateway::Scope;
use teban_proto::gateway::v1::GetMatchRequest;
use tokio::process::Command;
use tokio::time::sleep;
use uuid::Uuid;

use crate::storage::{connect, grow_tenfold, head};
use crate::{Result, built, listeners};

/// The moves in a game of Blokus and one of shogi.
const TWO_GAMES: usize = 180;
const GROWTH: u32 = 10;
const READS_PER_ROUND: usize = 200;

const SOME_SHOGI: &str =
    "SELECT match_id FROM events WHERE version = 1 AND game = 'shogi' ORDER BY match_id LIMIT $1";

#[derive(clap::Args)]
pub struct Args {
    /// How often each side is timed; the median counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,

    /// How many matches are played at once
    #[arg(long, default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..=512))]
    tables: u16,
}

pub async fn run(args: Args) -> Result<Value> {
    let system = built::system(Vec::new()).await?;
    let scripts = Script::mixed(64, 1)?;
    let (mut live, mut verified) = (Vec::new(), Vec::new());
    for _ in 0..args.rounds {
        live.push(play(&system, &scripts, args.tables.into()).await?);
        verified.push(verify(&system).await?.0);
    }
    let (live, verified) = (median(live), median(verified));
    let grown = grown_system(&scripts, &args).await?;
    let (mut small, mut large) = (Samples::default(), Samples::default());
    for _ in 0..args.rounds {
        small.time_verify(&system).await?;
        large.time_verify(&grown).await?;
    }
    time_reads(
        [(&mut small, &system), (&mut large, &grown)],
        READS_PER_ROUND * usize::from(args.rounds),
    )
    .await?;
    let (small, large) = (small.summary(&system), large.summary(&grown));

    let growth = |figure: &str| {
        large[figure].as_f64().unwrap_or(f64::NAN) / small[figure].as_f64().unwrap_or(f64::NAN)
    };
    let (time, memory, read) = (
        growth("verify_seconds"),
        growth("job_megabytes").max(growth("all_megabytes")),
        growth("read_milliseconds"),
    );
    Ok(json!({
        "passed": verified / live >= 15.0 && time < 1.3 * f64::from(GROWTH) && memory < 1.3 && read < 1.3,
        "live_moves_per_second": live,
        "verified_events_per_second": verified,
        "verified_to_live": verified / live,
        "small": small,
        "large": large,
        "large_to_small": {"time": time, "memory": memory, "read": read},
    }))
}

/// Plays about two whole games for each player, and returns the acknowledged moves a second.
async fn play(system: &System, scripts: &Arc<[Script]>, tables: usize) -> Result<f64> {
    let mut load = Load::open(&system.route(), scripts, (0..tables).map(Caller::numbered)).await?;
    Ok(load.offer_moves(tables * TWO_GAMES, tables).await?.per_second())
}

/// Runs the real command. It gives events a second, the events, and the job's peak megabytes.
async fn verify(system: &System) -> Result<(f64, f64, f64)> {
    let mut command = Command::new(built::path("teban")?);
    command.env_clear().kill_on_drop(true);
    command.args(["replay", "verify", "--json", "--url", &system.gateways()[0]]);
    command.env("TEBAN_TOKEN", token("job", &[Scope::Feed])?).stdout(Stdio::piped());
    let (began, mut job, mut megabytes) = (Instant::now(), command.spawn()?, f64::NAN);
    while job.try_wait()?.is_none() {
        megabytes = peak_megabytes(&job).unwrap_or(megabytes);
        sleep(Duration::from_millis(5)).await;
    }
    let seconds = began.elapsed().as_secs_f64();
    let report: Value = serde_json::from_slice(&job.wait_with_output().await?.stdout)?;
    let events = head(&system.database_url).await?;
    if report["events"] != events || report["mismatches"] != 0 {
        return Err(format!("the log has {events} sound events, but the job says {report}").into());
    }
    Ok((events as f64 / seconds, events as f64, megabytes))
}

/// A second system that has played as much, with its log then copied to ten times the length.
async fn grown_system(scripts: &Arc<[Script]>, args: &Args) -> Result<System> {
    let system = built::system(Vec::new()).await?;
    for _ in 0..args.rounds {
        play(&system, scripts, args.tables.into()).await?;
    }
    grow_tenfold(&system.database_url).await?;
    Ok(system)
}

#[derive(Default)]
struct Samples {
    events: f64,
    seconds: Vec<f64>,
    megabytes: Vec<f64>,
    read_milliseconds: Vec<f64>,
}

impl Samples {
    async fn time_verify(&mut self, system: &System) -> Result {
        let (rate, events, megabytes) = verify(system).await?;
        self.events = events;
        self.seconds.push(events / rate);
        self.megabytes.push(megabytes);
        Ok(())
    }

    fn summary(self, system: &System) -> Value {
        let (job, peaks) = (median(self.megabytes), system.peak_megabytes());
        let services = peaks.values().filter_map(Value::as_f64);
        json!({
            "events": self.events,
            "verify_seconds": median(self.seconds),
            "job_megabytes": job,
            "all_megabytes": job + services.sum::<f64>(),
            "service_megabytes": peaks,
            "read_milliseconds": median(self.read_milliseconds),
        })
    }
}

/// Reads shogi matches from each system in turn.
async fn time_reads(sides: [(&mut Samples, &System); 2], reads: usize) -> Result {
    let mut readers = Vec::new();
    for (samples, system) in sides {
        let client = listeners::client(&system.gateways()[0]).await?;
        let ids = sqlx::query_scalar(SOME_SHOGI).bind(reads as i64);
        let ids: Vec<Uuid> = ids.fetch_all(&mut connect(&system.database_url).await?).await?;
        readers.push((samples, client, ids.into_iter().cycle()));
    }
    for _ in 0..reads {
        for (samples, client, ids) in &mut readers {
            let match_id = ids.next().ok_or("the log has no shogi")?.to_string();
            // A read at a version takes the whole match from Postgres, past the gateway's cache.
            let began = Instant::now();
            client.get_match(GetMatchRequest { match_id, version: Some(1), seat: None }).await?;
            samples.read_milliseconds.push(began.elapsed().as_secs_f64() * 1000.0);
        }
    }
    Ok(())
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
