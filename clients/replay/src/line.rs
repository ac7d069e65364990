//! The steps that count in a match, and those taken back.

use teban_proto::game::v1::{Step, step};
use teban_proto::log::v1::Event;
use teban_referee::{Fault, LineChange, Match};

pub struct Line {
    pub game: Match,
    /// Each with its version.
    steps: Vec<(i32, Step)>,
    /// The version of each move taken back, with that of its takeback.
    pub taken_back: Vec<(i32, i32)>,
}

impl Line {
    pub fn of(events: &[Event]) -> Result<Self, Fault> {
        let game = Match::begin(events.first().unwrap_or(&Event::default()))?;
        let mut line = Self { game, steps: Vec::new(), taken_back: Vec::new() };
        for event in &events[1..] {
            match line.game.apply(event)? {
                LineChange::None => {}
                LineChange::Push(step) => line.steps.push((event.version, step)),
                LineChange::Keep(kept) => {
                    let undone = line.steps.drain(kept..);
                    line.taken_back.extend(undone.map(|(version, _)| (version, event.version)));
                }
            }
        }
        Ok(line)
    }

    /// In canonical text.
    pub fn actions(&self) -> Vec<String> {
        let action = |(_, step): &(i32, Step)| match &step.kind {
            Some(step::Kind::Action(action)) => Some(action.text.clone()),
            _ => None,
        };
        self.steps.iter().filter_map(action).collect()
    }
}
