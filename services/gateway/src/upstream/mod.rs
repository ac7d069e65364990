//! The services behind the gateway.

mod abilities;
mod games;
mod history;
mod listing;
mod probe;
mod rules;
mod screen;
mod share;
mod simulation;

use std::time::Duration;

pub use games::Games;
pub use history::{History, require_room};
pub use listing::listing_fault;
pub use rules::{Judged, Rules, optional_rebuild, rules_client};
pub use screen::RulesChannel;
pub use share::Work;
pub use simulation::Simulation;
use teban_runtime::{BatchLimits, relay};
use tonic::{Response, Status};

/// A batch stays well under the 4 MiB that a gRPC server takes by default.
const BATCH: BatchLimits =
    BatchLimits { queue: 4096, items: 512, bytes: 1 << 20, time: Duration::from_secs(10) };

/// A service's message, or its failure as our own caller should hear it.
fn answer<T>(service: &str, reply: Result<Response<T>, Status>) -> Result<T, Status> {
    reply.map(Response::into_inner).map_err(|status| relay(service, status))
}
