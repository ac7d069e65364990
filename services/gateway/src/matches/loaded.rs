//! A match as the gateway holds it.

use prost::Message;
use serde::{Deserialize, Serialize};
use teban_proto::game::v1::{RecordInfo, Step};
use teban_proto::history::v1::Mark;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, Visibility};
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Point, State};
use teban_referee::{Caller, Line, Match};

use crate::error::{Error, Result};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Loaded {
    pub state: Match,
    /// The last state that the rules gave.
    rules_state: Option<State>,
    /// The steps since that, or else since the setup.
    steps: Line<Step>,
    /// The last event, which an append must present.
    pub mark: Option<Mark>,
    /// What an imported match's file says.
    pub record: Option<RecordInfo>,
    /// The size of its first event, which is measured once.
    creation_bytes: usize,
}

impl Loaded {
    /// A match from its events, which begin with its first.
    pub fn from_events(events: &[Event]) -> Result<Self> {
        let state = Match::begin(events.first().unwrap_or(&Event::default()))?;
        let (steps, creation_bytes) = (state.new_line(), state.created().encoded_len());
        Self { state, rules_state: None, steps, mark: None, record: None, creation_bytes }
            .followed_by(&events[1..], None)
    }

    /// The rules' state cannot be wound back, so after a takeback the line must be read again.
    pub fn can_follow(&self, events: &[Event]) -> bool {
        self.has_whole_line()
            || !events.iter().any(|event| matches!(event.kind, Some(Kind::TakenBack(_))))
    }

    /// The match after further events, of which the last has `mark`.
    pub fn followed_by(mut self, events: &[Event], mark: Option<Mark>) -> Result<Self> {
        for event in events {
            self.state.apply(event)?;
            self.steps.apply(event, |step| step);
        }
        Ok(Self { mark, ..self })
    }

    /// Keeps the rules' state for the current version. A service that gives none gets whole lines.
    pub fn set_rules_state(&mut self, rules_state: Option<State>) {
        if let Some(rules_state) = rules_state {
            // The bytes are a slice of a whole batch's buffer, which the cache must not pin.
            let data = rules_state.data.to_vec().into();
            self.rules_state = Some(State { data, ..rules_state });
            self.steps = self.state.new_line();
        }
    }

    pub fn has_whole_line(&self) -> bool {
        self.rules_state.is_none()
    }

    /// How many steps the rules' state is behind.
    pub fn unjudged_steps(&self) -> usize {
        self.steps.len()
    }

    pub fn has_rules_state(&self) -> bool {
        self.steps.is_empty() && self.rules_state.is_some()
    }

    /// The match as the rules are asked about it. It is the whole line until a state has been set.
    pub fn point(&self) -> Point {
        let setup = || self.state.created().setup.clone().map(Base::Setup);
        Point {
            game: self.state.game().to_owned(),
            base: self.rules_state.clone().map(Base::State).or_else(setup),
            steps: self.steps.to_vec(),
            rules_version: self.state.created().rules_version.clone(),
        }
    }

    pub fn is_private(&self) -> bool {
        self.state.created().visibility() == Visibility::Private
    }

    pub fn require_visible(&self, caller: &Caller) -> Result<()> {
        if self.state.is_visible_to(caller) { Ok(()) } else { Err(Error::Hidden(self.state.id())) }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> u64 {
        const FIXED: usize = 2000;
        const PER_STEP: usize = 100;
        let steps: usize = self.steps.iter().map(|step| PER_STEP + step.encoded_len()).sum();
        let rules_state = self.rules_state.as_ref().map_or(0, State::encoded_len);
        (FIXED + self.creation_bytes + rules_state + steps) as u64
    }
}
