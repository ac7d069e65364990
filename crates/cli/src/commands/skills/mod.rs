//! `teban skills`.

mod assignment;
mod chart;
mod columns;
mod compare;
pub mod files;
mod kits;
mod loading;
mod optimize;
mod report;
mod run;
mod template;
mod trace;

use teban_skills::Diagnostic;

use crate::failure::{Failure, Result};
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Simulate a plan or a kit's priority list, and report its damage
    Run(run::Args),
    /// Search for a better rotation, and write it as a playable plan
    Optimize(optimize::Args),
    /// Compare plans, or changes to a kit, side by side
    Compare(compare::Args),
    /// List the built-in kits, with their sources and what they assume
    Kits,
    /// Print a built-in kit or a library, to read or edit
    Kit(kits::PrintArgs),
    /// Print a file of changes to fill in with your own character
    Template(loading::KitArgs),
    /// Load a kit, and report its errors and warnings
    Check(kits::CheckArgs),
}

impl Command {
    pub fn run(self, output: &Output) -> Result {
        match self {
            Self::Run(args) => run::run(&args, output),
            Self::Optimize(args) => optimize::run(&args, output),
            Self::Compare(args) => compare::run(&args, output),
            Self::Kits => kits::list(output),
            Self::Kit(args) => kits::print(&args, output),
            Self::Template(args) => template::run(&args, output),
            Self::Check(args) => kits::check(&args, output),
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(diagnostic.reason, diagnostic.to_string())
    }
}
