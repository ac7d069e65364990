//! Which rules service judges which game. The gateway learns it by asking them.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::{join, join_all};
use teban_proto::game::v1::{Game, Setup, Variant};
use teban_proto::rules::v1::{ListGamesRequest, StartResponse};
use teban_referee::Fault;
use teban_runtime::{Deadline, StartError, Upstream};
use tokio::sync::SetOnce;
use tokio::time::{Instant, Interval};

use super::RulesChannel;
use super::concurrency::ConcurrencyLimits;
use super::listing::{Ids, MAX_GAMES, listing_fault};
use super::rules::{Client, Rules, rules_client};
use crate::error::{Error, Result};
use crate::input::{MAX_RESOLVED_SETUP_BYTES, require_small};

const LIST_TIMEOUT: Duration = Duration::from_secs(3);
/// How long a caller's question waits for an extra service, which may be none of its concern.
const EXTRA_LIST_TIMEOUT: Duration = Duration::from_millis(250);

/// A poll names at most 4,096 games.
const MAX_EXTRAS: usize = 4096 / MAX_GAMES - 1;

/// A service with more games has them probed in turn, and at once after a failed move.
const PROBES_PER_TICK: usize = 16;

/// A service that has not listed a game for this long is taken to be gone.
const LISTING_LIFETIME: Duration = Duration::from_secs(5);

pub struct Games {
    /// teban's own comes first, and the first to offer a game judges it.
    services: Vec<Service>,
    /// Until then, an extra service could pass for one of teban's own games.
    own_has_answered: SetOnce<()>,
    known: Mutex<BTreeMap<String, Listed>>,
    /// The ids that have been reported as hidden, each with the service that lists it in vain.
    hidden: Mutex<HashSet<(String, usize)>>,
}

struct Service {
    url: String,
    client: Client,
    limits: Arc<ConcurrencyLimits>,
    ids: Ids,
}

struct Listed {
    /// The index of the service that lists it.
    service: usize,
    rules: Arc<Rules>,
    renewed: Instant,
}

impl Games {
    /// Each service comes with its URL.
    pub fn new(
        own: (String, Upstream),
        extras: Vec<(String, Upstream)>,
        max_calls: usize,
    ) -> Result<Self, StartError> {
        let count = extras.len();
        if count > MAX_EXTRAS {
            return Err(format!("a gateway takes at most {MAX_EXTRAS} extra rules services").into());
        }
        let service = |url, channel, limits| Service {
            url,
            client: rules_client(channel),
            limits: Arc::new(limits),
            ids: Ids::default(),
        };
        let extra = |(url, upstream)| {
            service(
                url,
                RulesChannel::screened(upstream),
                ConcurrencyLimits::of_extra(count, max_calls),
            )
        };
        let mut services =
            vec![service(own.0, RulesChannel::trusting(own.1), ConcurrencyLimits::UNLIMITED)];
        services.extend(extras.into_iter().map(extra));
        let (known, hidden) = Default::default();
        Ok(Self { services, own_has_answered: SetOnce::new(), known, hidden })
    }

    /// The rules of every game on offer now, by id.
    pub async fn list(&self) -> Result<Vec<Arc<Rules>>> {
        let refreshed = self.refresh().await;
        let games: Vec<_> = self.known().values().map(|listed| listed.rules.clone()).collect();
        if games.is_empty() { refreshed.map(|()| games) } else { Ok(games) }
    }

    /// The rules of a game, by its id in any letter case.
    pub async fn rules(&self, game: &str) -> Result<Arc<Rules>> {
        if let Some(rules) = self.find(game) {
            return Ok(rules);
        }
        let refreshed = self.refresh().await;
        if let Some(rules) = self.find(game) {
            return Ok(rules);
        }
        // A service that did not answer may be the one that has the game.
        refreshed?;
        let known = self.known().keys().cloned().collect::<Vec<_>>().join(", ");
        let game: String = game.chars().take(60).collect();
        Err(Error::invalid("UNKNOWN_GAME", format!("no game is named {game:?}; there are {known}")))
    }

    /// A game's id as the log spells it. A game that is no longer on offer may still be in the log.
    pub async fn canonical_game_id(&self, game: String) -> String {
        if !game.contains(char::is_uppercase) {
            return game;
        }
        self.rules(&game).await.map_or(game, |rules| rules.game().id.clone())
    }

    /// The same for a variant, whose other names only the rules know.
    pub async fn canonical_variant_id(&self, game: &str, variant: String) -> String {
        let is_other_name = |rules: &Arc<Rules>| rules.variant(&variant).is_none();
        let Some(rules) = self.find(game).filter(is_other_name).filter(|_| !variant.is_empty())
        else {
            return variant;
        };
        let start = rules.start(Setup { variant: variant.clone(), ..Setup::default() }).await;
        start.ok().and_then(|start| start.setup).map_or(variant, |setup| setup.variant)
    }

    /// Has the rules check and fill in a setup. It also gives the setup's variant.
    pub async fn start(&self, rules: &Rules, setup: Setup) -> Result<(StartResponse, Variant)> {
        let start = rules.start(setup).await?;
        if let Some(setup) = &start.setup {
            require_small("SETUP_TOO_LARGE", "a filled-in setup", setup, MAX_RESOLVED_SETUP_BYTES)?;
        }
        let id = start.setup.as_ref().map_or("", |setup| &setup.variant);
        let mut variant = rules.variant(id);
        if variant.is_none() {
            // The rules service has been upgraded since it was last asked.
            self.refresh().await?;
            variant = self.find(&rules.game().id).and_then(|rules| rules.variant(id));
        }
        let unlisted = Fault::Rules("Start gave a variant that ListGames does not");
        Ok((start, variant.ok_or(unlisted)?))
    }

