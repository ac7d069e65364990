//! What the jobs need of a whole finished match.

use teban_proto::log::v1::{Event, MatchEnded};
use teban_referee::{Fault, Match, reason};

use crate::line::Line;

pub struct Finished {
    pub match_: Match,
    pub ending: MatchEnded,
    pub end_time: Option<prost_types::Timestamp>,
    /// The number of actions that still count.
    pub moves: usize,
    /// The first of them, in canonical text; `None` if the match is shorter, began from a position
    /// of its own, or copied moves from another.
    pub opening: Option<String>,
}

impl Finished {
    pub fn of(events: &[Event], ending: &MatchEnded, opening_moves: usize) -> Result<Self, Fault> {
        let Line { state, actions, .. } = Line::of(events)?;
        let is_standard = state.copied_steps() == 0
            && state.created().setup.as_ref().is_some_and(|setup| setup.start_position.is_empty());
        Ok(Self {
            opening: actions
                .get(..opening_moves)
                .filter(|_| is_standard)
                .map(|first| first.join(" ")),
            moves: actions.len(),
            match_: state,
            ending: ending.clone(),
            end_time: events.last().and_then(|last| last.time),
        })
    }

    pub fn variant(&self) -> &str {
        self.match_.created().setup.as_ref().map_or("", |setup| &setup.variant)
    }

    pub fn winners(&self) -> &[i32] {
        self.ending.outcome.as_ref().map_or(&[], |outcome| &outcome.winners)
    }

    /// It was called off, and has no result.
    pub fn has_no_result(&self) -> bool {
        self.ending.outcome.as_ref().is_some_and(|outcome| reason::is_called_off(&outcome.reason))
    }
}
