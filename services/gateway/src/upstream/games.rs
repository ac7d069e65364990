//! Which rules service judges which game. The gateway learns it by asking them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::{join, join_all};
use teban_proto::game::v1::Game;
use teban_proto::rules::v1::ListGamesRequest;
use teban_runtime::{Deadline, StartError, Upstream, failure};
use tokio::sync::SetOnce;
use tokio::time::{Instant, Interval};
use tonic::{Code, Status};

use super::RulesChannel;
use super::listing::{Ids, MOST_GAMES, listing_fault};
use super::rules::{Client, Rules, rules_client};
use super::share::Share;
use crate::errors::invalid;

const PATIENCE: Duration = Duration::from_secs(3);
/// How long a caller's question waits for an extra service, which may be none of its concern.
const SHORT_PATIENCE: Duration = Duration::from_millis(250);

/// A poll names at most 256 games.
const MOST_EXTRAS: usize = 256 / MOST_GAMES - 1;

/// A service that has not listed a game for this long is taken to be gone.
const ANSWER_COUNTS: Duration = Duration::from_secs(5);

pub struct Games {
    /// teban's own comes first, and the first to offer a game judges it.
    services: Vec<Service>,
    /// Until then, an extra service could pass for one of teban's own games.
    own_has_answered: SetOnce<()>,
    known: Mutex<BTreeMap<String, Offer>>,
}

struct Service {
    url: String,
    client: Client,
    share: Arc<Share>,
    ids: Ids,
}

