//! The `main` of a service.

use std::process::ExitCode;

use tokio::runtime::{Builder, Runtime};
use tracing::level_filters::LevelFilter;

use crate::{Running, StartError, init_logging, stop_signal};

const THREADS_VARIABLE: &str = "TOKIO_WORKER_THREADS";

/// Reads a service's flags and variables, starts it, and stops it on SIGINT or SIGTERM.
pub fn run<C: clap::Parser>(start: impl AsyncFnOnce(C) -> Result<Running, StartError>) -> ExitCode {
    let flags = crate::read_flags(C::command());
    let config = C::from_arg_matches(&flags).unwrap_or_else(|error| error.exit());
    init_logging(LevelFilter::INFO);
    let served = runtime().and_then(|runtime| {
        runtime.block_on(async {
            let mut stop = Box::pin(stop_signal()?);
            let mut running = tokio::select! {
                running = start(config) => running?,
                () = &mut stop => return Ok(()),
            };
            tracing::info!(address = %running.address(), "serving");
            tokio::select! {
                () = stop => {}
                error = running.failed() => return Err(error),
            }
            running.stop().await;
            Ok(())
        })
    });
    match served {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!("cannot start: {error}");
            ExitCode::FAILURE
        }
    }
}

/// A call passes through several tasks, and costs far more when they run on different cores. So one
/// core is left to the kernel, a sidecar and the games' own threads, unless tokio's variable is set.
fn runtime() -> Result<Runtime, StartError> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = match std::env::var_os(THREADS_VARIABLE).filter(|text| !text.is_empty()) {
        None => (cores - 1).max(1),
        Some(text) => (text.to_str().and_then(|text| text.parse().ok()))
            .filter(|threads| (1..=1024).contains(threads))
            .ok_or_else(|| format!("{THREADS_VARIABLE} must be a number from 1 to 1024"))?,
    };
    Ok(Builder::new_multi_thread().worker_threads(threads).enable_all().build()?)
}
