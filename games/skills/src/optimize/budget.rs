//! What a search may spend, and how far it has come.

use crate::Diagnostic;

/// Calls a job once with each number below a count, on any threads, and returns when all are done.
pub type ForEach<'a> = &'a (dyn Fn(usize, &(dyn Fn(usize) + Sync)) + Sync);

/// What a search may spend. The same seed and count of nodes give the same result on any threads.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct SearchBudget<'a> {
    /// The most fights to try.
    pub nodes: Option<u64>,
    /// Decides the changes that are tried.
    pub seed: u64,
    /// The share of the caller's time that has gone. At 1 the search ends with its best plan.
    pub time_spent: &'a (dyn Fn() -> f64 + Sync),
    /// Ends the search with `ABANDONED` once it is true.
    pub abandoned: &'a (dyn Fn() -> bool + Sync),
    /// The caller's threads.
    pub for_each: ForEach<'a>,
}

impl SearchBudget<'_> {
    /// A budget of `nodes` on this thread, with seed 0. With `None`, set `time_spent` to end the search.
    pub fn new(nodes: Option<u64>) -> Self {
        Self {
            nodes,
            seed: 0,
            time_spent: &|| 0.0,
            abandoned: &|| false,
            for_each: &|count, job| (0..count).for_each(job),
        }
    }

    pub(super) fn is_over(&self) -> bool {
        (self.time_spent)() >= 1.0 || (self.abandoned)()
    }

    pub(super) fn require_not_abandoned(&self) -> Result<(), Diagnostic> {
        if (self.abandoned)() {
            return Err(Diagnostic::new("ABANDONED", "", 0, "the search was called off"));
        }
        Ok(())
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The fights tried.
    pub nodes: u64,
    /// The damage of the best plan.
    pub total_damage: f64,
    /// The damage of the kit's priority list.
    pub baseline_damage: f64,
}
