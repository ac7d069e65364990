//! Fetches what the referee needs for a decision.

use teban_proto::game::v1::{Action, Step, step};
use teban_proto::log::v1::Event;
use teban_proto::rules::v1::{State, ViewRequest};
use teban_referee::{Evidence, Halt, Moment, Need, Seat, Time};
use tonic::Status;

use super::{Loaded, Matches};
use crate::errors::violated;

pub struct Decided {
    pub events: Vec<Event>,
    /// The rules' state after them, if they were asked.
    pub state: Option<State>,
}

impl Matches {
    pub(super) async fn decide(
        &self,
        loaded: &Loaded,
        time: Time,
        decide: impl Fn(Moment, Evidence) -> Result<Vec<Event>, Halt>,
    ) -> Result<Result<Decided, Halt>, Status> {
        let outages = self.outages.bearing_on(&loaded.game, time, &self.games).await?;
        let moment = Moment { time, outages: outages.as_deref().unwrap_or_default() };
        let (decided, state) = match decide(moment, Evidence::None) {
            Err(Halt::Needs(need)) => {
                let (evidence, state) = self.gather(loaded, need).await?;
                (decide(moment, evidence), state)
            }
            decided => (decided, None),
        };
        Ok(decided.map(|events| Decided { events, state }))
    }

    async fn gather(
        &self,
        loaded: &Loaded,
        need: Need,
    ) -> Result<(Evidence, Option<State>), Status> {
        let game = &loaded.game;
        let rules = self.games.rules(game.game()).await?;
        match need {
            Need::Ruling(step) => {
                let judge = |point| rules.judge(point, step.clone(), false);
                let (ruling, state) = self.ask(loaded, judge).await?.map_err(violated)?;
                Ok((Evidence::Ruling(ruling), state))
            }
            Need::Scores => {
                let look = |point| rules.view(ViewRequest { point: Some(point), viewer: None });
                let view = self.ask(loaded, look).await?.map_err(violated)?;
                Ok((Evidence::Scores(view.standing.unwrap_or_default().scores), None))
            }
            Need::Trail => {
                let trail = self.store.trail(game.id(), Some(game.version())).await?;
                Ok((Evidence::Trail(Box::new(trail)), None))
            }
        }
    }
}

pub fn step(seat: Seat, action: &Action) -> Step {
    Step { seat: seat.0, kind: Some(step::Kind::Action(action.clone())) }
}
