//! A match as the gateway holds it.

use prost::Message;
use teban_proto::game::v1::{Line, RecordInfo, Step};
use teban_proto::history::v1::Mark;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Point, State};
use teban_referee::{Caller, Match};
use tonic::Status;

use crate::errors::{faulted, not_found};

#[derive(Clone)]
pub struct Loaded {
    pub game: Match,
    /// The last state that the rules gave, or else the setup.
    pub base: Option<Base>,
    /// The steps since then.
    pub line: teban_referee::Line<Step>,
    /// The last event, which an append must present.
    pub mark: Option<Mark>,
    /// What an imported match's file says.
    pub record: Option<RecordInfo>,
}

impl Loaded {
    /// A match from its events, which begin with its first.
    pub fn from_events(events: &[Event]) -> Result<Self, Status> {
        let game = Match::begin(events.first().unwrap_or(&Event::default())).map_err(faulted)?;
        let mut loaded = Self {
            base: game.start_point().base,
            line: game.new_line(),
            game,
            mark: None,
            record: None,
        };
        loaded.follow(&events[1..])?;
        Ok(loaded)
    }

    /// A state cannot be wound back, so after a takeback the line must be read again.
    pub fn can_follow(&self, events: &[Event]) -> bool {
        matches!(self.base, Some(Base::Setup(_)))
            || !events.iter().any(|event| matches!(event.kind, Some(Kind::TakenBack(_))))
    }

    pub fn follow(&mut self, events: &[Event]) -> Result<(), Status> {
        for event in events {
            self.game.apply(event).map_err(faulted)?;
            self.line.apply(event, |step| step);
        }
        Ok(())
    }

    /// Takes the rules' state for the current version. A service that gives none gets lines.
    pub fn settle(&mut self, state: Option<State>) {
        if let Some(state) = state {
            // The bytes are a slice of a whole batch's buffer, which the cache must not pin.
            let state = State { data: state.data.to_vec().into(), ..state };
            self.base = Some(Base::State(state));
            self.line = self.game.new_line();
        }
    }

    pub fn steps(&self) -> &[Step] {
        &self.line
    }

    /// The match as the rules are asked about it.
    pub fn point(&self) -> Point {
        let (game, rules_version) =
            (self.game.game().to_owned(), self.game.created().rules_version.clone());
        Point { game, base: self.base.clone(), steps: self.steps().to_vec(), rules_version }
    }

    pub fn require_visible(&self, caller: &Caller) -> Result<(), Status> {
        if self.game.is_visible_to(caller) { Ok(()) } else { Err(not_found(self.game.id())) }
    }

    pub fn is_settled(&self) -> bool {
        self.steps().is_empty() && matches!(self.base, Some(Base::State(_)))
    }

    /// The whole line of a match that has not been settled.
    pub fn into_line(self) -> Line {
        Line { setup: self.game.created().setup.clone(), steps: self.line.into_steps() }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> u64 {
        const FIXED: usize = 1600;
        const PER_STEP: usize = 100;
        let encoded = self.game.created().encoded_len()
            + self.base.as_ref().map_or(0, Base::encoded_len)
            + self.steps().iter().map(Step::encoded_len).sum::<usize>();
        (FIXED + encoded + PER_STEP * self.steps().len()) as u64
    }
}