struct Offer {
    /// The index of the service that makes it.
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
        if count > MOST_EXTRAS {
            return Err(
                format!("a gateway takes at most {MOST_EXTRAS} extra rules services").into()
            );
        }
        let service = |url, channel, share| Service {
            url,
            client: rules_client(channel),
            share: Arc::new(share),
            ids: Ids::default(),
        };
        let extra = |(url, upstream)| {
            service(url, RulesChannel::screened(upstream), Share::of_extra(count, max_calls))
        };
        let mut services = vec![service(own.0, RulesChannel::trusting(own.1), Share::WHOLE)];
        services.extend(extras.into_iter().map(extra));
        Ok(Self { services, own_has_answered: SetOnce::new(), known: Mutex::default() })
    }

    /// The rules of every game on offer now, by id.
    pub async fn list(&self) -> Result<Vec<Arc<Rules>>, Status> {
        let refreshed = self.refresh().await;
        let games: Vec<_> = self.known().values().map(|offer| offer.rules.clone()).collect();
        if games.is_empty() { refreshed.map(|()| games) } else { Ok(games) }
    }

    /// The rules of a game, by its id in any letter case.
    pub async fn rules(&self, game: &str) -> Result<Arc<Rules>, Status> {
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
        Err(invalid("UNKNOWN_GAME", format!("no game is named {game:?}; there are {known}")))
    }

    /// A game's id as the log spells it. A game that is no longer on offer may still be in the log.
    pub async fn spelling(&self, game: String) -> String {
        if !game.contains(char::is_uppercase) {
            return game;
        }
        self.rules(&game).await.map_or(game, |rules| rules.game().id.clone())
    }

    /// The number of seats in a variant that the rules have accepted.
    pub async fn seat_count(&self, rules: &Rules, variant: &str) -> Result<Option<usize>, Status> {
        if let Some(count) = rules.seat_count(variant) {
            return Ok(Some(count));
        }
        // The rules service has been upgraded since it was last asked.
        self.refresh().await?;
        Ok(self.find(&rules.game().id).and_then(|rules| rules.seat_count(variant)))
    }

    /// Asks each service for its games, and to judge, at every tick. A slow one delays no other.
    pub async fn probe(&self, ticks: impl Fn() -> Interval) {
        let probe =
            |index| join(self.keep_asking(index, ticks()), self.keep_judging(index, ticks()));
        join_all((0..self.services.len()).map(probe)).await;
    }

    async fn keep_judging(&self, service: usize, mut ticks: Interval) {
        loop {
            ticks.tick().await;
            let own = |offer: &Offer| (offer.service == service).then(|| offer.rules.clone());
            let games: Vec<_> = self.known().values().filter_map(own).collect();
            join_all(games.iter().map(|rules| rules.probe())).await;
        }
    }

    async fn keep_asking(&self, index: usize, mut ticks: Interval) {
        let (url, mut was_failing) = (&self.services[index].url, false);
        loop {
            ticks.tick().await;
            let asked = self.ask(index, PATIENCE).await;
            match (asked.as_ref().err(), std::mem::replace(&mut was_failing, asked.is_err())) {
                (Some(status), false) => tracing::warn!(url, "{}", status.message()),
                (None, true) => tracing::warn!(url, "the rules service answers again"),
                _ => {}
            }
        }
    }

    /// The ids of the games whose rules have just answered.
    pub fn answering(&self) -> Vec<String> {
        self.ids(|offer| offer.renewed.elapsed() < ANSWER_COUNTS)
    }

    /// Each game's id, and when it could last be judged.
    pub fn last_judged(&self) -> Vec<(String, Instant)> {
        let last = |(id, offer): (&String, &Offer)| {
            let failing_since = offer.rules.failing_since();
            (id.clone(), failing_since.map_or(offer.renewed, |since| since.min(offer.renewed)))
        };
        self.known().iter().map(last).collect()
    }

    /// Whether a game is known to be none of teban's own. It may be on offer or not.
    pub fn is_extra(&self, game: &str) -> bool {
        self.own_has_answered.initialized() && self.find(game).is_none_or(|it| it.is_extra())
    }

    /// Whether a game is known, but its rules have stopped answering.
    pub fn is_away(&self, game: &str) -> bool {
        self.known().get(game).is_some_and(|offer| offer.renewed.elapsed() >= ANSWER_COUNTS)
    }

    /// Whether a game has been listed within so long.
    pub fn has_answered(&self, game: &str, within: Duration) -> bool {
        self.known().get(game).is_some_and(|offer| offer.renewed.elapsed() < within)
    }

    /// The rules of a game, if they are known without asking.
    pub fn find(&self, game: &str) -> Option<Arc<Rules>> {
        let known = self.known();
        let (_, offer) = known.iter().find(|(id, _)| id.eq_ignore_ascii_case(game))?;
        Some(offer.rules.clone())
    }

    /// Asks every service, and fails if any does not answer.
    async fn refresh(&self) -> Result<(), Status> {
        let ask = |index| self.ask(index, if index == 0 { PATIENCE } else { SHORT_PATIENCE });
        join_all((0..self.services.len()).map(ask)).await.into_iter().collect()
    }

    async fn ask(&self, index: usize, patience: Duration) -> Result<(), Status> {
        let listed = Deadline::after(patience).enforce(async {
            if index > 0 {
                self.own_has_answered.wait().await;
            }
            self.services[index].client.clone().list_games(ListGamesRequest {}).await
        });
        let unavailable = |cause: &str| {
            failure(Code::Unavailable, "RULES_UNAVAILABLE", format!("the rules service {cause}"))
        };
        let listed = listed.await.map_err(|_| unavailable("did not answer: it took too long"))?;
        let failed = |status: Status| unavailable(&format!("did not answer: {}", status.message()));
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
        known.retain(|_, offer| offer.service != service || games.contains(offer.rules.game()));
        let renewed = Instant::now();
        known.values_mut().filter(|it| it.service == service).for_each(|it| it.renewed = renewed);
        for game in games {
            if known.get(&game.id).is_none_or(|offer| offer.service > service) {
                let id = game.id.clone();
                let Service { client, share, .. } = &self.services[service];
                let rules = Arc::new(Rules::new(game, client.clone(), share.clone()));
                known.insert(id, Offer { service, rules, renewed });
            }
        }
    }

    fn ids(&self, is_wanted: impl Fn(&Offer) -> bool) -> Vec<String> {
        self.known()
            .iter()
            .filter(|(_, offer)| is_wanted(offer))
            .map(|(id, _)| id.clone())
            .collect()
    }

    fn known(&self) -> MutexGuard<'_, BTreeMap<String, Offer>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
