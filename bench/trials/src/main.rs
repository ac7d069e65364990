//! Fault tests and benchmarks on teban's real programs, all on loopback.

mod bots;
mod built;
mod clocks;
mod deployment;
mod faults;
mod greedy;
mod growth;
mod host;
mod ledger;
mod listeners;
mod lists;
mod overload;
mod player;
mod proxy;
mod retention;
mod seekers;
mod storage;
mod upgrade;
mod verify;
mod write;

use std::process::ExitCode;

use clap::Parser;
use teban_bench::Result;

/// Runs the programs in the same folder as this one on a private Postgres, and prints one line of JSON
#[derive(Parser)]
enum Trial {
    /// Break things while clients play, then check that no move was lost and no clock was unfair
    Faults(faults::Args),
    /// Time a bystander's moves while one player pushes as hard as the default limits allow
    Greedy(greedy::Args),
    /// Time `teban replay verify` against live moves, and on a log ten times as long
    Verify(verify::Args),
    /// Offer five times the moves that can be stored, and time moves beside heavy simulation
    Overload(overload::Args),
    /// Measure an idle system with running clocks, and time moves beside a crowd of watchers
    Clocks(clocks::Args),
    /// Time moves on a long log, in many matches, late in a game and through two gateways
    Growth(growth::Args),
    /// Time lists and leaderboards on a million matches, beside a small log
    Lists(lists::Args),
    /// Play steadily while old matches expire, and measure the database and a bystander's moves
    Retention(retention::Args),
    /// Have many players look for a match through two gateways, and kill one midway
    Seekers(seekers::Args),
    /// Replace the replicas of an earlier release with this build's, one at a time and under load
    Upgrade(upgrade::Args),
}

#[tokio::main]
async fn main() -> Result<ExitCode> {
    let trial = async {
        match Trial::parse() {
            Trial::Faults(args) => faults::run(args).await,
            Trial::Greedy(args) => greedy::run(args).await,
            Trial::Verify(args) => verify::run(args).await,
            Trial::Overload(args) => overload::run(args).await,
            Trial::Clocks(args) => clocks::run(args).await,
            Trial::Growth(args) => growth::run(args).await,
            Trial::Lists(args) => lists::run(args).await,
            Trial::Retention(args) => retention::run(args).await,
            Trial::Seekers(args) => seekers::run(args).await,
            Trial::Upgrade(args) => upgrade::run(args).await,
        }
    };
    // Dropping the trial stops its programs.
    let report = tokio::select! {
        report = trial => report?,
        () = teban_runtime::stop_signal()? => return Err("interrupted".into()),
    };
    println!("{report}");
    Ok(if report["passed"] == true { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
