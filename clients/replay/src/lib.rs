//! Jobs that verify, export, summarise and forward a teban log through the public API.
//!
//! Each reads the feed in memory that does not grow with the log, and can keep a checkpoint from
//! which a killed run resumes, in a file or in an object store.
//!
//! It serves `teban replay`, and is not part of the stable Rust surface.

mod checkpoint;
mod error;
mod export;
mod finished;
mod forward;
mod history;
mod job;
mod line;
mod pages;
mod partition;
mod stats;
mod storage;
mod tls;
mod verify;

pub use error::Error;
pub use export::{Coverage, Exported, Format, coverage, export};
pub use forward::{Endpoint, ForwardOptions, Forwarded, forward};
pub use job::{Job, Progress};
pub use partition::Partition;
pub use stats::{GameStatistics, Rating, Results, Statistics, VariantStatistics, stats};
pub use storage::Location;
pub use verify::{Mismatch, Verified, verify, verify_new};
