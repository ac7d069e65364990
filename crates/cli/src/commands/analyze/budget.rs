//! The flags that bound a search, and the line that shows its progress.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use teban_proto::game::v1 as wire;
use teban_simulation::analysis::Budget;

use crate::duration;
use crate::failure::{Failure, Result};

#[derive(clap::Args)]
pub struct BudgetArgs {
    /// How many seconds to search [default: 2 for a position, 20 for a whole review, 10 for a mate]
    #[arg(long, value_parser = duration::seconds_up_to(1e6))]
    seconds: Option<Duration>,

    /// How many nodes to search. Without --seconds, the same seed then gives the same result
    #[arg(long, value_parser = clap::value_parser!(i64).range(1..))]
    nodes: Option<i64>,

    /// The seed for the search's random choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl BudgetArgs {
    pub fn message(&self) -> Option<wire::Budget> {
        let time = self.seconds.and_then(|time| time.try_into().ok());
        Some(wire::Budget { time, nodes: self.nodes.unwrap_or(0), seed: self.seed })
    }

    pub fn or(&self, default: Duration) -> Result<Budget> {
        Budget::read(self.message(), default)
            .map_err(|status| Failure::new("INVALID_BUDGET", status.message()))
    }
}

/// A spinner, which is drawn only if standard error is a terminal.
pub fn progress_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
    let line = ProgressBar::new_spinner()
        .with_style(style.unwrap_or(ProgressStyle::default_spinner()))
        .with_finish(ProgressFinish::AndClear);
    line.enable_steady_tick(Duration::from_millis(100));
    line
}
