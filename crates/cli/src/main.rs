//! The teban command line.

mod commands;
mod confirm;
mod connection;
mod data_dir;
mod duration;
mod engines;
mod failure;
mod notation;
mod output;
mod position;
mod record_files;
mod render;
mod seating;
mod stack;
mod terms;
mod text_file;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use tracing::level_filters::LevelFilter;

use crate::commands::Command;
use crate::failure::Failure;
use crate::output::Output;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const WRONG_USAGE: u8 = 2;

/// A referee and record keeper for turn-based games
#[derive(Parser)]
#[command(name = "teban", version, after_help = "New here? Try `teban demo`.")]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print the result as one line of JSON, and everything else to standard error
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

/// When invoked under the name of one of the four services, this program runs that service.
fn main() -> ExitCode {
    let called = std::env::args_os().next().map(PathBuf::from).unwrap_or_default();
    match called.file_name().and_then(|name| name.to_str()) {
        Some("teban-rules") => teban_runtime::run(teban_rules::start),
        Some("teban-simulation") => teban_runtime::run(teban_simulation::start),
        Some("teban-history") => teban_runtime::run(teban_history::start),
        Some("teban-gateway") => teban_runtime::run(teban_gateway::start),
        _ => run_command(),
    }
}

#[tokio::main]
async fn run_command() -> ExitCode {
    let flags = teban_runtime::without_empty_variables(Cli::command()).try_get_matches();
    let cli = match flags.and_then(|flags| Cli::from_arg_matches(&flags)) {
        Ok(cli) => cli,
        Err(error) => return explain_usage(&error),
    };
    teban_runtime::init_terminal_logging(LevelFilter::WARN);
    let output = Output::new(cli.json);
    match cli.command.run(&output).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            output.failure(&failure);
            if failure.reason == Failure::WRONG_USAGE {
                WRONG_USAGE.into()
            } else {
                ExitCode::FAILURE
            }
        }
    }
}

/// How to run this program. Under `cargo run`, it is not on the PATH.
fn program() -> &'static str {
    if std::env::var_os("CARGO").is_some() { "cargo run --" } else { "teban" }
}

fn explain_usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        // clap returns help and the version as errors. A closed pipe is not a failure here.
        let _ = error.print();
        return ExitCode::SUCCESS;
    }
    let json = std::env::args_os().any(|argument| argument == "--json");
    Output::new(json).wrong_usage(&error.render().to_string());
    ExitCode::from(WRONG_USAGE)
}
