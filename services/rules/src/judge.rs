//! Finds the state that a request points at, and asks the game about it.

use std::any::Any;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use teban_catalog::Catalog;
use teban_game::{Attempt, Game, Query, Seat, Setup, State, Step, Violation};
use teban_proto::game::v1 as game;
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{self as wire, Case, Point, Ruling, Verdict};

use crate::workers::Abandoned;

pub struct Judge {
    catalog: Catalog,
    revisions: HashMap<String, String>,
}

/// A state, and the revision that its encoding would have.
struct Loaded {
    state: Box<dyn State>,
    revision: String,
}

impl Loaded {
    fn encoded(&self) -> Option<wire::State> {
        Some(wire::State { data: self.state.encode().into(), revision: self.revision.clone() })
    }
}

impl Judge {
    pub fn new(catalog: Catalog) -> Self {
        let infos = catalog.games().map(|game| game.info());
        Self { revisions: infos.map(|info| (info.id, info.rules_version)).collect(), catalog }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn start(&self, request: wire::StartRequest) -> Result<wire::StartResponse, Violation> {
        let game = self.catalog.game(&request.game)?;
        let setup = game.resolve(&Setup::from(request.setup.unwrap_or_default()))?;
        let revision = self.revision(&request.game).to_owned();
        let loaded = Loaded { state: game.start(&setup)?, revision };
        Ok(wire::StartResponse {
            violation: None,
            setup: Some(setup.into()),
            state: loaded.encoded(),
            standing: Some(loaded.state.standing().into()),
            rules_version: loaded.revision,
        })
    }

    pub fn verdict(&self, case: Case, abandoned: Abandoned) -> Verdict {
        let mut rulings = Vec::with_capacity(case.steps.len());
        // A batch holds other matches' moves, which a bug in one game must not fail.
        let judged = catch_unwind(AssertUnwindSafe(|| {
            let mut loaded = self.load(case.point, abandoned)?;
            for step in case.steps {
                require_not_abandoned(abandoned)?;
                rulings.push(rule(&mut *loaded.state, step, case.ignore_turn)?);
            }
            Ok(loaded.encoded())
        }));
        match judged.unwrap_or_else(|panic| Err(failed(&*panic))) {
            Ok(state) => Verdict { rulings, violation: None, state },
            Err(violation) => Verdict { rulings, violation: Some(violation.into()), state: None },
        }
    }

    pub fn rebuild(
        &self,
        request: wire::RebuildRequest,
        abandoned: Abandoned,
    ) -> Result<wire::RebuildResponse, Violation> {
        let state = self.load(request.point, abandoned)?.encoded();
        Ok(wire::RebuildResponse { violation: None, state })
    }

    pub fn legal(
        &self,
        request: wire::ListLegalActionsRequest,
        abandoned: Abandoned,
    ) -> Result<wire::ListLegalActionsResponse, Violation> {
        let mut query = Query::default();
        query.seat = request.seat.map(Seat::try_from).transpose()?;
        query.ignore_turn = request.ignore_turn;
        query.filter = request.filter.map(|filter| filter.to_json()).unwrap_or_default();
        query.include_detail = request.include_detail;
        let actions = self.load(request.point, abandoned)?.state.legal(&query)?;
        let actions = actions.into_iter().map(Into::into).collect();
        Ok(wire::ListLegalActionsResponse { violation: None, actions })
    }

    pub fn view(
        &self,
        request: wire::ViewRequest,
        abandoned: Abandoned,
    ) -> Result<wire::ViewResponse, Violation> {
        let viewer = request.viewer.map(Seat::try_from).transpose()?;
        let state = self.load(request.point, abandoned)?.state;
        Ok(wire::ViewResponse {
            violation: None,
            position: Some(state.picture(viewer).into()),
            standing: Some(state.standing().into()),
        })
    }

    /// The rules that judge a match begun under `rules_version`, and the version of those rules.
    pub fn rules<'a>(
        &'a self,
        game: &str,
        rules_version: &'a str,
    ) -> Result<(&'a dyn Game, &'a str), Violation> {
        match self.catalog.earlier(game, rules_version) {
            Some(earlier) => Ok((earlier, rules_version)),
            None => Ok((self.catalog.game(game)?, self.revision(game))),
        }
    }

    fn load(&self, point: Option<Point>, abandoned: Abandoned) -> Result<Loaded, Violation> {
        require_not_abandoned(abandoned)?;
        let point = point.unwrap_or_default();
        let (game, revision) = self.rules(&point.game, &point.rules_version)?;
        let unknown = || Violation::new("UNKNOWN_STATE", "send the setup and the whole line");
        let mut state = match point.base {
            Some(Base::Setup(setup)) => game.start(&setup.into())?,
            Some(Base::State(state)) if state.revision == revision => {
                game.decode(&state.data).ok_or_else(unknown)?
            }
            _ => return Err(unknown()),
        };
        for step in point.steps {
            require_not_abandoned(abandoned)?;
            state.follow(&[step.try_into()?])?;
        }
        Ok(Loaded { state, revision: revision.to_owned() })
    }

    fn revision(&self, game: &str) -> &str {
        self.revisions.get(game).map_or("", String::as_str)
    }
}

/// The caller has gone by then, so nobody receives this violation.
fn require_not_abandoned(abandoned: Abandoned) -> Result<(), Violation> {
    if abandoned() { Err(Violation::new("RULES_FAILED", "the caller has gone")) } else { Ok(()) }
}

fn failed(panic: &(dyn Any + Send)) -> Violation {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let text = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("it panicked");
    let text: String = text.chars().take(500).collect();
    Violation::new("RULES_FAILED", format!("the game failed while judging this: {text}"))
}

fn rule(state: &mut dyn State, step: game::Step, ignore_turn: bool) -> Result<Ruling, Violation> {
    let mut ruling = Ruling::default();
    if let Some(game::step::Kind::Action(action)) = step.kind {
        let mut attempt = Attempt::new(Seat::try_from(step.seat)?, action.into());
        attempt.ignore_turn = ignore_turn;
        ruling.text = state.check(&attempt)?;
        if ignore_turn {
            return Ok(ruling);
        }
        ruling.effects = Some(state.apply(attempt.seat, &ruling.text)?.into());
    } else {
        let step = Step::try_from(step)?;
        if let Step::Withdrawal { seat } = step {
            state.check_withdrawal(seat)?;
        }
        state.follow(&[step])?;
    }
    ruling.standing = Some(state.standing().into());
    Ok(ruling)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_reported_with_its_text() {
        let heap = 7;
        let message =
            |game: &dyn Fn()| failed(&*catch_unwind(AssertUnwindSafe(game)).unwrap_err()).message;
        assert!(message(&|| panic!("no heap")).ends_with(": no heap"));
        assert!(message(&|| panic!("no heap {heap}")).ends_with(": no heap 7"));
    }
}
