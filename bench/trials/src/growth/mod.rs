//! What a move costs on a long log, among many matches, late in a game and through two gateways.

mod grown;

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use teban_bench::{Caller, Driver, Load, Pace, Route, SHOGI_MOVES, Script, System, Tally};

use crate::{Result, built, storage};

const ROUNDS: u32 = 10;
const EARLY_MOVE: usize = 5;
const MAX_MEGABYTES: f64 = 300.0;

#[derive(clap::Args)]
pub struct Args {
    /// The minimum number of events in the long log
    #[arg(long, default_value_t = 10_000_000)]
    events: u32,

    /// How many of its matches are open
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(2..))]
    open: u32,

    /// How many matches are played at once. A quarter as many games are copied
    #[arg(long, default_value_t = 256, value_parser = clap::value_parser!(u16).range(4..=512))]
    matches: u16,

    /// The move of a shogi game that is compared with move 5
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u16).range(5..=1000))]
    late_move: u16,

    /// How long each side of a comparison is measured, in ten rounds
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=600))]
    seconds: u16,
}

pub async fn run(args: Args) -> Result<Value> {
    let (time, matches) = (Duration::from_secs(args.seconds.into()), usize::from(args.matches));
    let scripts = Script::mixed(matches / 4, 1)?;
    let long = built::system(Vec::new()).await?;
    let (events, mut open) = grown::grow(&long, &scripts, args.events, args.open).await?;
    let mut empty = built::system(Vec::new()).await?;

    // These few are left out of the spread, so that no gateway has seen them.
    let few = open.split_off(open.len() - matches.min(open.len() / 2));
    let (count, mut many) = (open.len(), Load::of(open).await?);
    let spread = [many.offer_moves(count, matches).await?, many.offer_moves(count, matches).await?];
    many.logged().await?;
    let old_matches = old_matches(&empty.route(), &scripts, few).await?;
    let new_matches = compare([&empty.route(), &long.route()], &scripts, matches, time).await?;
    let bytes = bytes_per_move(&empty).await?;
    let megabytes = long.peak_megabytes();
    drop(long);
    let live_bytes = live_bytes_per_move(matches, time).await?;
    let baseline = new_matches["per_second"][1].as_f64().unwrap_or(f64::NAN);
    let [first, second] = spread.map(
        |round| json!({"moves": round.stored.count(), "per_second": round.per_second(), "ratio": round.per_second() / baseline}),
    );

    let one = empty.route();
    let late = late_move(&one, matches, args.late_move.into()).await?;
    empty.add_gateway(Vec::new()).await?;
    let two_gateways = compare([&one, &empty.route()], &scripts, matches, time).await?;

    let is_under = |figure: &Value, bound: f64| figure.as_f64().is_some_and(|value| value < bound);
    Ok(json!({
        "passed": is_under(&new_matches["latency_ratio"], 1.5)
            && is_under(&new_matches["cost_ratio"], 1.5)
            && is_under(&old_matches["cached"]["latency_ratio"], 1.5)
            && second["ratio"].as_f64().is_some_and(|ratio| ratio >= 0.5)
            && megabytes.values().all(|peak| is_under(peak, MAX_MEGABYTES))
            && is_under(&late["latency_ratio"], 2.0)
            && is_under(&late["cost_ratio"], 2.0),
        "events": events,
        "open_matches": args.open,
        "new_matches": new_matches,
        "old_matches": old_matches,
        "megabytes": megabytes,
        "spread": {"first_round": first, "second_round": second},
        "bytes_per_move": {"bare": bytes, "live": live_bytes},
        "late_move": late,
        "two_gateways": two_gateways,
    }))
}

async fn drivers(route: &Route, scripts: &Arc<[Script]>, count: usize) -> Result<Load> {
    Load::open(route, scripts, (0..count).map(Caller::numbered)).await
}

