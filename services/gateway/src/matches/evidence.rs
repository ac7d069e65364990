//! Fetches what the referee needs for a decision.

use std::time::Duration;

use teban_proto::game::v1::{Action, Step, Violation, Withdrawal, step};
use teban_proto::log::v1::Event;
use teban_proto::rules::v1::{Case, State, ViewRequest};
use teban_referee::{Evidence, Halt, Moment, Need, Refusal, Seat, Time};
use teban_runtime::Deadline;
use tonic::Status;

use super::{Loaded, Matches};
use crate::errors::{is_failure, miscounted_rulings, violated};
use crate::timing::Timeline;

/// A decision that took less than this counts as made on arrival, so that it needs no credit.
const NEGLIGIBLE: Duration = Duration::from_millis(50);

/// How long a match that must end waits for its scores.
const SCORES_TIMEOUT: Duration = Duration::from_secs(3);

pub struct Decided {
    pub events: Vec<Event>,
    /// The rules' state after them, if they were asked.
    pub state: Option<State>,
}

/// How far a match's ending can do without its rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Insistence {
    /// A caller can be told no, unless the rules now hold the game to be over.
    Asked,
    /// Nobody can be told no, but a failure may pass.
    Due,
    /// It ends now.
    Final,
}

impl Insistence {
    fn overrides(self, violation: &Violation) -> bool {
        match self {
            Self::Asked => violation.reason == Refusal::GameOver.reason(),
            Self::Due | Self::Final => !is_failure(violation),
        }
    }
}

impl Matches {
    pub(super) async fn decide(
        &self,
        loaded: &Loaded,
        timeline: &Timeline,
        arrival: Time,
        insistence: Insistence,
        decide: impl Fn(Moment, Evidence) -> Result<Vec<Event>, Halt>,
    ) -> Result<Result<Decided, Halt>, Status> {
        let decide = |evidence, state| {
            let now = self.timing.clock.now();
            let time = if now.since(arrival) < NEGLIGIBLE { arrival } else { now };
            let events = decide(Moment { arrival, time, outages: &timeline.outages }, evidence)?;
            Ok(Decided { events, state })
        };
        let need = match decide(Evidence::None, None) {
            Err(Halt::Needs(need)) => need,
            decided => return Ok(decided),
        };
        let nothing = match need {
            _ if insistence != Insistence::Final => None,
            Need::Withdrawals(_) => Some(Evidence::Withdrawals(Vec::new())),
            Need::Scores => Some(Evidence::Scores(Vec::new())),
            Need::Ruling(_) | Need::Replay => None,
        };
        let gathered = self.gather(loaded, need, insistence).await;
        match (gathered.map(|(evidence, state)| decide(evidence, state)), nothing) {
            (Err(_) | Ok(Err(Halt::Fault(_))), Some(nothing)) => Ok(decide(nothing, None)),
            (decided, _) => decided,
        }
    }

    async fn gather(
        &self,
        loaded: &Loaded,
        need: Need,
        insistence: Insistence,
    ) -> Result<(Evidence, Option<State>), Status> {
        let game = &loaded.game;
        match need {
            Need::Ruling(step) => {
                let rules = self.games.rules(game.game()).await?;
                let judge = |point| rules.judge(point, step.clone(), false);
                let (ruling, state) = self.ask(loaded, judge).await?.map_err(violated)?;
                Ok((Evidence::Ruling(ruling), state))
            }
            Need::Withdrawals(seats) => self.withdrawals(loaded, &seats, insistence).await,
            Need::Scores if insistence == Insistence::Final => {
                let scores = Deadline::after(SCORES_TIMEOUT).enforce(self.scores(loaded)).await;
                Ok((scores.flatten()?, None))
            }
            Need::Scores => Ok((self.scores(loaded).await?, None)),
            Need::Replay => {
                let trail = self.store.trail(game.id(), Some(game.version())).await?;
                Ok((Evidence::Replay(Box::new(trail)), None))
            }
        }
    }

    async fn withdrawals(
        &self,
        loaded: &Loaded,
        seats: &[Seat],
        insistence: Insistence,
    ) -> Result<(Evidence, Option<State>), Status> {
        let rules = &self.games.rules(loaded.game.game()).await?;
        let step =
            |seat: &Seat| Step { seat: seat.0, kind: Some(step::Kind::Withdrawal(Withdrawal {})) };
        let judge = |point| async move {
            let steps = seats.iter().map(step).collect();
            let mut verdict =
                rules.hear(Case { point: Some(point), steps, ignore_turn: false }).await?;
            match verdict.violation.take() {
                Some(violation) if !insistence.overrides(&violation) => Ok(Err(violation)),
                None if verdict.rulings.len() != seats.len() => Err(miscounted_rulings()),
                _ => Ok(Ok(verdict)),
            }
        };
        let verdict = self.ask(loaded, judge).await?.map_err(violated)?;
        // Of several, the last may be no steps of the line.
        Ok((Evidence::Withdrawals(verdict.rulings), verdict.state.filter(|_| seats.len() == 1)))
    }

    /// None if the rules no longer accept the match's line.
    async fn scores(&self, loaded: &Loaded) -> Result<Evidence, Status> {
        let rules = self.games.rules(loaded.game.game()).await?;
        let look = |point| rules.view(ViewRequest { point: Some(point), viewer: None });
        match self.ask(loaded, look).await? {
            Ok(view) => Ok(Evidence::Scores(view.standing.unwrap_or_default().scores)),
            Err(violation) if is_failure(&violation) => Err(violated(violation)),
            Err(_) => Ok(Evidence::Scores(Vec::new())),
        }
    }
}

pub fn step(seat: Seat, action: &Action) -> Step {
    Step { seat: seat.0, kind: Some(step::Kind::Action(action.clone())) }
}
