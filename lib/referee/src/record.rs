//! What a record file says of a played match's time.

use std::time::Duration;

use teban_proto::log::v1::{Event, MatchStatus};
use teban_proto::rules::v1::RecordClock;

use crate::clock::DAY;
use crate::time::{duration, stored};
use crate::{Fault, LineChange, Match};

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
    let mut game = Match::begin(first)?;
    let mut turns = vec![Duration::ZERO; game.seats().len()];
    let mut times = Vec::new();
    for event in later {
        let since = game.time();
        let is_running = game.status() == MatchStatus::Active;
        let running = if is_running { game.to_move().to_vec() } else { Vec::new() };
        let change = game.apply(event)?;
        let credited = duration(event.clocks.as_ref().and_then(|clocks| clocks.credited));
        for (seat, turn) in turns.iter_mut().enumerate() {
            if running.iter().any(|it| it.index() == seat) {
                *turn = turn.saturating_add(game.time().since(since)).saturating_sub(credited);
            }
        }
        match change {
            LineChange::None => {}
            LineChange::Push(step) => {
                let turn = usize::try_from(step.seat).ok().and_then(|seat| turns.get_mut(seat));
                times.push(stored(turn.map(std::mem::take).unwrap_or_default()));
            }
            LineChange::Keep(steps) => {
                times.truncate(steps);
                turns.fill(Duration::ZERO);
            }
        }
    }
    Ok(times)
}
