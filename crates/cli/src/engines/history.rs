//! A match's events, as an engine needs them.

use teban_catalog::Catalog;
use teban_engines::Move;
use teban_game::Setup;
use teban_proto::game::v1::step;
use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use teban_referee::{Line, reason};

use crate::failure::Result;
use crate::position::LocalGame;

enum Step {
    Move(Move),
    Position(String),
    /// A withdrawal. No game that an engine plays has any other step.
    Other,
}

#[derive(Default)]
pub struct History {
    pub version: i32,
    /// The seats whose flags fell.
    pub flagged: Vec<i32>,
    steps: Line<Step>,
}

impl History {
    pub fn add(&mut self, event: Event) {
        self.version = event.version;
        if let Some(Kind::SeatWithdrew(left)) = &event.kind {
            self.flagged.extend((left.reason == reason::TIME_UP).then_some(left.seat));
        }
        self.steps.apply(&event, |step| match step.kind {
            Some(step::Kind::Action(action)) => {
                Step::Move(Move { colour: colour(&event).unwrap_or(0), text: action.text })
            }
            Some(step::Kind::SetPosition(position)) => Step::Position(position),
            _ => Step::Other,
        });
    }

    pub fn count_moves(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Move(_))).count()
    }

    /// The last position that was set, and the moves since.
    pub fn line(&self, match_: &Match) -> Result<(String, Vec<Move>)> {
        let (mut start, mut moves) = (match_.start_position.clone(), Vec::new());
        for step in self.steps.iter() {
            match step {
                Step::Move(played) => moves.push(played.clone()),
                Step::Position(position) => (start, moves) = (position.clone(), Vec::new()),
                Step::Other => {}
            }
        }
        if start.is_empty() {
            let setup = Setup::of_variant(&match_.variant);
            start = LocalGame::start(Catalog::standard().game(&match_.game)?, &setup)?
                .state
                .standing()
                .position;
        }
        Ok((start, moves))
    }
}

fn colour(event: &Event) -> Option<u8> {
    let Some(Kind::ActionAccepted(accepted)) = &event.kind else { return None };
    Some(accepted.effects.as_ref()?.to_json().get("colour")?.as_u64()? as u8)
}
