//! Questions about a match. Each is answered from the log as it is now, never from the cache alone.

use std::sync::Arc;

use teban_proto::Object;
use teban_proto::game::v1::{Action, Violation};
use teban_proto::gateway::v1::{CheckActionResponse, ListLegalActionsResponse, Match};
use teban_proto::log::v1::MatchStatus;
use teban_proto::rules::v1::{ListLegalActionsRequest, Point, ViewResponse};
use teban_referee::{Caller, MatchId, Moment, Refusal, Seat, Version};

use super::inquiry::Progress;
use super::judge::action_step;
use super::loaded::Loaded;
use super::{Invitations, Judge};
use crate::error::{Error, ErrorKind, Result, is_failure};
use crate::limits::PlayerLimits;
use crate::projection::{Audience, Preview, Snapshot, Visible, project, project_line};
use crate::upstream::Rules;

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
        seat: Option<Seat>,
    ) -> Result<Visible<Match>> {
        let Judge { store, timing, .. } = &self.judge;
        if version.is_some() {
            store.require_visible(viewer, id).await?;
            let _guard = self.limits.lock_whole_match().await;
            let (loaded, status) = store.load_with_status(id, version).await?;
            let view = self.judge.view(&loaded, viewpoint(&loaded, status, viewer, seat)?);
            let view = self.view_if_possible(&loaded, status, view).await?;
            let (status, moment) =
                (seat.is_none().then_some(status), Moment::at(loaded.state.time(), &[]));
            return self.snapshot(viewer, &loaded, view, status, moment).await;
        }
        let loaded = self.newest(viewer, id).await?;
        let status = loaded.state.status();
        let viewpoint = viewpoint(&loaded, status, viewer, seat)?;
        let view = async {
            self.judge.view(&*self.with_rules_state(loaded.clone()).await?, viewpoint).await
        };
        let view = self.view_if_possible(&loaded, status, view).await?;
        let outages = timing.timeline(&loaded.state).await?.outages;
        let (status, moment) =
            (seat.is_none().then_some(status), Moment::at(timing.clock.now(), &outages));
        self.snapshot(viewer, &loaded, view, status, moment).await
    }

    /// A match's setup and all its steps, for a simulation.
    pub async fn line(
        &self,
        viewer: &Caller,
        id: MatchId,
        version: Option<Version>,
    ) -> Result<Visible<Point>> {
        self.require_assistance(viewer, id).await?;
        let (loaded, status) = self.judge.store.load_with_status(id, version).await?;
        Ok(project_line(viewer, &loaded.state, status, loaded.point())?)
    }

    /// Checks that a viewer may see a match, and may analyse or fork any version of it.
    pub(super) async fn require_assistance(&self, viewer: &Caller, id: MatchId) -> Result<()> {
        if viewer.is_host {
            return Ok(());
        }
        Ok(self.newest(viewer, id).await?.state.require_assistance(viewer)?)
    }

    pub async fn legal(
        &self,
        viewer: &Caller,
        id: MatchId,
        query: LegalQuery,
    ) -> Result<Visible<ListLegalActionsResponse>> {
        let loaded = self.with_rules_state(self.newest(viewer, id).await?).await?;
        let state = &loaded.state;
        let mut response =
            ListLegalActionsResponse { version: state.version().0, actions: Vec::new() };
        let is_meant = |own: &Seat| {
            query.ignore_turn || state.to_move().len() > 1 && state.to_move().contains(own)
        };
        let seat = asked_seat(state, viewer, query.seat, is_meant)?;
        if state.to_move().is_empty() || is_out_of_turn(state, seat) {
            return Ok(project(viewer, response));
        }
        let request = |point| ListLegalActionsRequest {
            point: Some(point),
            seat: seat.map(|seat| seat.0),
            ignore_turn: query.ignore_turn,
            filter: query.filter.clone(),
            include_detail: query.include_detail,
        };
        let list = |rules: Arc<Rules>, point| async move { rules.legal(request(point)).await };
        response.actions =
            self.judge.ask(&loaded, &Progress::default(), Audience::Seat, list).await?.actions;
        Ok(project(viewer, response))
    }

    pub async fn check(
        &self,
        viewer: &Caller,
        id: MatchId,
        check: Check,
    ) -> Result<Visible<CheckActionResponse>> {
        let loaded = self.with_rules_state(self.newest(viewer, id).await?).await?;
        let state = &loaded.state;
        // A host's action is for the seat to move, as it would be if submitted.
        let is_meant =
            |own: &Seat| check.ignore_turn || !viewer.is_host || state.to_move().contains(own);
        let seat = asked_seat(state, viewer, check.seat, is_meant)?;
        let mut response = CheckActionResponse { version: state.version().0, ..Default::default() };
        let refusal = |refusal: Refusal| {
            let (reason, message) = (refusal.reason().into(), refusal.to_string());
            Err(Error::Violation(Violation { reason, message, ..Default::default() }))
        };
        let judged = match (state.to_move().first(), seat) {
            (None, _) if state.status() == MatchStatus::Open => refusal(Refusal::NotStarted),
            (None, _) => refusal(Refusal::GameOver),
            (Some(&to_move), Some(seat)) if is_out_of_turn(state, Some(seat)) => {
                refusal(Refusal::NotYourTurn { seat, to_move })
            }
            (Some(&to_move), _) => {
                let step = action_step(seat.unwrap_or(to_move), &check.action);
                self.judge.preview(&loaded, &step, check.ignore_turn).await
            }
        };
        match judged {
            Ok(ruling) => {
                response.action = Some(Action { text: ruling.text, detail: None });
                (response.legal, response.effects) = (true, ruling.effects);
            }
            Err(Error::Violation(violation)) if !violation.malformed && !is_failure(&violation) => {
                response.violation = Some(violation);
            }
            Err(error) => return Err(error),
        }
        Ok(project(viewer, Preview(state, response)))
    }

    /// The match as its last event left it.
    pub(super) async fn show(&self, viewer: &Caller, loaded: &Loaded) -> Result<Visible<Match>> {
        let state = &loaded.state;
        let view = self.judge.view(loaded, state.seat_of(&viewer.player)).await?;
        self.snapshot(viewer, loaded, view, Some(state.status()), Moment::at(state.time(), &[]))
            .await
    }

    async fn snapshot(
        &self,
        viewer: &Caller,
        loaded: &Loaded,
        view: ViewResponse,
        status_now: Option<MatchStatus>,
        moment: Moment<'_>,
    ) -> Result<Visible<Match>> {
        let (state, record) = (&loaded.state, loaded.record.clone());
        let invites = loaded.is_private() && state.status() == MatchStatus::Open;
        let invitation_code = invites.then(|| self.invitations.code(state.id()));
        let rating_changes = match state.rated_result() {
            Some(_) => self.judge.store.history.rating_changes(state.id()).await?,
            None => Vec::new(),
        };
        let snapshot =
            Snapshot { state, record, view, status_now, moment, invitation_code, rating_changes };
        Ok(project(viewer, snapshot))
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
        let rebuild = |rules: Arc<Rules>, point| async move { rules.rebuild(point).await };
        let rebuilt =
            self.judge.ask(&loaded, &Progress::default(), Audience::Anyone, rebuild).await?;
        let mut loaded = Arc::unwrap_or_clone(loaded);
        loaded.set_rules_state(rebuilt);
        Ok(self.judge.store.remember(loaded))
    }
}