    /// Asks each service for its games, and to judge, at every tick. A slow one delays no other.
    pub async fn probe(&self, ticks: impl Fn() -> Interval) {
        let probe =
            |index| join(self.poll_listing(index, ticks()), self.poll_judge(index, ticks()));
        join_all((0..self.services.len()).map(probe)).await;
    }

    async fn poll_judge(&self, service: usize, mut ticks: Interval) {
        for tick in 0.. {
            ticks.tick().await;
            let own = |listed: &Listed| (listed.service == service).then(|| listed.rules.clone());
            let games: Vec<_> = self.known().values().filter_map(own).collect();
            let rounds = games.len().div_ceil(PROBES_PER_TICK);
            let due = games
                .iter()
                .enumerate()
                .filter(|(index, rules)| index % rounds == tick % rounds || rules.is_suspect());
            join_all(due.map(|(_, rules)| rules.probe())).await;
        }
    }

    async fn poll_listing(&self, index: usize, mut ticks: Interval) {
        let (url, mut was_failing) = (&self.services[index].url, false);
        loop {
            ticks.tick().await;
            let asked = self.ask(index, LIST_TIMEOUT).await;
            match (asked.as_ref().err(), std::mem::replace(&mut was_failing, asked.is_err())) {
                (Some(error), false) => tracing::warn!(url, "{}", error.message()),
                (None, true) => tracing::warn!(url, "the rules service answers again"),
                _ => {}
            }
        }
    }

    /// The ids of the games whose rules have just answered.
    pub fn answering(&self) -> Vec<String> {
        let known = self.known();
        let fresh = known.iter().filter(|(_, listed)| listed.renewed.elapsed() < LISTING_LIFETIME);
        fresh.map(|(id, _)| id.clone()).collect()
    }

    /// Each game's id, and when it could last be judged.
    pub fn last_judged(&self) -> Vec<(String, Instant)> {
        let last = |(id, listed): (&String, &Listed)| {
            let failing_since = listed.rules.failing_since();
            (id.clone(), failing_since.map_or(listed.renewed, |since| since.min(listed.renewed)))
        };
        self.known().iter().map(last).collect()
    }

    /// Whether a game is known to be none of teban's own. It may be on offer or not.
    pub fn is_extra(&self, game: &str) -> bool {
        self.own_has_answered.initialized() && self.find(game).is_none_or(|rules| rules.is_extra())
    }

    /// Whether a game is known, but its rules have stopped answering.
    pub fn is_down(&self, game: &str) -> bool {
        self.known().get(game).is_some_and(|listed| listed.renewed.elapsed() >= LISTING_LIFETIME)
    }

    /// Whether a game has been listed within so long.
    pub fn has_answered(&self, game: &str, within: Duration) -> bool {
        self.known().get(game).is_some_and(|listed| listed.renewed.elapsed() < within)
    }

    /// The rules of a game, if they are known without asking.
    pub fn find(&self, game: &str) -> Option<Arc<Rules>> {
        let known = self.known();
        let (_, listed) = known.iter().find(|(id, _)| id.eq_ignore_ascii_case(game))?;
        Some(listed.rules.clone())
    }

    /// Asks every service, and fails if any does not answer.
    async fn refresh(&self) -> Result<()> {
        let ask =
            |index| self.ask(index, if index == 0 { LIST_TIMEOUT } else { EXTRA_LIST_TIMEOUT });
        join_all((0..self.services.len()).map(ask)).await.into_iter().collect()
    }

    async fn ask(&self, index: usize, timeout: Duration) -> Result<()> {
        let listed = Deadline::after(timeout).enforce(async {
            if index > 0 {
                self.own_has_answered.wait().await;
            }
            self.services[index].client.clone().list_games(ListGamesRequest {}).await
        });
        let unavailable =
            |cause: &str| Error::RulesUnavailable(format!("the rules service {cause}"));
        let listed = listed.await.map_err(|_| unavailable("did not answer: it took too long"))?;
        let failed =
            |status: tonic::Status| unavailable(&format!("did not answer: {}", status.message()));
        let games = listed.map_err(failed)?.into_inner().games;
        if index > 0
            && let Some(fault) =
                listing_fault(&games).or_else(|| self.services[index].ids.fault(&games))
        {
            return Err(unavailable(&format!("is left out: {fault}")));
        }
        self.learn(index, games);
        let _ = self.own_has_answered.set(());
        Ok(())
    }

    fn learn(&self, service: usize, games: Vec<Game>) {
        let mut known = self.known();
        known.retain(|_, listed| listed.service != service || games.contains(listed.rules.game()));
        let renewed = Instant::now();
        known
            .values_mut()
            .filter(|listed| listed.service == service)
            .for_each(|listed| listed.renewed = renewed);
        for game in games {
            if let Some(other) = known.get(&game.id).filter(|listed| listed.service != service) {
                self.report_clash(&game.id, other.service.min(service), other.service.max(service));
            }
            if known.get(&game.id).is_none_or(|listed| listed.service > service) {
                let id = game.id.clone();
                let Service { client, limits, .. } = &self.services[service];
                let rules = Arc::new(Rules::new(game, client.clone(), limits.clone()));
                known.insert(id, Listed { service, rules, renewed });
            }
        }
    }

    fn report_clash(&self, game: &str, first: usize, second: usize) {
        let mut hidden = self.hidden.lock().unwrap_or_else(PoisonError::into_inner);
        if hidden.insert((game.to_owned(), second)) {
            let [first, second] = [first, second].map(|index| &self.services[index].url);
            tracing::warn!(
                game,
                "two rules services list the game {game}: {first} judges it, and that of {second} is hidden"
            );
        }
    }

    fn known(&self) -> MutexGuard<'_, BTreeMap<String, Listed>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
