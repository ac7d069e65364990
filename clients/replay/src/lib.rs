//! Jobs that verify, export and summarise a teban log through the public API.
//!
//! Each reads the feed up to the head that it first sees, in memory that does not grow with the
//! log, and can keep a checkpoint from which a killed run resumes.
//!
//! It serves `teban replay`, and is not part of the stable Rust surface.

mod checkpoint;
mod error;
mod export;
mod finished;
mod job;
mod line;
mod partition;
mod stats;
mod verify;

pub use error::Error;
pub use export::{Exported, Format, export};
pub use job::{Job, Progress};
pub use partition::Partition;
pub use stats::{GameStatistics, Rating, Results, Statistics, VariantStatistics, stats};
pub use verify::{Mismatch, Verified, verify};
