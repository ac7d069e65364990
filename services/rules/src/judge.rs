//! Finds the state that a request points at, and asks the game about it.

use std::any::Any;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use teban_catalog::Catalog;
use teban_game::{Attempt, Query, Seat, Setup, State, Step, Violation};
use teban_proto::game::v1 as game;
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{self as wire, Case, Point, Ruling, Verdict};

pub struct Judge {
    catalog: Catalog,
    revisions: HashMap<String, String>,
}

/// A state, and the revision that its encoding would have.
struct Opened<'a> {
    state: Box<dyn State>,
    revision: &'a str,
}

impl Opened<'_> {
    fn encoded(&self) -> Option<wire::State> {
        Some(wire::State { data: self.state.encode().into(), revision: self.revision.to_owned() })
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
        let opened = Opened { state: game.start(&setup)?, revision: self.revision(&request.game) };
        Ok(wire::StartResponse {
            violation: None,
            setup: Some(setup.into()),
            state: opened.encoded(),
            standing: Some(opened.state.standing().into()),
            rules_version: opened.revision.to_owned(),
        })
    }

    pub fn hear(&self, case: Case) -> Verdict {
        let mut rulings = Vec::with_capacity(case.steps.len());
        // A batch holds other matches' moves, which a bug in one game must not fail.
        let heard = catch_unwind(AssertUnwindSafe(|| {
            let mut opened = self.open(case.point)?;
            for step in case.steps {
                rulings.push(rule(&mut *opened.state, step, case.ignore_turn)?);
            }
            Ok(opened.encoded())
        }));
        match heard.unwrap_or_else(|panic| Err(failed(&*panic))) {
            Ok(state) => Verdict { rulings, violation: None, state },
            Err(violation) => Verdict { rulings, violation: Some(violation.into()), state: None },
        }
    }

    pub fn rebuild(
        &self,
        request: wire::RebuildRequest,
    ) -> Result<wire::RebuildResponse, Violation> {
        Ok(wire::RebuildResponse { violation: None, state: self.open(request.point)?.encoded() })
    }

    pub fn legal(
        &self,
        request: wire::ListLegalActionsRequest,
    ) -> Result<wire::ListLegalActionsResponse, Violation> {
        let mut query = Query::default();
        query.seat = request.seat.map(Seat::try_from).transpose()?;
        query.ignore_turn = request.ignore_turn;
        query.filter = request.filter.map(|it| it.to_json()).unwrap_or_default();
        query.include_detail = request.include_detail;
        let actions = self.open(request.point)?.state.legal(&query)?;
        let actions = actions.into_iter().map(Into::into).collect();
        Ok(wire::ListLegalActionsResponse { violation: None, actions })
    }

    pub fn view(&self, request: wire::ViewRequest) -> Result<wire::ViewResponse, Violation> {
        let viewer = request.viewer.map(Seat::try_from).transpose()?;
        let state = self.open(request.point)?.state;
        Ok(wire::ViewResponse {
            violation: None,
            position: Some(state.picture(viewer).into()),
            standing: Some(state.standing().into()),
        })
    }

    fn open(&self, point: Option<Point>) -> Result<Opened<'_>, Violation> {
        let point = point.unwrap_or_default();
        let (game, revision) = (self.catalog.game(&point.game)?, self.revision(&point.game));
        let unknown = || Violation::new("UNKNOWN_STATE", "send the setup and the whole line");
        let mut state = match point.base {
            Some(Base::Setup(setup)) => game.start(&setup.into())?,
            Some(Base::State(state)) if state.revision == revision => {
                game.decode(&state.data).ok_or_else(unknown)?
            }
            _ => return Err(unknown()),
        };
        let steps: Vec<_> =
            point.steps.into_iter().map(Step::try_from).collect::<Result<_, _>>()?;
        state.follow(&steps)?;
        Ok(Opened { state, revision })
    }

    fn revision(&self, game: &str) -> &str {
        self.revisions.get(game).map_or("", String::as_str)
    }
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
