//! Where a simulation begins.

use teban_proto::game::v1::step::Kind;
use teban_proto::game::v1::{Action, Line, Step, Violation};
use teban_proto::gateway::v1::Subject;
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Point, ViewRequest};
use teban_referee::{Caller, Version};
use tonic::Status;

use super::Api;
use crate::errors::{bad_input, invalid, violated};
use crate::input;
use crate::upstream::{Rules, Work};

const MOST_ACTIONS: usize = 1000;

impl Api {
    /// The game and the line that a simulation begins from.
    pub(super) async fn line_of(
        &self,
        caller: &Caller,
        subject: Option<Subject>,
    ) -> Result<(String, Option<Line>), Status> {
        let Subject { match_id, version, game, variant, options, position, actions } =
            subject.unwrap_or_default();
        let names_match = !match_id.is_empty() || version.is_some();
        let names_position =
            options.is_some() || [&game, &variant, &position].iter().any(|it| !it.is_empty());
        if names_match == names_position {
            let message =
                "a subject is either a match_id and a version, or a game and its position";
            return Err(invalid("INVALID_SUBJECT", message));
        }
        if actions.len() > MOST_ACTIONS {
            let message = format!("a subject has at most {MOST_ACTIONS} actions");
            return Err(invalid("INVALID_SUBJECT", message));
        }
        let stored = match names_match {
            true => {
                let id = input::match_id(&match_id)?;
                Some(self.matches.line(caller, id, version.map(Version)).await?)
            }
            false => None,
        };
        if let Some(point) = stored.as_ref().filter(|_| actions.is_empty()) {
            return Ok(line_at(point.clone()));
        }
        let rules = self.matches.games.rules(stored.as_ref().map_or(&game, |it| &it.game)).await?;
        let _place = rules.place(Work::Subject)?;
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
        Ok(line_at(point))
    }
}

fn line_at(point: Point) -> (String, Option<Line>) {
    let setup = if let Some(Base::Setup(setup)) = point.base { Some(setup) } else { None };
    (point.game, Some(Line { setup, steps: point.steps }))
}

/// Plays actions one at a time, since only each ruling tells who is to move next.
async fn extend(rules: &Rules, line: &mut Point, actions: Vec<String>) -> Result<(), Status> {
    let view = rules.view(ViewRequest { point: Some(line.clone()), viewer: None }).await?;
    let (mut standing, mut state) = (view.map_err(violated)?.standing, None);
    for (text, number) in actions.into_iter().zip(1..) {
        // With no seat to move the game is over, which the rules then say in their own words.
        let seat = standing.and_then(|it| it.seats_to_move.first().copied()).unwrap_or(0);
        let step = |text| Step { seat, kind: Some(Kind::Action(Action { text, detail: None })) };
        let judge = |point| rules.judge_apart(point, step(text.clone()));
        let known = state.map(|state| Point {
            game: line.game.clone(),
            base: Some(Base::State(state)),
            steps: Vec::new(),
            rules_version: line.rules_version.clone(),
        });
        let mut judged = judge(known.unwrap_or_else(|| line.clone())).await?;
        if judged.as_ref().is_err_and(|it| it.reason == "UNKNOWN_STATE") {
            judged = judge(line.clone()).await?;
        }
        let (ruling, next) = judged.map_err(|violation| {
            let message = format!("action {number}: {}", violation.message);
            bad_input(Violation { message, ..violation }, None)
        })?;
        line.steps.push(step(ruling.text));
        (standing, state) = (ruling.standing, next);
    }
    Ok(())
}