/// The seat whose view a viewer gets. `status` is the one that the match has now.
fn viewpoint(
    loaded: &Loaded,
    status: MatchStatus,
    viewer: &Caller,
    named: Option<Seat>,
) -> Result<Option<Seat>, Refusal> {
    let Some(seat) = named else { return Ok(loaded.state.seat_of(&viewer.player)) };
    loaded.state.require_knowledge(viewer, loaded.state.require_seat(seat)?, status)?;
    Ok(named)
}

/// The seat that a question about actions is for; `None` is the seat to move. With none named, it is
/// the viewer's own if that `is_meant`, or if no other is theirs to ask about.
fn asked_seat(
    state: &teban_referee::Match,
    viewer: &Caller,
    named: Option<Seat>,
    is_meant: impl Fn(&Seat) -> bool,
) -> Result<Option<Seat>, Refusal> {
    let is_restricted = !viewer.sees_secrets && !state.is_revealed(state.status());
    let own = || state.seat_of(&viewer.player).filter(|own| is_restricted || is_meant(own));
    let seat = named.map(|seat| state.require_seat(seat)).transpose()?.or_else(own);
    let meant = seat.or(state.to_move().first().copied()).unwrap_or(Seat(0));
    state.require_knowledge(viewer, meant, state.status()).map(|()| seat)
}

/// Rules that leave the turn to the gateway would answer from the hand of the seat to move. So where
/// that is secret they are not asked, even with `ignore_turn`.
fn is_out_of_turn(state: &teban_referee::Match, seat: Option<Seat>) -> bool {
    state.traits().secrets && seat.is_some_and(|seat| !state.to_move().contains(&seat))
}
