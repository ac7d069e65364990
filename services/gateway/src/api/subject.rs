//! Where a simulation begins.

use teban_proto::game::v1::step::Kind;
use teban_proto::game::v1::{Action, Line, Step, Violation};
use teban_proto::gateway::v1::Subject;
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Point, ViewRequest};
use teban_referee::{Caller, Version};

use super::Api;
use crate::error::{Error, Result};
use crate::input;
use crate::upstream::{Rules, Work, line_of};

const MAX_ACTIONS: usize = 1000;

impl Api {
    /// The game and the line that a simulation begins from.
    pub(super) async fn resolve_subject(
        &self,
        caller: &Caller,
        subject: Option<Subject>,
    ) -> Result<(String, Option<Line>)> {
        let Subject { match_id, version, game, variant, options, position, actions } =
            subject.unwrap_or_default();
        let names_match = !match_id.is_empty() || version.is_some();
        let names_position =
            options.is_some() || [&game, &variant, &position].iter().any(|text| !text.is_empty());
        if names_match == names_position {
            let message =
                "a subject is either a match_id and a version, or a game and its position";
            return Err(Error::invalid("INVALID_SUBJECT", message));
        }
        if actions.len() > MAX_ACTIONS {
            let message = format!("a subject has at most {MAX_ACTIONS} actions");
            return Err(Error::invalid("INVALID_SUBJECT", message));
        }
        let stored = match names_match {
            true => {
                let id = input::match_id(&match_id)?;
                Some(self.matches.reader.line(caller, id, version.map(Version)).await?.into_inner())
            }
            false => None,
        };
        if let Some(point) = stored.as_ref().filter(|_| actions.is_empty()) {
            self.simulation.require_analysis(&point.game).await?;
            return Ok(game_and_line(point.clone()));
        }
        let rules = self.games.rules(stored.as_ref().map_or(&game, |point| &point.game)).await?;
        self.simulation.require_analysis(&rules.game().id).await?;
        let _permit = rules.acquire(Work::Subject)?;
        let mut point = match stored {
            Some(point) => point,
            None => {
                let start = rules.start(input::setup(variant, options, position)?).await?;
                let (base, rules_version) = (start.setup.map(Base::Setup), start.rules_version);
                Point { game: rules.game().id.clone(), base, steps: Vec::new(), rules_version }
            }
        };
        if !actions.is_empty() {
            extend(&rules, &mut point, actions).await?;
        }
        Ok(game_and_line(point))
    }
}

fn game_and_line(point: Point) -> (String, Option<Line>) {
    (point.game.clone(), Some(line_of(point)))
}

/// Plays actions one at a time, since only each ruling tells who is to move next.
async fn extend(rules: &Rules, line: &mut Point, actions: Vec<String>) -> Result<()> {
    let view = rules.view(ViewRequest { point: Some(line.clone()), viewer: None }).await?;
    let (mut standing, mut state) = (view.standing, None);
    for (text, number) in actions.into_iter().zip(1..) {
        // With no seat to move the game is over, which the rules then say in their own words.
        let seat = standing.and_then(|last| last.seats_to_move.first().copied()).unwrap_or(0);
        let step = |text| Step { seat, kind: Some(Kind::Action(Action { text, detail: None })) };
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
        line.steps.push(step(ruling.text));
        (standing, state) = (ruling.standing, next);
    }
    Ok(())
}
