//! What a record file says of a played match's time.

use std::time::Duration;

use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchStatus};
use teban_proto::rules::v1::RecordClock;

use crate::clock::DAY;
use crate::time::{duration, stored};
use crate::{Fault, Match, Seat};

impl Match {
    /// Its time control, if it has one.
    pub fn record_clock(&self) -> Option<RecordClock> {
        let control = self.created().time_control?;
        let (byoyomi, periods) = match u32::try_from(control.days_per_move) {
            Ok(days @ 1..) => (Some(stored(DAY * days)), 1),
            _ => (control.byoyomi, control.periods),
        };
        Some(RecordClock { main: control.main, increment: control.increment, byoyomi, periods })
    }
}

/// How long the turn of each step that still counts took, pauses and outages left out.
pub fn step_times(events: &[Event]) -> Result<Vec<prost_types::Duration>, Fault> {
    let Some((first, later)) = events.split_first() else { return Ok(Vec::new()) };
    let mut state = Match::begin(first)?;
    let mut turns = vec![Duration::ZERO; state.seats().len()];
    let mut times = state.new_line();
    for event in later {
        let since = state.time();
        let is_running = state.status() == MatchStatus::Active;
        let running = if is_running { state.to_move().to_vec() } else { Vec::new() };
        state.apply(event)?;
        let credited = duration(event.clocks.as_ref().and_then(|clocks| clocks.credited));
        for (seat, turn) in turns.iter_mut().enumerate() {
            if running.iter().any(|mover| mover.index() == seat) {
                *turn = turn.saturating_add(state.time().since(since)).saturating_sub(credited);
            }
        }
        let is_draw = matches!(event.kind, Some(Kind::ChanceDrawn(_)));
        let undone = times.apply(event, |step| {
            let turn = turns.get_mut(Seat(step.seat).index()).filter(|_| !is_draw);
            stored(turn.map(std::mem::take).unwrap_or_default())
        });
        if !undone.is_empty() {
            turns.fill(Duration::ZERO);
        }
    }
    Ok(times.into_steps())
}
