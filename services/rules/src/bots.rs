//! Chooses a bot's action in a game of a user's own.

use teban_game::{Game, Picture, Seat, Setup, Violation};
use teban_proto::rules::v1::ChooseActionRequest;
use teban_proto::rules::v1::point::Base;
use teban_search::{MAX_LEVEL, Rng, SearchLimits, bot_level, choose_by_search};

use crate::Catalog;
use crate::judge::Judge;
use crate::panics::contain;
use crate::workers::Abandoned;

/// A game that only hides things, with no policy and no sampler, leaves its bots to the gateway.
pub fn levels(catalog: &Catalog, game: &dyn Game) -> u8 {
    let info = game.info();
    let can_choose = info.variants.iter().any(|variant| !variant.traits.secrets)
        || catalog.policy(&info.id).is_some()
        || catalog.sampler(&info.id).is_some();
    if can_choose { MAX_LEVEL } else { 0 }
}

/// `None` leaves the choice to the gateway.
pub fn choose(
    judge: &Judge,
    request: ChooseActionRequest,
    stop: Abandoned,
) -> Result<Option<String>, Violation> {
    let ChooseActionRequest { point, seat, level, seed, view, legal_actions, .. } = request;
    let (seat, level) = (Seat::try_from(seat)?, bot_level(level, MAX_LEVEL)?);
    let limits = SearchLimits::new(seed, u64::MAX).until(stop);
    contain(judge.has_secrets(&point), || {
        let whole = point.clone().unwrap_or_default();
        let (game, _) = judge.rules(&whole.game, &whole.rules_version)?;
        let Some(view) = view else {
            let load = || judge.state_at(point.clone());
            let encoded = load()?.encode();
            // A game need not decode its states.
            let copy = |_: &mut Rng| game.decode(&encoded).map_or_else(load, Ok);
            return choose_by_search(copy, seat, level, limits);
        };
        // A policy or a sampler could misread the view of earlier rules.
        let catalog = judge.catalog();
        if catalog.earlier(&whole.game, &whole.rules_version).is_some() {
            return Ok(None);
        }
        let picture = Picture::from(view);
        if let Some(policy) = catalog.policy(&whole.game) {
            return Ok(policy.choose(seat, &picture, level, &mut Rng::with_seed(seed)));
        }
        let (Some(sampler), Some(Base::Setup(setup))) = (catalog.sampler(&whole.game), whole.base)
        else {
            return Ok(None);
        };
        let setup = Setup::from(setup);
        let sample = |rng: &mut Rng| sampler.sample(&setup, seat, &picture, rng);
        let chosen = choose_by_search(sample, seat, level, limits)?;
        Ok(chosen.filter(|action| legal_actions.contains(action)))
    })
}
