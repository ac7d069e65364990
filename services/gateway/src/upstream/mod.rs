//! The services behind the gateway.

mod abilities;
mod concurrency;
mod games;
mod history;
mod listing;
mod probe;
mod rules;
mod screen;
mod simulation;

use std::time::Duration;

pub use abilities::Chooser;
pub use concurrency::Work;
use futures_util::FutureExt;
pub use games::Games;
pub use history::{Appended, History, MAX_SHORT_MATCHES, require_commit_size};
pub use listing::{is_game_id, listing_fault};
pub use rules::{Rules, WITHHELD, optional_rebuild, rules_client, start_request};
pub use screen::RulesChannel;
pub use simulation::{Simulation, line_of};
use teban_runtime::{BatchLimits, Deadline, relay};
use tonic::{Response, Status};

use crate::error::Result;

/// A batch stays well under the 4 MiB that a gRPC server takes by default.
const BATCH: BatchLimits =
    BatchLimits { queue: 4096, items: 512, bytes: 1 << 20, time: Duration::from_secs(10) };

/// A service's message, or its failure as our own caller should hear it.
fn answer<T>(service: &str, reply: Result<Response<T>, Status>) -> Result<T> {
    Ok(reply.map_err(|status| relay(service, status))?.into_inner())
}

/// Runs `work` under a deadline, which the calls that it makes pass on.
pub fn with_timeout<T>(
    timeout: Duration,
    work: impl Future<Output = Result<T>>,
) -> impl Future<Output = Result<T>> {
    Deadline::after(timeout).enforce(work).map(|result| result?)
}
