//! The logic of matches, against services in memory.

mod creating;
mod fake;
mod reading;
mod writing;

use std::sync::Arc;

use clap::Parser;
use teban_proto::game::v1::{Action, Setup};
use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::{Event, Seat, Visibility};
use teban_referee::{Caller, Command, MatchId, PlayerId, RequestId, Terms, fingerprint};
use teban_runtime::Secret;

use self::fake::Fake;
use super::*;
use crate::error::Result;
use crate::limits::Tenants;
use crate::timing::Clock;

/// One replica's matches, with no background task.
async fn gateway(fake: &Fake) -> Matches {
    let secret = "a-secret-for-these-tests";
    let flags = ["", "--service-secret", secret, "--max-open-matches=0"];
    let limits = crate::Config::parse_from(flags).limits;
    let history = Arc::new(History::new(fake.upstream.clone()));
    let timing = Arc::new(Timing::new(Clock::new(0), history.clone()));
    timing.due_matches(Vec::new(), 0).await.unwrap();
    let games = Games::new((String::new(), fake.upstream.clone()), Vec::new(), 100).unwrap();
    games.list().await.unwrap();
    let (matches, _) = Matches::new(Dependencies {
        games: Arc::new(games),
        history,
        simulation: Arc::new(Simulation::new(fake.upstream.clone())),
        timing,
        limits: Arc::new(PlayerLimits::new(Arc::new(Tenants::new(&limits)), &limits)),
        invitations: Invitations::new(&Secret::new(secret).unwrap()),
        cache_bytes: 1 << 20,
    });
    matches
}

fn caller(player: &str) -> Caller {
    let is_host = player == "host";
    Caller { is_host, sees_all: is_host, ..Caller::player(PlayerId::new(player.into()).unwrap()) }
}

fn key(id: &str, content: &str) -> RequestKey {
    let id = RequestId::new(id.into()).unwrap().unwrap();
    RequestKey { id, fingerprint: fingerprint(&[content.as_bytes()]) }
}

fn terms(players: [&str; 2], visibility: Visibility) -> Terms {
    let seats = players.map(|id| Seat { player_id: id.into(), ..Seat::default() }).into();
    Terms { seats, visibility, ..Terms::default() }.resolve().unwrap()
}

fn act(text: &str) -> Command {
    Command::act(None, Action { text: text.into(), detail: None })
}

impl Matches {
    async fn create(&self, key: &RequestKey, terms: Terms) -> Result<Match> {
        let new = NewMatch { game: "toy".into(), start: Start::Requested(Setup::default()), terms };
        Ok(self.creator.create(&caller("ann"), key, Ok(new)).await?.into_inner())
    }

    /// A match that ann has created, between her and bob.
    async fn start(&self, visibility: Visibility) -> MatchId {
        let created = self.create(&RequestKey::random(), terms(["ann", "bob"], visibility)).await;
        MatchId::parse(&created.unwrap().match_id).unwrap()
    }

    async fn send(
        &self,
        id: MatchId,
        player: &str,
        request_id: &str,
        command: Command,
    ) -> Result<Vec<Event>> {
        let key = key(request_id, &format!("{player} {command:?}"));
        let submission = Submission { key, ..Submission::internal(id, command, None) };
        Ok(self.writer.submit(&caller(player), &submission).await?.into_inner())
    }
}

/// A gateway with a new public match in its cache.
async fn started() -> (Fake, Matches, MatchId) {
    let fake = Fake::start();
    let matches = gateway(&fake).await;
    let id = matches.start(Visibility::Public).await;
    fake.take_calls();
    (fake, matches, id)
}
