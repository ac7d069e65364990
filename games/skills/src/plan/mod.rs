//! Fixed sequences of commands, in simaple's plan language.

mod command;
mod header;
mod operation;
mod reader;

use std::collections::HashSet;

pub use command::Command;
pub use operation::Operation;
pub(crate) use operation::Verb;

use crate::{Diagnostic, Kit};

/// Each suggestion is a search of the kit, and nobody reads more than this.
const MAX_UNKNOWN_NAMES: usize = 50;

/// A sequence of commands.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub(crate) name: String,
    pub(crate) steps: Vec<Step>,
    header: Vec<header::Field>,
    pub(crate) fight_ms: Option<f64>,
    /// Warnings about text that was passed over.
    skipped: Vec<Diagnostic>,
}

/// A line of a plan that is carried out at least once.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub line: u32,
    pub times: u32,
    pub command: Command,
}

impl Plan {
    /// The most bytes that a plan may have.
    pub const MAX_BYTES: usize = 16_000_000;
    /// The most commands that a plan may have with its repeats written out, or a policy may give.
    pub const MAX_COMMANDS: u32 = 500_000;

    /// Each command with its line, with repeats written out.
    pub fn commands(&self) -> impl Iterator<Item = (u32, &Command)> {
        self.steps
            .iter()
            .flat_map(|step| std::iter::repeat_n((step.line, &step.command), step.times as usize))
    }

    /// The job that its header names.
    pub fn job(&self) -> Option<&str> {
        let is_job = |field: &&header::Field| matches!(&*field.key, "job" | "jobtype");
        self.header.iter().filter(is_job).map(|field| &*field.value).find(|job| !job.is_empty())
    }

    /// Refuses a plan with nothing to run, which would pass for one that deals no damage.
    pub(crate) fn require_commands(&self) -> Result<(), Diagnostic> {
        if self.steps.is_empty() {
            let message = "the plan is empty: it has no command, such as CAST \"NAME\"";
            return Err(Diagnostic::new("INVALID_PLAN", &self.name, 0, message));
        }
        Ok(())
    }

    /// The length of the fight, if its header gives one.
    pub fn fight_ms(&self) -> Option<f64> {
        self.fight_ms
    }

    /// Text that was passed over, then the first mention of each skill that a kit lacks.
    pub fn warnings(&self, kit: &Kit) -> Vec<Diagnostic> {
        let mut seen = HashSet::new();
        let names = self.steps.iter().filter_map(|step| Some((step.line, step.command.skill()?)));
        let mut unknown = names.filter(|&(_, name)| kit.get(name).is_none() && seen.insert(name));
        let warn = |line, message| Diagnostic::new("UNKNOWN_SKILL", &self.name, line, message);

        let mut warnings = self.skipped.clone();
        for (line, name) in unknown.by_ref().take(MAX_UNKNOWN_NAMES) {
            warnings.extend(kit.find(name).err().map(|error| warn(line, error.message)));
        }
        if let Some((line, _)) = unknown.next() {
            let more = unknown.count() + 1;
            warnings.push(warn(line, format!("{more} more names are unknown; is the kit right?")));
        }
        warnings
    }
}
