//! The steps that count in a match, and those taken back.

use teban_proto::game::v1::{Step, step};
use teban_proto::log::v1::Event;
use teban_referee::{Fault, Match};

pub struct Line {
    pub state: Match,
    /// Each with its version.
    steps: Vec<(i32, Step)>,
    /// The version of each move taken back, with that of its takeback.
    pub taken_back: Vec<(i32, i32)>,
}

impl Line {
    pub fn of(events: &[Event]) -> Result<Self, Fault> {
        let mut state = Match::begin(events.first().unwrap_or(&Event::default()))?;
        let (mut line, mut taken_back) = (state.new_line(), Vec::new());
        for event in &events[1..] {
            state.apply(event)?;
            let undone = line.apply(event, |step| (event.version, step));
            taken_back.extend(undone.into_iter().map(|(version, _)| (version, event.version)));
        }
        Ok(Self { state, steps: line.into_steps(), taken_back })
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
