//! The `main` of a service.

use std::process::ExitCode;

use tokio::runtime::{Builder, Runtime};
use tracing::level_filters::LevelFilter;

use crate::{Running, StartError, init_logging, stop_signal};

/// Reads a service's flags and variables, starts it, and stops it on SIGINT or SIGTERM.
pub fn run<C: clap::Parser>(start: impl AsyncFnOnce(C) -> Result<Running, StartError>) -> ExitCode {
    let flags = crate::read_flags(C::command());
    let config = C::from_arg_matches(&flags).unwrap_or_else(|error| error.exit());
    init_logging(LevelFilter::INFO);
    let served = runtime().map_err(StartError::from).and_then(|runtime| {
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
fn runtime() -> std::io::Result<Runtime> {
    let mut builder = Builder::new_multi_thread();
    if std::env::var_os("TOKIO_WORKER_THREADS").is_none() {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        builder.worker_threads((cores - 1).max(1));
    }
    builder.enable_all().build()
}
