//! teban's load generator and workloads.
//!
//! It serves `teban bench` and the trials, and is not part of the stable Rust surface.

mod connection;
mod cpu;
mod driver;
mod live;
mod load;
mod program;
mod repeat;
mod script;
mod system;
mod tally;

pub use connection::{Answer, Call, Caller, Connection};
pub use driver::Driver;
pub use load::{Load, Pace, Route};
pub use program::{Program, Service, Settings, gateway_settings, peak_megabytes, token};
pub use repeat::per_second;
pub use script::{SHOGI_MOVES, Script};
pub use system::System;
pub use tally::{Latencies, Tally};

/// Any failure ends a benchmark, and its message says why.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
