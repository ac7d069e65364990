//! A match as the gateway holds it.

use prost::Message;
use teban_proto::game::v1::{Line, RecordInfo};
use teban_proto::history::v1::Mark;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Point, State};
use teban_referee::{Caller, LineChange, Match};
use tonic::Status;

use crate::errors::{faulted, not_found};

#[derive(Clone)]
pub struct Loaded {
    pub game: Match,
    /// The last state that the rules gave, or else the setup, and the steps since.
    pub point: Point,
    /// The last event, which an append must present.
    pub mark: Option<Mark>,
    /// What an imported match's file says.
    pub record: Option<RecordInfo>,
}

impl Loaded {
    /// A match from its events, which begin with its first.
    pub fn from_events(events: &[Event]) -> Result<Self, Status> {
        let game = Match::begin(events.first().unwrap_or(&Event::default())).map_err(faulted)?;
        let mut loaded = Self { point: game.start_point(), game, mark: None, record: None };
        loaded.follow(&events[1..])?;
        Ok(loaded)
    }

    /// A state cannot be wound back, so after a takeback the line must be read again.
    pub fn can_follow(&self, events: &[Event]) -> bool {
        matches!(self.point.base, Some(Base::Setup(_)))
            || !events.iter().any(|event| matches!(event.kind, Some(Kind::TakenBack(_))))
    }

    pub fn follow(&mut self, events: &[Event]) -> Result<(), Status> {
        for event in events {
            match self.game.apply(event).map_err(faulted)? {
                LineChange::None => {}
                LineChange::Push(step) => self.point.steps.push(step),
                LineChange::Keep(steps) => self.point.steps.truncate(steps),
            }
        }
        Ok(())
    }

    /// Takes the rules' state for the current version. A service that gives none gets lines.
    pub fn settle(&mut self, state: Option<State>) {
        if let Some(state) = state {
            // The bytes are a slice of a whole batch's buffer, which the cache must not pin.
            let state = State { data: state.data.to_vec().into(), ..state };
            self.point.base = Some(Base::State(state));
            self.point.steps = Vec::new();
        }
    }

    pub fn require_visible(&self, caller: &Caller) -> Result<(), Status> {
        if self.game.is_visible_to(caller) { Ok(()) } else { Err(not_found(self.game.id())) }
    }

    pub fn is_settled(&self) -> bool {
        self.point.steps.is_empty() && matches!(self.point.base, Some(Base::State(_)))
    }

    /// The whole line of a match that has not been settled.
    pub fn into_line(self) -> Line {
        Line { setup: self.game.created().setup.clone(), steps: self.point.steps }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> u64 {
        const FIXED: usize = 1600;
        const PER_STEP: usize = 100;
        let encoded = self.game.created().encoded_len() + self.point.encoded_len();
        (FIXED + encoded + PER_STEP * self.point.steps.len()) as u64
    }
}
