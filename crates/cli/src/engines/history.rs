//! A match's events, as an engine needs them.

use teban_catalog::Catalog;
use teban_engines::Move;
use teban_game::Setup;
use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;

use crate::failure::Result;
use crate::position::LocalGame;

enum Step {
    Move(Move),
    Position(String),
    Withdrawal,
}

#[derive(Default)]
pub struct History {
    pub version: i32,
    /// The seats whose flags fell.
    pub flagged: Vec<i32>,
    /// All of them, since a takeback counts those that it keeps.
    steps: Vec<Step>,
}

impl History {
    pub fn add(&mut self, event: Event) {
        self.version = event.version;
        match event.kind {
            Some(Kind::ActionAccepted(accepted)) => {
                let effects = accepted.effects.map(|it| it.to_json());
                let colour = effects.and_then(|it| it.get("colour")?.as_u64()).unwrap_or(0) as u8;
                let text = accepted.action.unwrap_or_default().text;
                self.steps.push(Step::Move(Move { colour, text }));
            }
            Some(Kind::PositionSet(set)) => self.steps.push(Step::Position(set.position)),
            Some(Kind::SeatWithdrew(left)) => {
                self.flagged.extend((left.reason == "TIME_UP").then_some(left.seat));
                self.steps.push(Step::Withdrawal);
            }
            Some(Kind::TakenBack(back)) => {
                self.steps.truncate(back.steps_kept.try_into().unwrap_or(0));
            }
            _ => {}
        }
    }

    pub fn count_moves(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Move(_))).count()
    }

    /// The last position that was set, and the moves since.
    pub fn line(&self, match_: &Match) -> Result<(String, Vec<Move>)> {
        let (mut start, mut moves) = (match_.start_position.clone(), Vec::new());
        for step in &self.steps {
            match step {
                Step::Move(played) => moves.push(played.clone()),
                Step::Position(position) => (start, moves) = (position.clone(), Vec::new()),
                Step::Withdrawal => {}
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
