//! Questions about a match. Each is answered from the log as it is now, never from the cache alone.

use std::sync::Arc;

use teban_proto::Object;
use teban_proto::game::v1::{Action, Violation};
use teban_proto::gateway::v1::{CheckActionResponse, ListLegalActionsResponse, Match};
use teban_proto::log::v1::{MatchStatus, Visibility};
use teban_proto::rules::v1::{ListLegalActionsRequest, Point, ViewResponse};
use teban_referee::{Caller, MatchId, Moment, Refusal, Seat, Version};
use tonic::{Code, Status};

use super::evidence::step;
use super::{Loaded, Matches};
use crate::errors::{refused, violated};

pub struct Check {
    pub action: Action,
    pub seat: Option<Seat>,
    pub ignore_turn: bool,
}

pub struct LegalQuery {
    pub seat: Option<Seat>,
    pub ignore_turn: bool,
    pub filter: Option<Object>,
    pub include_detail: bool,
}

impl Matches {
    pub async fn get(
        &self,
        caller: &Caller,
        id: MatchId,
        version: Option<Version>,
    ) -> Result<Match, Status> {
        if version.is_some() {
            self.require_visible(caller, id).await?;
            let _turn = self.limits.lock_whole_match().await;
            let (loaded, status) = self.store.replay_and_status(id, version).await?;
            let view = self.view_if_possible(&loaded, status, self.view(caller, &loaded)).await?;
            return Ok(self.describe(caller, &loaded, view, Moment::at(loaded.game.time(), &[])));
        }
        let loaded = self.newest(caller, id).await?;
        let view = async { self.view(caller, &*self.settled(loaded.clone()).await?).await };
        let view = self.view_if_possible(&loaded, loaded.game.status(), view).await?;
        let outages = self.timing.timeline(&loaded.game).await?.outages;
        Ok(self.describe(caller, &loaded, view, Moment::at(self.timing.clock.now(), &outages)))
    }

    /// A finished match outlives its rules, and is then shown with no position.
    async fn view_if_possible(
        &self,
        loaded: &Loaded,
        status: MatchStatus,
        view: impl Future<Output = Result<ViewResponse, Status>>,
    ) -> Result<ViewResponse, Status> {
        if status != MatchStatus::Finished {
            return view.await;
        }
        if self.games.is_away(loaded.game.game()) {
            return Ok(ViewResponse::default());
        }
        view.await.or_else(|error| match error.code() {
            Code::ResourceExhausted | Code::DeadlineExceeded => Err(error),
            _ => Ok(ViewResponse::default()),
        })
    }

    /// Refuses a caller who may not see the match.
    pub async fn require_visible(&self, caller: &Caller, id: MatchId) -> Result<(), Status> {
        self.membership(caller, id).await.map(drop)
    }

    /// The version at which a caller was seen to belong in a private match; `None` if they need not.
    pub async fn membership(
        &self,
        caller: &Caller,
        id: MatchId,
    ) -> Result<Option<Version>, Status> {
        let is_public = |it: Arc<Loaded>| it.game.created().visibility() != Visibility::Private;
        if caller.sees_all || self.store.perhaps_stale(id).is_some_and(is_public) {
            return Ok(None);
        }
        let (loaded, _) = self.store.catch_up(id, None).await?;
        loaded.require_visible(caller)?;
        let (version, made_it) =
            (loaded.game.version(), loaded.game.creator() == caller.player.as_str());
        Ok((!made_it && !is_public(loaded)).then_some(version))
    }

    /// A match's setup and all its steps.
    pub async fn line(
        &self,
        caller: &Caller,
        id: MatchId,
        version: Option<Version>,
    ) -> Result<Point, Status> {
        self.require_visible(caller, id).await?;
        Ok(self.store.replay(id, version).await?.point)
    }

    pub async fn legal(
        &self,
        caller: &Caller,
        id: MatchId,
        query: LegalQuery,
    ) -> Result<ListLegalActionsResponse, Status> {
        let loaded = self.current(caller, id).await?;
        let version = loaded.game.version().0;
        let own = || loaded.game.seat_of(&caller.player).filter(|_| query.ignore_turn);
        let seat = named_seat(&loaded, query.seat)?.or_else(own);
        if loaded.game.ending().is_some() {
            return Ok(ListLegalActionsResponse { actions: Vec::new(), version });
        }
        let rules = self.games.rules(loaded.game.game()).await?;
        let list = |point| {
            rules.legal(ListLegalActionsRequest {
                point: Some(point),
                seat: seat.map(|seat| seat.0),
                ignore_turn: query.ignore_turn,
                filter: query.filter.clone(),
                include_detail: query.include_detail,
            })
        };
        let actions = self.ask(&loaded, list).await?.map_err(violated)?.actions;
        Ok(ListLegalActionsResponse { actions, version })
    }

    pub async fn check(
        &self,
        caller: &Caller,
        id: MatchId,
        check: Check,
    ) -> Result<CheckActionResponse, Status> {
        let loaded = self.current(caller, id).await?;
        let response =
            CheckActionResponse { version: loaded.game.version().0, ..Default::default() };
        // A host's action is for the seat to move, as it would be if submitted.
        let own =
            || loaded.game.seat_of(&caller.player).filter(|_| check.ignore_turn || !caller.is_host);
        let seat = named_seat(&loaded, check.seat)?.or_else(own);
        let Some(&to_move) = loaded.game.to_move().first() else {
            let (reason, message) =
                (Refusal::GameOver.reason().into(), Refusal::GameOver.to_string());
            let violation = Some(Violation { reason, message, ..Default::default() });
            return Ok(CheckActionResponse { violation, ..response });
        };
        let seat = seat.unwrap_or(to_move);
        let rules = self.games.rules(loaded.game.game()).await?;
        let judge = |point| rules.judge(point, step(seat, &check.action), check.ignore_turn);
        match self.ask(&loaded, judge).await? {
            Ok((ruling, _)) => Ok(CheckActionResponse {
                legal: true,
                action: Some(Action { text: ruling.text, detail: None }),
                effects: ruling.effects,
                ..response
            }),
            Err(violation) => match violated(violation.clone()) {
                status if status.code() != Code::FailedPrecondition => Err(status),
                _ => Ok(CheckActionResponse { violation: Some(violation), ..response }),
            },
        }
    }

    async fn current(&self, caller: &Caller, id: MatchId) -> Result<Arc<Loaded>, Status> {
        self.settled(self.newest(caller, id).await?).await
    }

    async fn newest(&self, caller: &Caller, id: MatchId) -> Result<Arc<Loaded>, Status> {
        let (loaded, _) = self.store.catch_up(id, None).await?;
        loaded.require_visible(caller).map(|()| loaded)
    }

    /// With its state rebuilt and cached, so that the next read is short.
    async fn settled(&self, loaded: Arc<Loaded>) -> Result<Arc<Loaded>, Status> {
        if loaded.is_settled() {
            return Ok(loaded);
        }
        let rules = self.games.rules(loaded.game.game()).await?;
        let state = self.ask(&loaded, |point| rules.rebuild(point)).await?.map_err(violated)?;
        let mut settled = Loaded::clone(&loaded);
        settled.settle(state);
        Ok(self.store.remember(settled))
    }
}

fn named_seat(loaded: &Loaded, seat: Option<Seat>) -> Result<Option<Seat>, Status> {
    seat.map(|seat| loaded.game.require_seat(seat)).transpose().map_err(refused)
}
