//! Questions about a match. Each is answered from the log as it is now, never from the cache alone.

use std::sync::Arc;

use teban_proto::Object;
use teban_proto::game::v1::{Action, Violation};
use teban_proto::gateway::v1::{CheckActionResponse, ListLegalActionsResponse, Match};
use teban_proto::log::v1::MatchStatus;
use teban_proto::rules::v1::{ListLegalActionsRequest, Point, ViewResponse};
use teban_referee::{Caller, MatchId, Moment, Refusal, Seat, Version};

use super::judge::action_step;
use super::loaded::Loaded;
use super::{Invitations, Judge};
use crate::error::{Error, ErrorKind, Result, is_failure};
use crate::limits::PlayerLimits;
use crate::projection::{Snapshot, Visible, project};

pub struct Reader {
    pub(super) judge: Judge,
    pub(super) limits: Arc<PlayerLimits>,
    pub(super) invitations: Invitations,
}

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

impl Reader {
    pub async fn get(
        &self,
        viewer: &Caller,
        id: MatchId,
        version: Option<Version>,
    ) -> Result<Visible<Match>> {
        let Judge { store, timing, .. } = &self.judge;
        if version.is_some() {
            store.require_visible(viewer, id).await?;
            let _guard = self.limits.lock_whole_match().await;
            let (loaded, status) = store.load_with_status(id, version).await?;
            let view = self.view_if_possible(&loaded, status, self.view(viewer, &loaded)).await?;
            return Ok(self.snapshot(viewer, &loaded, view, Moment::at(loaded.state.time(), &[])));
        }
        let loaded = self.newest(viewer, id).await?;
        let view =
            async { self.view(viewer, &*self.with_rules_state(loaded.clone()).await?).await };
        let view = self.view_if_possible(&loaded, loaded.state.status(), view).await?;
        let outages = timing.timeline(&loaded.state).await?.outages;
        Ok(self.snapshot(viewer, &loaded, view, Moment::at(timing.clock.now(), &outages)))
    }

    /// A match's setup and all its steps.
    pub async fn line(
        &self,
        viewer: &Caller,
        id: MatchId,
        version: Option<Version>,
    ) -> Result<Visible<Point>> {
        self.judge.store.require_visible(viewer, id).await?;
        Ok(project(viewer, self.judge.store.load(id, version).await?.point()))
    }

    pub async fn legal(
        &self,
        viewer: &Caller,
        id: MatchId,
        query: LegalQuery,
    ) -> Result<Visible<ListLegalActionsResponse>> {
        let loaded = self.with_rules_state(self.newest(viewer, id).await?).await?;
        let own = || loaded.state.seat_of(&viewer.player).filter(|_| query.ignore_turn);
        let seat = named_seat(&loaded, query.seat)?.or_else(own);
        let request = |point| ListLegalActionsRequest {
            point: Some(point),
            seat: seat.map(|seat| seat.0),
            ignore_turn: query.ignore_turn,
            filter: query.filter.clone(),
            include_detail: query.include_detail,
        };
        let actions = match loaded.state.ending() {
            Some(_) => Vec::new(),
            None => {
                self.judge
                    .ask(&loaded, |rules, point| async move { rules.legal(request(point)).await })
                    .await?
            }
        };
        Ok(project(viewer, ListLegalActionsResponse { actions, version: loaded.state.version().0 }))
    }

    pub async fn check(
        &self,
        viewer: &Caller,
        id: MatchId,
        check: Check,
    ) -> Result<Visible<CheckActionResponse>> {
        let loaded = self.with_rules_state(self.newest(viewer, id).await?).await?;
        // A host's action is for the seat to move, as it would be if submitted.
        let own = || {
            loaded.state.seat_of(&viewer.player).filter(|_| check.ignore_turn || !viewer.is_host)
        };
        let seat = named_seat(&loaded, check.seat)?.or_else(own);
        let mut response =
            CheckActionResponse { version: loaded.state.version().0, ..Default::default() };
        let Some(&to_move) = loaded.state.to_move().first() else {
            let (reason, message) =
                (Refusal::GameOver.reason().into(), Refusal::GameOver.to_string());
            response.violation = Some(Violation { reason, message, ..Default::default() });
            return Ok(project(viewer, response));
        };
        let step = action_step(seat.unwrap_or(to_move), &check.action);
        match self.judge.step(&loaded, &step, check.ignore_turn).await {
            Ok((ruling, _)) => {
                response.action = Some(Action { text: ruling.text, detail: None });
                (response.legal, response.effects) = (true, ruling.effects);
            }
            Err(Error::Violation(violation)) if !violation.malformed && !is_failure(&violation) => {
                response.violation = Some(violation);
            }
            Err(error) => return Err(error),
        }
        Ok(project(viewer, response))
    }

    /// The match as its last event left it.
    pub(super) async fn show(&self, viewer: &Caller, loaded: &Loaded) -> Result<Visible<Match>> {
        let view = self.view(viewer, loaded).await?;
        Ok(self.snapshot(viewer, loaded, view, Moment::at(loaded.state.time(), &[])))
    }

    fn snapshot(
        &self,
        viewer: &Caller,
        loaded: &Loaded,
        view: ViewResponse,
        moment: Moment,
    ) -> Visible<Match> {
        let (state, record) = (&loaded.state, loaded.record.clone());
        let invites = loaded.is_private() && state.status() == MatchStatus::Open;
        let invitation_code = invites.then(|| self.invitations.code(state.id()));
        project(viewer, Snapshot { state, record, view, moment, invitation_code })
    }

    async fn view(&self, viewer: &Caller, loaded: &Loaded) -> Result<ViewResponse> {
        self.judge.view(loaded, loaded.state.seat_of(&viewer.player)).await
    }

    /// A finished match outlives its rules, and is then shown with no position.
    async fn view_if_possible(
        &self,
        loaded: &Loaded,
        status: MatchStatus,
        view: impl Future<Output = Result<ViewResponse>>,
    ) -> Result<ViewResponse> {
        if status != MatchStatus::Finished {
            return view.await;
        }
        if self.judge.games.is_down(loaded.state.game()) {
            return Ok(ViewResponse::default());
        }
        view.await.or_else(|error| match error.kind() {
            ErrorKind::Limit | ErrorKind::TimedOut => Err(error),
            _ => Ok(ViewResponse::default()),
        })
    }

    async fn newest(&self, viewer: &Caller, id: MatchId) -> Result<Arc<Loaded>> {
        let loaded = self.judge.store.newest(id).await?;
        loaded.require_visible(viewer).map(|()| loaded)
    }

    /// Has the rules rebuild their state, and caches it, so that the next read is short.
    async fn with_rules_state(&self, loaded: Arc<Loaded>) -> Result<Arc<Loaded>> {
        if loaded.has_rules_state() {
            return Ok(loaded);
        }
        let rebuilt = self
            .judge
            .ask(&loaded, |rules, point| async move { rules.rebuild(point).await })
            .await?;
        let mut loaded = Loaded::clone(&loaded);
        loaded.set_rules_state(rebuilt);
        Ok(self.judge.store.remember(loaded))
    }
}

fn named_seat(loaded: &Loaded, seat: Option<Seat>) -> Result<Option<Seat>, Refusal> {
    seat.map(|seat| loaded.state.require_seat(seat)).transpose()
}
