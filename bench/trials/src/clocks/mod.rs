//! What running clocks cost an idle system, and what one match's watchers cost another match.

mod idle;
mod watchers;

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use teban_bench::{Script, System};

use crate::player::Player;
use crate::{Result, built};

#[derive(clap::Args)]
pub struct Args {
    /// How many clocks run
    #[arg(long, default_value_t = 10_000)]
    clocks: u32,

    /// How many clients watch the one match
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u16).range(1..=9000))]
    watchers: u16,

    /// How long the idle system is measured, and the latency with and without watchers
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u16).range(1..=60))]
    seconds: u16,
}

pub async fn run(args: Args) -> Result<Value> {
    let system = built::system(Vec::new()).await?;
    let (time, scripts) = (Duration::from_secs(args.seconds.into()), Script::mixed(2, 1)?);
    let shogi = &scripts[1];
    let idle = idle::measure(&system, shogi, args.clocks, time).await?;
    let watched = watchers::measure(&system, shogi, args.watchers.into(), time).await?;
    let passed = idle["passed"] == true && watched["passed"] == true;
    Ok(json!({"passed": passed, "idle": idle, "watched": watched}))
}

fn player(system: &System, name: &str) -> Result<Player> {
    Player::connect(name, &system.gateways(), Arc::default())
}

fn percentile(milliseconds: &[f64], percent: usize) -> f64 {
    let mut sorted = milliseconds.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len().saturating_sub(1) * percent / 100).copied().unwrap_or(f64::NAN)
}

fn summary(milliseconds: &[f64]) -> Value {
    json!({
        "count": milliseconds.len(),
        "median_milliseconds": percentile(milliseconds, 50),
        "p99_milliseconds": percentile(milliseconds, 99),
        "most_milliseconds": percentile(milliseconds, 100),
    })
}
