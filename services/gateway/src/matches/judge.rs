//! Asks the rules about a match, and runs the referee's decisions.

use std::sync::Arc;
use std::time::Duration;

use teban_proto::game::v1::{Action, Step, Violation, step};
use teban_proto::log::v1::Event;
use teban_proto::rules::v1::{Point, Ruling, State, ViewRequest, ViewResponse};
use teban_referee::{Caller, Evidence, Halt, Moment, Seat, Time};

use super::Store;
use super::inquiry::{Inquiry, Progress};
use super::loaded::Loaded;
use crate::error::{Result, ViolationKind, is_failure};
use crate::projection::{Audience, conceal};
use crate::timing::{Timeline, Timing};
use crate::upstream::{Games, Rules};

/// A decision that took less than this counts as made on arrival, so that it needs no credit.
const NEGLIGIBLE: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub struct Judge {
    pub(super) games: Arc<Games>,
    pub(super) store: Arc<Store>,
    pub(super) timing: Arc<Timing>,
}

/// What a decision is made for.
pub struct Occasion<'a> {
    /// Absent if teban itself acts.
    pub caller: Option<&'a Caller>,
    pub timeline: &'a Timeline,
    pub arrival: Time,
    pub urgency: Urgency,
}

pub struct Decided {
    pub events: Vec<Event>,
    /// The rules' state after them, if the rules were asked.
    pub rules_state: Option<State>,
}

/// How far a match's ending can do without the agreement of its rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// A caller asked for it. The rules may refuse, unless they now hold the game to be over.
    Requested,
    /// A flag or an expiry is due. The rules cannot refuse, but their failure delays it.
    Due,
    /// It ends now, even if the rules fail.
    Forced,
}

impl Urgency {
    pub(super) fn overrides(self, violation: &Violation) -> bool {
        match self {
            Self::Requested => ViolationKind::of(violation) == ViolationKind::GameOver,
            Self::Due | Self::Forced => !is_failure(violation),
        }
    }
}

impl Judge {
    /// Asks the rules about a match, after the steps of `progress`. A replica that cannot read the
    /// state gets the whole line.
    pub async fn ask<T, F>(
        &self,
        loaded: &Loaded,
        progress: &Progress,
        audience: Audience,
        question: impl Fn(Arc<Rules>, Point) -> F,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let state = &loaded.state;
        let rules = self.games.rules(state.game()).await?;
        let answer = match question(rules.clone(), progress.point(loaded)).await {
            Err(error) if error.is_unknown_state() => {
                let line = Box::pin(self.whole_line(loaded)).await?;
                Box::pin(question(rules, progress.extend(line))).await
            }
            answer => answer,
        };
        answer.map_err(|error| conceal(error, state.traits(), audience))
    }

    /// The match's setup and all its steps.
    pub async fn whole_line(&self, loaded: &Loaded) -> Result<Point> {
        if loaded.has_whole_line() {
            return Ok(loaded.point());
        }
        Ok(self.store.load(loaded.state.id(), Some(loaded.state.version())).await?.point())
    }

    pub async fn view(&self, loaded: &Loaded, seat: Option<Seat>) -> Result<ViewResponse> {
        let request = |point| ViewRequest { point: Some(point), viewer: seat.map(|seat| seat.0) };
        let view = |rules: Arc<Rules>, point| async move { rules.view(request(point)).await };
        self.ask(loaded, &Progress::default(), Audience::Anyone, view).await
    }

    /// Judges a step without storing it, for a caller who may know what its seat knows.
    pub async fn preview(&self, loaded: &Loaded, step: &Step, ignore_turn: bool) -> Result<Ruling> {
        let judge = |rules: Arc<Rules>, point| async move {
            Ok(rules.judge(point, step.clone(), ignore_turn).await?.0)
        };
        self.ask(loaded, &Progress::default(), Audience::Seat, judge).await
    }

    /// Runs one of the referee's decisions, and runs it again with each answer that it asks for.
    pub async fn decide(
        &self,
        loaded: &Loaded,
        occasion: Occasion<'_>,
        decide: impl Fn(Moment, Evidence) -> Result<Vec<Event>, Halt>,
    ) -> Result<Result<Decided, Halt>> {
        let Occasion { caller, timeline, arrival, urgency } = occasion;
        let decide = |evidence: Evidence| {
            let now = self.timing.clock.now();
            let time = if now.since(arrival) < NEGLIGIBLE { arrival } else { now };
            decide(Moment { arrival, time, outages: &timeline.outages }, evidence)
        };
        let (mut answers, progress) = (Vec::new(), Progress::default());
        let mut inquiry = Inquiry { judge: self, loaded, caller, urgency, progress };
        let failure = loop {
            match decide(Evidence::new(&answers)) {
                Err(Halt::Needs(need)) => match inquiry.answer(need).await {
                    Ok(answer) => answers.push(answer),
                    Err(error) => break Err(error),
                },
                Err(fault @ Halt::Fault(_)) => break Ok(Err(fault)),
                decided => {
                    let rules_state = inquiry.progress.state;
                    return Ok(decided.map(|events| Decided { events, rules_state }));
                }
            }
        };
        if urgency != Urgency::Forced {
            return failure;
        }
        Ok(decide(Evidence::WITHOUT_RULES).map(|events| Decided { events, rules_state: None }))
    }
}

pub fn action_step(seat: Seat, action: &Action) -> Step {
    Step { seat: seat.0, kind: Some(step::Kind::Action(action.clone())) }
}
