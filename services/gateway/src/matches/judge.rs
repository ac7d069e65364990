//! Asks the rules about a match, and fetches what the referee needs for a decision.

use std::sync::Arc;
use std::time::Duration;

use teban_proto::game::v1::{Action, Step, Violation, Withdrawal, step};
use teban_proto::log::v1::Event;
use teban_proto::rules::v1::{Case, Point, Ruling, State, ViewRequest, ViewResponse};
use teban_referee::{Evidence, Halt, Moment, Need, Seat, Time};

use super::Store;
use super::loaded::Loaded;
use crate::error::{Error, Result, ViolationKind, is_failure};
use crate::timing::{Timeline, Timing};
use crate::upstream::{Games, Rules, with_timeout};

/// A decision that took less than this counts as made on arrival, so that it needs no credit.
const NEGLIGIBLE: Duration = Duration::from_millis(50);

/// How long a match that must end waits for its scores.
const SCORES_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Judge {
    pub(super) games: Arc<Games>,
    pub(super) store: Arc<Store>,
    pub(super) timing: Arc<Timing>,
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
    fn overrides(self, violation: &Violation) -> bool {
        match self {
            Self::Requested => ViolationKind::of(violation) == ViolationKind::GameOver,
            Self::Due | Self::Forced => !is_failure(violation),
        }
    }
}

impl Judge {
    /// Asks the rules about a match. A replica that cannot read the state gets the whole line.
    pub async fn ask<T, F>(
        &self,
        loaded: &Loaded,
        question: impl Fn(Arc<Rules>, Point) -> F,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let rules = self.games.rules(loaded.state.game()).await?;
        match question(rules.clone(), loaded.point()).await {
            Err(error) if error.is_unknown_state() => {
                let whole =
                    self.store.load(loaded.state.id(), Some(loaded.state.version())).await?;
                question(rules, whole.point()).await
            }
            answer => answer,
        }
    }

    pub async fn view(&self, loaded: &Loaded, seat: Option<Seat>) -> Result<ViewResponse> {
        let request = |point| ViewRequest { point: Some(point), viewer: seat.map(|seat| seat.0) };
        self.ask(loaded, |rules, point| async move { rules.view(request(point)).await }).await
    }

    pub async fn step(
        &self,
        loaded: &Loaded,
        step: &Step,
        ignore_turn: bool,
    ) -> Result<(Ruling, Option<State>)> {
        self.ask(loaded, |rules, point| async move {
            rules.judge(point, step.clone(), ignore_turn).await
        })
        .await
    }

    /// Runs one of the referee's decisions, and runs it again with any evidence that it asks for.
    pub async fn decide(
        &self,
        loaded: &Loaded,
        timeline: &Timeline,
        arrival: Time,
        urgency: Urgency,
        decide: impl Fn(Moment, Evidence) -> Result<Vec<Event>, Halt>,
    ) -> Result<Result<Decided, Halt>> {
        let decide = |evidence, rules_state| {
            let now = self.timing.clock.now();
            let time = if now.since(arrival) < NEGLIGIBLE { arrival } else { now };
            let events = decide(Moment { arrival, time, outages: &timeline.outages }, evidence)?;
            Ok(Decided { events, rules_state })
        };
        let need = match decide(Evidence::None, None) {
            Err(Halt::Needs(need)) => need,
            decided => return Ok(decided),
        };
        let fallback = match need {
            _ if urgency != Urgency::Forced => None,
            Need::Withdrawals(_) => Some(Evidence::Withdrawals(Vec::new())),
            Need::Scores => Some(Evidence::Scores(Vec::new())),
            Need::Ruling(_) | Need::Replay => None,
        };
        let gathered = self.gather(loaded, need, urgency).await;
        match (gathered.map(|(evidence, rules_state)| decide(evidence, rules_state)), fallback) {
            (Err(_) | Ok(Err(Halt::Fault(_))), Some(fallback)) => Ok(decide(fallback, None)),
            (decided, _) => decided,
        }
    }

    async fn gather(
        &self,
        loaded: &Loaded,
        need: Need,
        urgency: Urgency,
    ) -> Result<(Evidence, Option<State>)> {
        match need {
            Need::Ruling(step) => {
                let (ruling, rules_state) = self.step(loaded, &step, false).await?;
                Ok((Evidence::Ruling(ruling), rules_state))
            }
            Need::Withdrawals(seats) => self.withdrawals(loaded, &seats, urgency).await,
            Need::Scores if urgency == Urgency::Forced => {
                Ok((with_timeout(SCORES_TIMEOUT, self.scores(loaded)).await?, None))
            }
            Need::Scores => Ok((self.scores(loaded).await?, None)),
            Need::Replay => {
                let replay =
                    self.store.replay(loaded.state.id(), Some(loaded.state.version())).await?;
                Ok((Evidence::Replay(Box::new(replay)), None))
            }
        }
    }

    async fn withdrawals(
        &self,
        loaded: &Loaded,
        seats: &[Seat],
        urgency: Urgency,
    ) -> Result<(Evidence, Option<State>)> {
        let step =
            |seat: &Seat| Step { seat: seat.0, kind: Some(step::Kind::Withdrawal(Withdrawal {})) };
        let judge = |rules: Arc<Rules>, point| async move {
            let case = Case {
                point: Some(point),
                steps: seats.iter().map(step).collect(),
                ignore_turn: false,
            };
            let mut verdict = rules.judge_live(case).await?;
            match verdict.violation.take() {
                Some(violation) if !urgency.overrides(&violation) => {
                    Err(Error::Violation(violation))
                }
                None if verdict.rulings.len() != seats.len() => Err(Error::MISCOUNTED_RULINGS),
                _ => Ok(verdict),
            }
        };
        let verdict = self.ask(loaded, judge).await?;
        // Of several withdrawals the last may not become steps, and the state would then be wrong.
        Ok((Evidence::Withdrawals(verdict.rulings), verdict.state.filter(|_| seats.len() == 1)))
    }

    /// There are none if the rules no longer accept the match's line.
    async fn scores(&self, loaded: &Loaded) -> Result<Evidence> {
        match self.view(loaded, None).await {
            Err(Error::Violation(violation)) if !is_failure(&violation) => {
                Ok(Evidence::Scores(Vec::new()))
            }
            view => Ok(Evidence::Scores(view?.standing.unwrap_or_default().scores)),
        }
    }
}

pub fn action_step(seat: Seat, action: &Action) -> Step {
    Step { seat: seat.0, kind: Some(step::Kind::Action(action.clone())) }
}
