//! Moves under five times the load that the system can store, and beside heavy simulation.

mod cores;

use std::cell::Cell;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use serde_json::{Value, json};
use teban_bench::{
    Answer, Call, Caller, Connection, Load, Pace, Script, Service, Settings, System, Tally, token,
};
use teban_gateway::Scope;
use teban_proto::gateway::v1::{RunPlayoutsRequest, Subject};

use self::cores::Cores;
use crate::{Result, built};

/// Far more than the gateway's concurrency limit.
const MATCHES: usize = 4096;
/// Far more than it can also keep waiting for a refusal.
const CROWD: usize = 12_000;
const OVERLOAD: f64 = 5.0;
/// The peak is the better of these. The second is all that the gateway takes by default.
const IN_FLIGHT: [usize; 2] = [256, 512];
/// Twice what the simulation service takes by default.
const SIMULATORS: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// How long each overload phase is measured. Each latency phase takes half as long
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..))]
    seconds: u16,
}

pub async fn run(args: Args) -> Result<Value> {
    let (time, cores) = (Duration::from_secs(args.seconds.into()), Cores::halves()?);

    let (system, mut load) = start(&cores, Vec::new(), MATCHES).await?;
    let fewer = load.offer(Pace::InFlight(IN_FLIGHT[0]), time / 2).await?;
    let more = load.offer(Pace::InFlight(IN_FLIGHT[1]), time / 2).await?;
    let peak = if fewer.per_second() > more.per_second() { fewer } else { more };
    let peak_megabytes = megabytes(&system)?;
    let alone = load.offer(Pace::InFlight(1), time / 2).await?;
    let (beside, busy, job) = beside_simulations(&system, &mut load, time / 2).await?;
    drop(system);

    let phase =
        |settings, matches| overload(&cores, (settings, matches), (&peak, peak_megabytes), time);
    let (slowed, withstands) = phase(Vec::new(), MATCHES).await?;
    let unpaced = vec![("TEBAN_MAX_REFUSAL_RATE", "0".to_owned())];
    let (flood, withstands_flood) = phase(unpaced, MATCHES).await?;
    let (crowd, withstands_crowd) = phase(Vec::new(), CROWD).await?;
    let latency = beside.stored.milliseconds(50) / alone.stored.milliseconds(50);
    let moves_first =
        busy > 0 && beside.refused.count() == 0 && beside.stored.milliseconds(99) < job / 10.0;
    Ok(json!({
        "passed": withstands && withstands_flood && withstands_crowd && moves_first,
        "cores": {"system": cores.system.len(), "generator": cores.generator.len()},
        "peak": peak.summary(),
        "peak_megabytes": peak_megabytes,
        "overload": slowed,
        "flood": flood,
        "crowd": crowd,
        "alone": alone.summary(),
        "beside_simulations": beside.summary(),
        "simulation_milliseconds": job,
        "simulations_refused": busy,
        "beside_to_alone_latency": latency,
    }))
}

/// On a new system, so that each side plays the same moves and has a peak memory of its own.
async fn overload(
    cores: &Cores,
    (settings, matches): (Settings, usize),
    (peak, peak_megabytes): (&Tally, f64),
    time: Duration,
) -> Result<(Value, bool)> {
    let (system, mut load) = start(cores, settings, matches).await?;
    let tally = load.offer(Pace::PerSecond(OVERLOAD * peak.per_second()), time).await?;
    // Only an answer shows that a move reached the gateway.
    let answered = (tally.stored.count() + tally.refused.count()) as f64 / tally.seconds;
    let stored = tally.per_second() / peak.per_second();
    let memory = megabytes(&system)? / peak_megabytes;
    let mut report = tally.summary();
    report["answered_per_second"] = answered.into();
    report["refusal_p50_ms"] = tally.refused.milliseconds(50).into();
    report["to_peak"] =
        json!({"answered": answered / peak.per_second(), "stored": stored, "memory": memory});
    Ok((report, tally.refused.count() > 0 && stored >= 0.7 && memory < 2.0))
}

async fn start(cores: &Cores, settings: Settings, matches: usize) -> Result<(System, Load)> {
    cores::move_to(&cores.system).await?;
    let system = built::system(settings).await?;
    cores::move_to(&cores.generator).await?;
    let (scripts, callers) = (Script::mixed(64, 1)?, (0..matches).map(Caller::numbered));
    let load = Load::open(&system.route(), &scripts, callers).await?;
    Ok((system, load))
}

fn megabytes(system: &System) -> Result<f64> {
    Ok(system.program(Service::Gateway).peak_megabytes().ok_or("the gateway has ended")?)
}

/// Plays one move at a time. It counts the simulations refused, which show that the queue is full,
/// and gives the milliseconds that one takes alone.
async fn beside_simulations(
    system: &System,
    load: &mut Load,
    time: Duration,
) -> Result<(Tally, u32, f64)> {
    let connection = Connection::connect(&system.gateways()[0], None).await?;
    let analyst = Caller::new("analyst", &token("analyst", &[Scope::Host])?)?;
    let subject = Some(Subject { game: "blokus".to_owned(), ..Default::default() });
    let request = RunPlayoutsRequest { subject, playouts: 100_000, seed: 0 };
    let call = Call::new("/teban.gateway.v1.SimulationService/RunPlayouts", &request);
    let began = Instant::now();
    connection.call(&analyst, &call).await?;
    let job = began.elapsed().as_secs_f64() * 1000.0;
    let busy = Cell::new(0);
    let simulate = async || -> Result {
        loop {
            if let Answer::Refused = connection.call(&analyst, &call).await? {
                busy.set(busy.get() + 1);
                tokio::time::sleep(Duration::from_millis(250)).await;
            }
        }
    };
    tokio::select! {
        Err(error) = try_join_all((0..SIMULATORS).map(|_| simulate())) => Err(error),
        tally = load.offer(Pace::InFlight(1), time) => Ok((tally?, busy.get(), job)),
    }
}
