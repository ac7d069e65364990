//! Loads a gateway with whole games, one unary call for each move.

use std::time::Duration;

use clap::value_parser;
use serde_json::{Value, json};
use teban_bench::{Caller, Load, Pace, Route, SHOGI_MOVES, Script, System, Tally};

use super::MAX_SECONDS;
use crate::connection::ConnectionArgs;
use crate::duration;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::Text;

const SCRIPTS: usize = 64;
/// The longest warm-up. It fills caches and pools, and is not measured.
const WARM_UP: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Workload {
    /// Shogi at 10 min + 5 s. Both players watch, and reply to the move that they see
    Live,
    /// Blokus and shogi, with no clocks and no watchers
    Bare,
}

#[derive(clap::Args)]
#[command(after_help = "Without --url, it starts the four services on a temporary Postgres.\n\
    With --url (or TEBAN_URL) or --database-url, its matches stay in that log permanently.")]
#[command(mut_arg("url", |url| url.help("The URL of the gateway to load [default: start one]")))]
pub struct Args {
    /// How the matches are played
    #[arg(long, value_enum, default_value_t = Workload::Live, ignore_case = true)]
    workload: Workload,

    /// How many seconds to measure at peak load, and again at the fixed rate
    #[arg(long, default_value = "10", value_parser = duration::seconds_up_to(MAX_SECONDS))]
    seconds: Duration,

    /// How many matches to play at once; moves go to them in turn
    #[arg(long, default_value_t = 256, value_parser = value_parser!(u32).range(1..=1_000_000))]
    matches: u32,

    /// How many moves are in flight at peak load, with at most one per match
    #[arg(long, default_value_t = 256, value_parser = value_parser!(u16).range(1..))]
    in_flight: u16,

    /// The fixed rate, in moves per second; 0 skips that phase [default: half the peak]
    #[arg(long)]
    rate: Option<u32>,

    /// How many connections to a gateway the matches share
    #[arg(long, default_value_t = Route::CONNECTIONS as u16)]
    #[arg(value_parser = value_parser!(u16).range(1..=1000))]
    connections: u16,

    /// How many gateways to start [default: 2, or 1 for the bare workload]
    #[arg(long, conflicts_with = "url", value_parser = value_parser!(u8).range(1..=16))]
    gateways: Option<u8>,

    /// Start the four services on this database
    #[arg(long, conflicts_with = "url")]
    database_url: Option<String>,

    #[command(flatten)]
    connection: ConnectionArgs,
}

/// The load generator uses one thread, to leave the most CPU to a server on the same machine.
pub fn run(args: &Args, output: &Output) -> Result {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    tokio::task::block_in_place(move || {
        runtime.block_on(async {
            // Dropping the measurement stops the programs.
            tokio::select! {
                done = measure(args, output) => done,
                () = teban_runtime::stop_signal()? => Err(Failure::new("INTERRUPTED", "stopped")),
            }
        })
    })
}

