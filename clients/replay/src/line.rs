//! The steps that count in a match, and those taken back.

use teban_proto::game::v1::step;
use teban_proto::log::v1::Event;
use teban_referee::{Fault, Match};

pub struct Line {
    pub state: Match,
    /// The actions that still count, in canonical text.
    pub actions: Vec<String>,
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
        let actions = line.into_steps().into_iter().filter_map(|(_, step)| match step.kind {
            Some(step::Kind::Action(action)) => Some(action.text),
            _ => None,
        });
        Ok(Self { state, actions: actions.collect(), taken_back })
    }
}
