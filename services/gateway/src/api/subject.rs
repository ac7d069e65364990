//! Where a simulation begins.

use teban_proto::game::v1::Line;
use teban_proto::gateway::v1::Subject;
use teban_proto::rules::v1::Point;
use teban_proto::rules::v1::point::Base;
use teban_referee::{Caller, Version};

use super::Api;
use crate::error::{Error, Result};
use crate::input;
use crate::matches::{MAX_ACTIONS, extend_line};
use crate::upstream::{Work, line_of};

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
        extend_line(&rules, &mut point, actions).await?;
        Ok(game_and_line(point))
    }
}

fn game_and_line(point: Point) -> (String, Option<Line>) {
    (point.game.clone(), Some(line_of(point)))
}
