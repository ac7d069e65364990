//! Trains the models of teban's search by self-play, and measures the search. See docs/tuning.md.

mod contest;
mod fit;
mod mates;
mod record;
mod self_play;
mod subject;
mod table;

use std::process::ExitCode;

use clap::Parser;

type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Trains and measures teban's search. Each command uses one thread, and prints lines of JSON
#[derive(Parser)]
enum Command {
    /// Play games against itself, and print their records
    Play(self_play::Args),
    /// Fit a model to the records of self-play
    Fit(fit::Args),
    /// Play against another level, another model or an outside engine
    Match(contest::Args),
    /// Time the mate solver on a file of problems
    Mates(mates::Args),
}

fn main() -> ExitCode {
    let done = match Command::parse() {
        Command::Play(args) => self_play::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Match(args) => contest::run(&args),
        Command::Mates(args) => mates::run(&args),
    };
    done.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
