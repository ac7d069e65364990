//! The `teban-history` program.

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
use teban_history::{Config, MigrateConfig, RebuildConfig};
use teban_runtime::StartError;
use tracing::level_filters::LevelFilter;

#[global_allocator]
static ALLOCATOR: tikv_jemallocator::Jemalloc = tikv_jemallocator::Jemalloc;

fn main() -> ExitCode {
    let command = Config::command()
        .subcommand(MigrateConfig::command())
        .subcommand(RebuildConfig::command())
        .args_conflicts_with_subcommands(true)
        .subcommand_negates_reqs(true);
    let arguments = teban_runtime::read_flags(command);
    let Some((name, arguments)) = arguments.subcommand() else {
        return teban_runtime::run(teban_history::start_retrying);
    };
    teban_runtime::init_logging(LevelFilter::INFO);
    match run_once(name, arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!("{name} failed: {error}");
            ExitCode::FAILURE
        }
    }
}

#[tokio::main]
async fn run_once(name: &str, arguments: &clap::ArgMatches) -> Result<(), StartError> {
    if name == "migrate" {
        teban_history::migrate_database(MigrateConfig::from_arg_matches(arguments)?).await?;
        tracing::info!("the schema is up to date");
    } else {
        let config = RebuildConfig::from_arg_matches(arguments)?;
        let matches = teban_history::rebuild_tables(config).await?;
        tracing::info!(matches, "rebuilt the tables");
    }
    Ok(())
}
