//! Finds the state that a request points at, and asks the game about it.

use std::collections::{HashMap, HashSet};

use teban_catalog::Catalog;
use teban_game::{Attempt, Detail, Game, Query, Seat, Setup, State, Step, Traits, Violation};
use teban_proto::game::v1 as game;
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{self as wire, Case, Point, Ruling, Verdict};

use crate::panics::contain;
use crate::workers::Abandoned;

/// The event format that first had traits.
const FORMAT_WITH_TRAITS: i32 = 2;

pub struct Judge {
    catalog: Catalog,
    revisions: HashMap<String, String>,
    /// The ids of the games that have a variant with secrets.
    with_secrets: HashSet<String>,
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
        let (mut revisions, mut with_secrets) = (HashMap::new(), HashSet::new());
        for info in catalog.games().map(Game::info) {
            if info.variants.iter().any(|variant| variant.traits.secrets) {
                with_secrets.insert(info.id.clone());
            }
            revisions.insert(info.id, info.rules_version);
        }
        Self { catalog, revisions, with_secrets }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn start(&self, request: wire::StartRequest) -> Result<wire::StartResponse, Violation> {
        let game = self.catalog.game(&request.game)?;
        let setup = game.resolve(&Setup::from(request.setup.unwrap_or_default()))?;
        if request.max_format < FORMAT_WITH_TRAITS {
            require_no_traits(game, &setup)?;
        }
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
        let judged = contain(self.has_secrets(&case.point), || {
            let mut loaded = self.load(case.point, abandoned)?;
            for step in case.steps {
                require_not_abandoned(abandoned)?;
                rulings.push(rule(&mut *loaded.state, step, case.ignore_turn)?);
            }
            Ok(loaded.encoded())
        });
        match judged {
            Ok(state) => Verdict { rulings, violation: None, state },
            Err(violation) => Verdict { rulings, violation: Some(violation.into()), state: None },
        }
    }

    pub fn rebuild(
        &self,
        request: wire::RebuildRequest,
        abandoned: Abandoned,
    ) -> Result<wire::RebuildResponse, Violation> {
        contain(self.has_secrets(&request.point), || {
            let state = self.load(request.point, abandoned)?.encoded();
            Ok(wire::RebuildResponse { violation: None, state })
        })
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
        contain(self.has_secrets(&request.point), || {
            let state = self.load(request.point, abandoned)?.state;
            let actions: Vec<_> = state.legal(&query)?.into_iter().map(Into::into).collect();
            let seat = query.seat.filter(|_| !actions.is_empty());
            let default_action =
                seat.and_then(|seat| state.default_action(seat)).unwrap_or_default();
            Ok(wire::ListLegalActionsResponse { violation: None, actions, default_action })
        })
    }

    pub fn view(
        &self,
        request: wire::ViewRequest,
        abandoned: Abandoned,
    ) -> Result<wire::ViewResponse, Violation> {
        let viewer = request.viewer.map(Seat::try_from).transpose()?;
        let has_secrets = self.has_secrets(&request.point);
        contain(has_secrets, || {
            let state = self.load(request.point, abandoned)?.state;
            let mut standing = state.standing();
            if has_secrets && standing.outcome.is_none() {
                standing.scores = state.visible_scores(viewer);
            }
            let position = Some(state.picture(viewer).into());
            Ok(wire::ViewResponse { violation: None, position, standing: Some(standing.into()) })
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

    pub fn state_at(&self, point: Option<Point>) -> Result<Box<dyn State>, Violation> {
        Ok(self.load(point, &|| false)?.state)
    }

    fn load(&self, point: Option<Point>, abandoned: Abandoned) -> Result<Loaded, Violation> {
        require_not_abandoned(abandoned)?;
        let has_secrets = self.has_secrets(&point);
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
            state.follow(&[step.try_into()?]).map_err(|violation| match has_secrets {
                // The seat that asked would hear about another seat's step.
                true => Violation::new("INVALID_LINE", "a stored step cannot be carried out"),
                false => violation,
            })?;
        }
        Ok(Loaded { state, revision: revision.to_owned() })
    }

    pub fn has_secrets(&self, point: &Option<Point>) -> bool {
        point.as_ref().is_some_and(|point| self.with_secrets.contains(&point.game))
    }

    fn revision(&self, game: &str) -> &str {
        self.revisions.get(game).map_or("", String::as_str)
    }
}

/// An older gateway would store and show every secret.
fn require_no_traits(game: &dyn Game, setup: &Setup) -> Result<(), Violation> {
    let info = game.info();
    let mut variants = info.variants.iter().filter(|variant| variant.id == setup.variant);
    if variants.all(|variant| variant.traits == Traits::default()) {
        return Ok(());
    }
    let message =
        format!("{} needs a gateway that knows chance and secrets; upgrade teban", info.id);
    Err(Violation::new("GATEWAY_TOO_OLD", message))
}

/// The caller has gone by then, so nobody receives this violation.
fn require_not_abandoned(abandoned: Abandoned) -> Result<(), Violation> {
    if abandoned() { Err(Violation::new("RULES_FAILED", "the caller has gone")) } else { Ok(()) }
}

fn rule(state: &mut dyn State, step: game::Step, ignore_turn: bool) -> Result<Ruling, Violation> {
    let (step, effects) = if let Some(game::step::Kind::Action(action)) = step.kind {
        let mut attempt = Attempt::new(Seat::try_from(step.seat)?, action.into());
        attempt.ignore_turn = ignore_turn;
        let (seat, text) = (attempt.seat, state.check(&attempt)?);
        if ignore_turn {
            return Ok(Ruling { text, ..Ruling::default() });
        }
        let effects = state.apply(seat, &text)?;
        (Step::Action { seat, text }, Some(effects))
    } else {
        let step = Step::try_from(step)?;
        let effects = carry_out(state, &step)?;
        (step, effects)
    };
    let told = state.disclose(&step);
    Ok(Ruling {
        text: if let Step::Action { text, .. } = step { text } else { String::new() },
        effects: effects.map(Into::into),
        standing: Some(state.standing().into()),
        public_text: told.public_text,
        notes: told.notes.into_iter().map(Into::into).collect(),
    })
}

/// Judges and carries out a step that is no action. Only a draw has effects.
fn carry_out(state: &mut dyn State, step: &Step) -> Result<Option<Detail>, Violation> {
    match step {
        Step::Chance { values } => {
            state.standing().check_draw(values)?;
            return state.apply_chance(values).map(Some);
        }
        &Step::Withdrawal { seat } => state.check_withdrawal(seat)?,
        _ => {}
    }
    state.follow(std::slice::from_ref(step)).map(|()| None)
}
