//! `teban bench`: measures a deployment or a machine.

mod moves;
mod offline;

use crate::failure::Result;
use crate::output::Output;

/// Each timed move is kept in memory.
const MAX_SECONDS: f64 = 3600.0;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Measure stored moves per second, and their latency at peak load and at a fixed rate
    Moves(Box<moves::Args>),
    /// Measure uniformly random playouts of Blokus Classic per second
    Playouts(offline::Args),
    /// Measure skill operations per second, including their reports
    Skills(offline::SkillsArgs),
    /// Measure game records read and judged per second
    Records(offline::RecordsArgs),
}

impl Command {
    pub fn run(self, output: &Output) -> Result {
        if cfg!(debug_assertions) {
            output.warn("this is a debug build, which is several times slower than a release");
        }
        match self {
            Self::Moves(args) => moves::run(&args, output),
            Self::Playouts(args) => offline::playouts(&args, output),
            Self::Skills(args) => offline::skills(&args, output),
            Self::Records(args) => offline::records(&args, output),
        }
    }
}
