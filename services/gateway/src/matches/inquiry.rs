//! Fetches what the referee needs for one decision, which may take several steps.

use std::sync::Arc;
use std::time::Duration;

use teban_proto::game::v1::{Action, Step, Violation, Withdrawal, step};
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{ListLegalActionsRequest, Point, Ruling, State};
use teban_referee::{Answer, Caller, Fault, Need, Seat};

use super::Judge;
use super::judge::{Urgency, action_step};
use super::loaded::Loaded;
use crate::error::{Error, Result, is_failure};
use crate::projection::Audience;
use crate::upstream::{Rules, with_timeout};

/// How long a match that must end waits for its scores.
const SCORES_TIMEOUT: Duration = Duration::from_secs(3);

/// The steps that the rules have accepted and the log does not have yet.
#[derive(Default)]
pub struct Progress {
    steps: Vec<Step>,
    /// The rules' state after them, if they give one.
    pub state: Option<State>,
}

impl Progress {
    pub fn point(&self, loaded: &Loaded) -> Point {
        match self.state.clone() {
            Some(state) => Point { base: Some(Base::State(state)), ..loaded.state.start_point() },
            None => self.extend(loaded.point()),
        }
    }

    pub fn extend(&self, mut point: Point) -> Point {
        point.steps.extend_from_slice(&self.steps);
        point
    }
}

pub struct Inquiry<'a> {
    pub judge: &'a Judge,
    pub loaded: &'a Loaded,
    pub caller: Option<&'a Caller>,
    pub urgency: Urgency,
    pub progress: Progress,
}

impl Inquiry<'_> {
    pub async fn answer(&mut self, need: Need) -> Result<Answer> {
        let (state, urgency) = (&self.loaded.state, self.urgency);
        Ok(match need {
            Need::Ruling(draw @ Step { kind: Some(step::Kind::Chance(_)), .. }) => {
                let refused = Fault::Rules("the rules refuse a draw that they asked for");
                let ruling = self.take(draw, |refusal| !is_failure(refusal)).await?;
                Answer::Ruling(Some(ruling.ok_or(refused)?))
            }
            Need::Ruling(action) => Answer::Ruling(self.take(action, |_| false).await?),
            Need::Withdrawal(Seat(seat)) => {
                let step = Step { seat, kind: Some(step::Kind::Withdrawal(Withdrawal {})) };
                Answer::Ruling(self.take(step, |refusal| urgency.overrides(refusal)).await?)
            }
            Need::DefaultAction(seat) => {
                Answer::Ruling(Box::pin(self.take_default_action(seat)).await?)
            }
            Need::Scores if urgency == Urgency::Forced => {
                Answer::Scores(with_timeout(SCORES_TIMEOUT, Box::pin(self.scores())).await?)
            }
            Need::Scores => Answer::Scores(Box::pin(self.scores()).await?),
            Need::Replay => {
                let replay = self.judge.store.replay(state.id(), Some(state.version()));
                Answer::Replay(Box::new(Box::pin(replay).await?))
            }
        })
    }

    /// Has the next step judged. It is `None` if the rules refuse it, and that `can_be_passed_over`.
    async fn take(
        &mut self,
        mut step: Step,
        can_be_passed_over: impl Fn(&Violation) -> bool,
    ) -> Result<Option<Ruling>> {
        let (asked, can_be_passed_over) = (&step, &can_be_passed_over);
        let judge = |rules: Arc<Rules>, point| async move {
            match rules.judge(point, asked.clone(), false).await {
                Err(Error::Violation(refusal)) if can_be_passed_over(&refusal) => Ok(None),
                judged => judged.map(Some),
            }
        };
        let judged = self.judge.ask(self.loaded, &self.progress, self.audience(asked), judge);
        let Some((ruling, state)) = judged.await? else { return Ok(None) };
        if let Some(step::Kind::Action(action)) = &mut step.kind {
            action.text.clone_from(&ruling.text);
            action.detail = None;
        }
        self.progress.steps.push(step);
        self.progress.state = state;
        Ok(Some(ruling))
    }

    fn audience(&self, step: &Step) -> Audience {
        let state = &self.loaded.state;
        let knows =
            |caller| state.require_knowledge(caller, Seat(step.seat), state.status()).is_ok();
        let is_action = matches!(step.kind, Some(step::Kind::Action(_)));
        if is_action && self.caller.is_some_and(knows) { Audience::Seat } else { Audience::Anyone }
    }

    async fn take_default_action(&mut self, seat: Seat) -> Result<Option<Ruling>> {
        let list = |rules: Arc<Rules>, point| async move {
            let (point, seat) = (Some(point), Some(seat.0));
            rules.legal(ListLegalActionsRequest { point, seat, ..Default::default() }).await
        };
        let listed = self.judge.ask(self.loaded, &self.progress, Audience::Anyone, list).await;
        let text = unless_refused(listed)?.default_action;
        if text.is_empty() {
            return Ok(None);
        }
        let step = action_step(seat, &Action { text, detail: None });
        self.take(step, |refusal| !is_failure(refusal)).await
    }

    async fn scores(&self) -> Result<Vec<f64>> {
        let view = unless_refused(self.judge.view(self.loaded, None).await)?;
        Ok(view.standing.unwrap_or_default().scores)
    }
}

/// The answer is empty if the rules no longer accept the match's line.
fn unless_refused<T: Default>(answer: Result<T>) -> Result<T> {
    match answer {
        Err(Error::Violation(refusal)) if !is_failure(&refusal) => Ok(T::default()),
        answer => answer,
    }
}
