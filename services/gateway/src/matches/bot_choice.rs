//! Finds the action of a bot, and tells whoever chooses it only what its seat knows.

use std::sync::Arc;
use std::time::Duration;

use teban_proto::game::v1::Position;
use teban_proto::rules::v1::{self as rules, ListLegalActionsRequest, Point};
use teban_proto::simulation::v1 as simulation;
use teban_referee::{BotTurn, Caller, fingerprint};

use super::Judge;
use super::inquiry::Progress;
use super::loaded::Loaded;
use crate::error::Result;
use crate::projection::{Audience, project_line};
use crate::upstream::{Rules, Simulation, line_of, with_timeout};

/// How long after its thinking time a rules service may still answer.
const GRACE: Duration = Duration::from_secs(2);

pub struct BotChoice<'a> {
    judge: &'a Judge,
    loaded: &'a Loaded,
    turn: BotTurn,
    seed: u64,
}

impl<'a> BotChoice<'a> {
    pub fn new(judge: &'a Judge, loaded: &'a Loaded, turn: BotTurn) -> Self {
        let state = &loaded.state;
        let seed = if state.traits().secrets {
            // Whoever knew the seed could work out the bot's hand from its choices.
            uuid::Uuid::new_v4().as_u64_pair().1
        } else {
            fingerprint(&[state.id().to_string().as_bytes(), &state.version().0.to_be_bytes()])
        };
        Self { judge, loaded, turn, seed }
    }

    /// Empty if the bot resigns.
    pub async fn by_simulation(&self, simulation: &Simulation, bot: &Caller) -> Result<String> {
        let (state, view) = (&self.loaded.state, self.secret_view().await?);
        let line = match view {
            Some(_) => None,
            None => {
                let whole = self.judge.whole_line(self.loaded).await?;
                Some(line_of(project_line(bot, state, state.status(), whole)?.into_inner()))
            }
        };
        let request = simulation::ChooseActionRequest {
            game: state.game().to_owned(),
            line,
            view,
            seat: self.turn.seat.0,
            level: self.turn.level,
            time: self.turn.thinking_time.try_into().ok(),
            seed: self.seed,
        };
        simulation.choose(request).await
    }

    /// Empty if the service leaves the choice to chance.
    pub async fn by_rules(&self, levels: i32) -> Result<String> {
        let view = self.secret_view().await?;
        let start = view.is_some().then(|| self.loaded.state.start_point());
        let request = rules::ChooseActionRequest {
            point: None,
            seat: self.turn.seat.0,
            // The service may have had more levels when the bot was seated.
            level: self.turn.level.min(levels),
            time: self.turn.thinking_time.try_into().ok(),
            seed: self.seed,
            legal_actions: if view.is_some() { self.legal_actions().await? } else { Vec::new() },
            view,
            withdrawn_seats: self.loaded.state.withdrawn().iter().map(|seat| seat.0).collect(),
        };
        let choose = |rules: Arc<Rules>, point| {
            let point = Some(start.clone().unwrap_or(point));
            let request = rules::ChooseActionRequest { point, ..request.clone() };
            async move { rules.choose(request).await }
        };
        with_timeout(self.turn.thinking_time + GRACE, self.ask(choose)).await
    }

    /// Empty if no action is listed. It is not seeded, so that a turn whose action made the rules
    /// fail gets another when it is taken up again.
    pub async fn at_random(&self) -> Result<String> {
        let listed = self.legal_actions().await?;
        Ok(fastrand::choice(listed).unwrap_or_default())
    }

    /// The seat's view, if the match has secrets.
    async fn secret_view(&self) -> Result<Option<Position>> {
        if !self.loaded.state.traits().secrets {
            return Ok(None);
        }
        let view = self.judge.view(self.loaded, Some(self.turn.seat)).await?;
        Ok(Some(view.position.unwrap_or_default()))
    }

    async fn legal_actions(&self) -> Result<Vec<String>> {
        let list = |rules: Arc<Rules>, point| async move {
            let (point, seat) = (Some(point), Some(self.turn.seat.0));
            rules.legal(ListLegalActionsRequest { point, seat, ..Default::default() }).await
        };
        Ok(self.ask(list).await?.actions.into_iter().map(|action| action.text).collect())
    }

    async fn ask<T, F>(&self, question: impl Fn(Arc<Rules>, Point) -> F) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        self.judge.ask(self.loaded, &Progress::default(), Audience::Anyone, question).await
    }
}