/// Takes the two routes in turn: with one match alone, and then with many at once.
async fn compare(
    routes: [&Route; 2],
    scripts: &Arc<[Script]>,
    matches: usize,
    time: Duration,
) -> Result<Value> {
    let mut tallies = <[[Tally; 2]; 2]>::default();
    for (count, tallies) in [1, matches].into_iter().zip(&mut tallies) {
        let mut loads =
            [drivers(routes[0], scripts, count).await?, drivers(routes[1], scripts, count).await?];
        for _ in 0..ROUNDS {
            for (load, tally) in loads.iter_mut().zip(&mut *tallies) {
                tally.add(load.offer(Pace::InFlight(count), time / ROUNDS).await?);
            }
        }
        for load in loads {
            load.logged().await?;
        }
    }
    Ok(comparison(&tallies[0], &tallies[1]))
}

/// Times single moves in stored matches, alternating with new matches on the empty log. The first
/// move in each stored match makes the gateway read it.
async fn old_matches(empty: &Route, scripts: &Arc<[Script]>, old: Vec<Driver>) -> Result<Value> {
    let count = old.len();
    let mut loads = [drivers(empty, scripts, count).await?, Load::of(old).await?];
    let first = in_turn(&mut loads, count, 1).await?;
    let later = in_turn(&mut loads, 4 * count, 1).await?;
    for load in loads {
        load.logged().await?;
    }
    Ok(json!({"not_cached": latencies(&first), "cached": latencies(&later)}))
}

/// Has each side make `count` moves at once, so many times.
async fn in_turn(loads: &mut [Load; 2], rounds: usize, count: usize) -> Result<[Tally; 2]> {
    let mut tallies = <[Tally; 2]>::default();
    for _ in 0..rounds {
        for (load, tally) in loads.iter_mut().zip(&mut tallies) {
            tally.add(load.offer_moves(count, count).await?);
        }
    }
    Ok(tallies)
}

/// Times the move itself alone in each of the games, and the ten after it in all at once.
async fn late_move(route: &Route, matches: usize, late: usize) -> Result<Value> {
    let scripts = Script::shogi(16, late as u32 + 2 * ROUNDS, 1)?;
    let before = async |number: usize| -> Result<Load> {
        let mut load = drivers(route, &scripts, matches).await?;
        for _ in 1..number {
            load.offer_moves(matches, matches).await?;
        }
        let is_there = load.logged().await? == (number - 1) * matches;
        if is_there { Ok(load) } else { Err(format!("a move before {number} was refused").into()) }
    };
    let mut loads = [before(EARLY_MOVE).await?, before(late).await?];
    let alone = in_turn(&mut loads, matches, 1).await?;
    Ok(comparison(&alone, &in_turn(&mut loads, ROUNDS as usize, matches).await?))
}

/// Compares the second side with the first.
fn comparison(alone: &[Tally; 2], together: &[Tally; 2]) -> Value {
    let (mut json, rates) = (latencies(alone), together.each_ref().map(Tally::per_second));
    json["per_second"] = json!(rates);
    json["cost_ratio"] = json!(rates[0] / rates[1]);
    json
}

fn latencies(alone: &[Tally; 2]) -> Value {
    let medians = alone.each_ref().map(|tally| tally.stored.milliseconds(50));
    json!({"p50_ms": medians, "latency_ratio": medians[1] / medians[0]})
}

async fn live_bytes_per_move(matches: usize, time: Duration) -> Result<Value> {
    let (system, scripts) = (built::system(Vec::new()).await?, Script::shogi(64, SHOGI_MOVES, 1)?);
    let mut load = Load::open_live(&system.route(), &scripts, matches, Caller::numbered).await?;
    load.offer(Pace::InFlight(matches), 2 * time).await?;
    bytes_per_move(&system).await
}

/// On disk, in a log that only real moves have written.
async fn bytes_per_move(system: &System) -> Result<Value> {
    const SIZES: &str = "
        SELECT sum(pg_table_size(relid))::float8, sum(pg_indexes_size(relid))::float8,
            (SELECT count(*) FROM events WHERE kind = 'action_accepted')::float8
        FROM pg_stat_user_tables";
    let mut database = storage::connect(&system.database_url).await?;
    let (rows, indexes, moves): (f64, f64, f64) =
        sqlx::query_as(SIZES).fetch_one(&mut database).await?;
    Ok(json!({"tables": rows / moves, "indexes": indexes / moves}))
}