async fn measure(args: &Args, output: &Output) -> Result {
    let say = |what: String| output.note(&Text::new().line(what));
    let (system, mut load) = if args.connection.names_a_server() {
        say(format!("loading {}; the matches will stay in its log", args.connection.url().await?));
        (None, join(args).await?)
    } else {
        let database = if args.database_url.is_some() { "the given" } else { "a temporary" };
        say(format!("no --url is given, so starting the four services on {database} Postgres"));
        let (system, load) = start(args).await.map_err(failed)?;
        (Some(system), load)
    };
    say("measuring the peak".to_owned());
    let peak_pace = Pace::InFlight(args.in_flight.into());
    load.offer(peak_pace, WARM_UP.min(args.seconds / 4)).await.map_err(failed)?;
    let cpu_seconds = || system.as_ref()?.cpu_seconds().ok();
    let before = cpu_seconds();
    let peak = load.offer(peak_pace, args.seconds).await.map_err(failed)?;
    let cpu = before.zip(cpu_seconds()).map(|(before, mut used)| {
        for (name, used) in &mut used {
            *used = (*used - before[name]) * 1e6 / peak.stored.count() as f64;
        }
        used
    });

    let rate = args.rate.map_or((peak.per_second() / 2.0).ceil(), f64::from);
    let mut fixed = None;
    if rate > 0.0 {
        say(format!("measuring {rate} moves a second"));
        fixed = Some(load.offer(Pace::PerSecond(rate), args.seconds).await.map_err(failed)?);
    }

    let (acknowledged, logged) = (load.acknowledged(), load.logged().await.map_err(failed)?);
    let mut json = json!({
        "per_second": peak.per_second(),
        "acknowledged": acknowledged,
        "logged": logged,
        "peak": peak.summary(),
        "fixed": fixed.as_ref().map(Tally::summary),
        "cpu_microseconds": cpu,
        "megabytes": system.as_ref().map(System::peak_megabytes),
    });
    let mut rows = vec![row("peak".to_owned(), &peak)];
    if let Some(fixed) = &fixed {
        let due = (rate * args.seconds.as_secs_f64()) as usize;
        let unsent = due.saturating_sub(fixed.stored.count() + fixed.refused.count());
        if unsent > due / 100 {
            output.warn(&format!(
                "the rate was not kept: {unsent} of {due} moves were never sent, and are not timed"
            ));
        }
        json["fixed"]["offered_per_second"] = Value::from(rate);
        json["fixed"]["unsent"] = Value::from(unsent);
        rows.push(row(format!("{rate} offered"), fixed));
    }
    let mut text = Text::table(["load", "moves a second", "p50 ms", "p99 ms", "refused"], &rows)
        .line(format!("{acknowledged} moves were acknowledged, and the log has {logged}"));
    if let Some(cpu) = cpu {
        let shares: Vec<_> = cpu.iter().map(|(name, used)| format!("{name} {used:.0}")).collect();
        let (total, shares) = (cpu.values().sum::<f64>(), shares.join(", "));
        text = text.line(format!("a move at the peak took {total:.0} µs of CPU time: {shares}"));
    }
    output.result(&json, &text)
}

/// Loads the given gateway. The caller plays every match.
async fn join(args: &Args) -> Result<Load> {
    let connection = &args.connection;
    // The client explains a wrong address or token better than the generator does.
    connection.connect().await?.list_games().await?;
    let (url, token) = connection.url_and_token().await?;
    let caller = Caller::new(&connection.caller()?, &token).map_err(failed)?;
    let tls_ca = connection.tls_ca().map(Into::into);
    let route = Route { urls: vec![url], tls_ca, connections: args.connections.into() };
    open(args, &route, |_| Ok(caller.clone())).await.map_err(failed)
}

/// Starts the services and loads them. Every match has its own players and tokens.
async fn start(args: &Args) -> teban_bench::Result<(System, Load)> {
    let mut system = System::start(args.database_url.clone(), Vec::new()).await?;
    for _ in 1..args.gateways.unwrap_or(if args.workload == Workload::Live { 2 } else { 1 }) {
        system.add_gateway(Vec::new()).await?;
    }
    let route = Route { connections: args.connections.into(), ..system.route() };
    let load = open(args, &route, Caller::numbered).await?;
    Ok((system, load))
}

async fn open(
    args: &Args,
    route: &Route,
    caller: impl Fn(usize) -> teban_bench::Result<Caller>,
) -> teban_bench::Result<Load> {
    let matches = args.matches as usize;
    match args.workload {
        Workload::Bare => {
            Load::open(route, &Script::mixed(SCRIPTS, 1)?, (0..matches).map(caller)).await
        }
        Workload::Live => {
            Load::open_live(route, &Script::shogi(SCRIPTS, SHOGI_MOVES, 1)?, matches, caller).await
        }
    }
}

fn row(load: String, tally: &Tally) -> [String; 5] {
    let [p50, p99] = [50, 99].map(|percent| format!("{:.2}", tally.stored.milliseconds(percent)));
    [load, format!("{:.0}", tally.per_second()), p50, p99, tally.refused.count().to_string()]
}

fn failed(error: Box<dyn std::error::Error + Send + Sync>) -> Failure {
    Failure::new("BENCH_FAILED", error.to_string())
}
