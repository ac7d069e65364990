//! Lines of play that go on from a match or a position, and are not stored.

use teban_proto::game::v1::{Action, Move, Violation};
use teban_proto::gateway::v1::ViewLineResponse;
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{ListLegalActionsRequest, Point, ViewRequest};
use teban_referee::{Caller, MatchId, Seat, Version};

use super::Reader;
use super::judge::action_step;
use crate::error::{Error, Result};
use crate::projection::{Visible, project_line};
use crate::upstream::{Rules, Work};

pub const MAX_ACTIONS: usize = 1000;

impl Reader {
    /// The position that actions lead to from a version of a match.
    pub async fn view_line(
        &self,
        viewer: &Caller,
        (id, version): (MatchId, Option<Version>),
        actions: Vec<String>,
    ) -> Result<Visible<ViewLineResponse>> {
        if actions.len() > MAX_ACTIONS {
            let message = format!("a line has at most {MAX_ACTIONS} actions");
            return Err(Error::invalid("INVALID_SUBJECT", message));
        }
        self.require_assistance(viewer, id).await?;
        let _guard = self.limits.lock_whole_match().await;
        let (loaded, status) = self.judge.store.load_with_status(id, version).await?;
        let mut point = project_line(viewer, &loaded.state, status, loaded.point())?.into_inner();
        let rules = self.judge.games.rules(&point.game).await?;
        let _permit = rules.acquire(Work::Subject)?;
        let moves = extend_line(&rules, &mut point, actions).await?;
        let view = rules.view(ViewRequest { point: Some(point.clone()), viewer: None }).await?;
        let standing = view.standing.unwrap_or_default();
        let mut legal_actions = Vec::new();
        if let seat @ Some(_) = standing.seats_to_move.first().copied() {
            let request =
                ListLegalActionsRequest { point: Some(point), seat, ..Default::default() };
            legal_actions
                .extend(rules.legal(request).await?.actions.into_iter().map(|action| action.text));
        }
        let response = ViewLineResponse {
            position: view.position,
            seats_to_move: standing.seats_to_move,
            scores: standing.scores,
            outcome: standing.outcome,
            moves,
            legal_actions,
        };
        Ok(project_line(viewer, &loaded.state, status, response)?)
    }
}

/// Plays actions one at a time, since only each ruling tells who is to move next.
pub async fn extend_line(
    rules: &Rules,
    line: &mut Point,
    actions: Vec<String>,
) -> Result<Vec<Move>> {
    if actions.is_empty() {
        return Ok(Vec::new());
    }
    let view = rules.view(ViewRequest { point: Some(line.clone()), viewer: None }).await?;
    let (mut standing, mut state, mut moves) =
        (view.standing.unwrap_or_default(), None, Vec::new());
    for (text, number) in actions.into_iter().zip(1..) {
        if !standing.chance.is_empty() {
            let message =
                format!("action {number}: a draw comes first, and only a match can make one");
            return Err(Error::invalid("INVALID_SUBJECT", message));
        }
        // With no seat to move the game is over, which the rules then say in their own words.
        let seat = standing.seats_to_move.first().copied().unwrap_or(0);
        let step = |text| action_step(Seat(seat), &Action { text, detail: None });
        let judge = |point| rules.judge_unbatched(point, step(text.clone()));
        let known = state.map(|state| Point {
            game: line.game.clone(),
            base: Some(Base::State(state)),
            steps: Vec::new(),
            rules_version: line.rules_version.clone(),
        });
        let mut judged = judge(known.unwrap_or_else(|| line.clone())).await;
        if judged.as_ref().is_err_and(Error::is_unknown_state) {
            judged = judge(line.clone()).await;
        }
        let (ruling, next) = judged.map_err(|error| match error {
            Error::Violation(violation) => {
                let message = format!("action {number}: {}", violation.message);
                Error::BadInput(Violation { message, ..violation }, None)
            }
            error => error,
        })?;
        line.steps.push(step(ruling.text.clone()));
        moves.push(Move { seat, text: ruling.text, effects: ruling.effects });
        (standing, state) = (ruling.standing.unwrap_or_default(), next);
    }
    Ok(moves)
}
