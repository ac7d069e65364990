//! Limits on the work of one run, since kits and plans come from users.

use crate::diagnostic::require_within;
use crate::{Diagnostic, Dispatcher, Plan};

pub(crate) const MAX_RUN_STEPS: u64 = 2_000_000_000;
const MAX_EVENTS: u64 = 50_000_000;
/// A traced event costs about a hundred times as much.
const MAX_TRACED_EVENTS: u64 = 5_000_000;

pub(crate) struct Budget {
    pub operations: u64,
    /// An operation makes at most two plays, so plays need no limit of their own.
    pub plays: u64,
    events: u64,
    max_events: u64,
    /// Work that the dispatcher does not count.
    other_steps: u64,
}

impl Budget {
    pub fn new(is_traced: bool) -> Self {
        let max_events = if is_traced { MAX_TRACED_EVENTS } else { MAX_EVENTS };
        Self { operations: 0, plays: 0, events: 0, max_events, other_steps: 0 }
    }

    pub fn charge_operation(&mut self, steps: usize) -> Result<(), Diagnostic> {
        self.operations += 1;
        self.other_steps += steps as u64;
        require_within(self.operations, Plan::MAX_COMMANDS.into(), "operations")
    }

    pub fn charge_play(&mut self, run: &Dispatcher) -> Result<(), Diagnostic> {
        self.plays += 1;
        self.events += run.events().len() as u64;
        require_within(self.events, self.max_events, "events")?;
        require_within(run.steps() + self.other_steps, MAX_RUN_STEPS, "steps")
    }
}
