//! Seats, clocks, endings, takebacks and forks, as wired through the services.

mod assistance;
mod auction;
mod bans;
mod bots;
mod clocks;
mod dice;
mod endings;
mod erasure;
mod expiry;
mod fairness;
mod forks;
mod lists;
mod matchmaking;
mod outages;
mod own_bots;
mod player_data;
mod race;
mod ratings;
mod records;
mod repeats;
mod rules_changes;
mod seats;
mod shares;
mod simultaneous;
mod study;
mod takebacks;
mod terms;

use std::time::{Duration, SystemTime};

use futures_util::TryStreamExt;
use sqlx::{Connection, Executor, PgConnection};
use teban_gateway::Scope;
use teban_proto::game::v1::Outcome;
use teban_proto::gateway::v1::*;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchStatus, RatingStatus, Seat, TimeControl, Visibility};
use tonic::{Code, Status, Streaming};

use crate::stack::*;

/// `ask!(caller, resign, ResignRequest { match_id: id })`; other fields are empty.
/// A service other than `matches` goes before the method, as in `players.get_ratings`.
macro_rules! ask {
    ($caller:expr, $method:ident, $($request:tt)*) => {
        ask!($caller, matches.$method, $($request)*)
    };
    ($caller:expr, $service:ident.$method:ident, $request:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        #[allow(clippy::needless_update)]
        let request = $request { $($field: $value.into(),)* ..Default::default() };
        $caller.$service().$method(request).await.map(tonic::Response::into_inner)
    }};
}
use ask;

const HOUR_MS: u64 = 3_600_000;

fn span(millis: u64) -> prost_types::Duration {
    Duration::from_millis(millis).try_into().unwrap()
}

fn length(span: Option<prost_types::Duration>) -> Duration {
    span.unwrap_or_default().try_into().unwrap()
}

fn instant(time: Option<prost_types::Timestamp>) -> SystemTime {
    time.unwrap().try_into().unwrap()
}

async fn sleep_until(time: SystemTime) {
    tokio::time::sleep(time.duration_since(SystemTime::now()).unwrap_or_default()).await;
}

fn shogi() -> CreateMatchRequest {
    CreateMatchRequest { allow_draws: true, ..new_match("shogi", "", 2) }
}

/// Sudden death, with no allowance for lag.
fn timed(millis: u64, request: CreateMatchRequest) -> CreateMatchRequest {
    let (main, lag_allowance) = (Some(span(millis)), Some(span(0)));
    let time_control = Some(TimeControl { main, lag_allowance, ..Default::default() });
    CreateMatchRequest { time_control, ..request }
}

fn with_open_seat(mut request: CreateMatchRequest) -> CreateMatchRequest {
    request.seats[1] = Seat::default();
    request
}

fn between(players: &[&str], request: CreateMatchRequest) -> CreateMatchRequest {
    let seat = |id: &&str| Seat { player_id: (*id).to_owned(), ..Seat::default() };
    CreateMatchRequest { seats: players.iter().map(seat).collect(), ..request }
}

fn outcome(reason: &str, winners: &[i32]) -> Option<Outcome> {
    Some(Outcome { reason: reason.to_owned(), winners: winners.to_vec() })
}

fn holders(current: &Match) -> Vec<&str> {
    current.seats.iter().map(|seat| &*seat.player_id).collect()
}

impl Caller {
    async fn begin(&self, request: CreateMatchRequest) -> String {
        retry_while(Code::Unavailable, async || self.create(request.clone()).await).await.match_id
    }

    async fn play_all(&self, id: &str, texts: &str) {
        for text in texts.split_whitespace() {
            retry_while(Code::Unavailable, async || self.submit(submission(id, "", text)).await)
                .await;
        }
    }

    /// Repeats a move as a client should, and returns the first definite answer.
    async fn deliver(&self, request: &SubmitActionRequest) -> Result<SubmitActionResponse, Status> {
        let answer = async || match self.submit(request.clone()).await {
            Err(status) if status.code() == Code::Unavailable => Err(status),
            answer => Ok(answer),
        };
        retry_while(Code::Unavailable, answer).await
    }

    async fn watch(&self, id: &str) -> Streaming<WatchMatchResponse> {
        ask!(self, watch_match, WatchMatchRequest { match_id: id }).unwrap()
    }

    /// Waits until a match has ended, and returns all of its events.
    async fn await_end(&self, id: &str) -> Vec<Event> {
        let events = self.watch(id).await.map_ok(|page| page.events).try_concat();
        let events = tokio::time::timeout(Duration::from_secs(60), events).await;
        events.expect("the match to end").unwrap()
    }
}

impl Stack {
    fn with_scopes(&self, player: &str, scopes: &[Scope]) -> Caller {
        Caller::new(&self.gateways[0].url(), &token(player, scopes))
    }

    /// A host seats two players, and the second resigns.
    async fn beat(&self, winner: &str, loser: &str) -> String {
        let host = self.host(0);
        let id = host.begin(between(&[winner, loser], shogi())).await;
        ask!(host, resign, ResignRequest { match_id: &id, seat: 1 }).unwrap();
        id
    }

    async fn rebuild_tables(&self) {
        let flags = ["rebuild-tables", "--database-url", &self.database.url()];
        teban_history::rebuild_tables(clap::Parser::parse_from(flags)).await.unwrap();
    }

    async fn execute(&self, sql: &'static str) {
        self.connect().await.execute(sql).await.unwrap();
    }

    async fn count(&self, sql: &'static str) -> i64 {
        sqlx::query_scalar(sql).fetch_one(&mut self.connect().await).await.unwrap()
    }

    async fn guest(&self) -> (String, Caller) {
        let guest =
            ask!(self.host(0), players.create_guest, CreateGuestRequest {}).unwrap().guest.unwrap();
        (guest.player_id, Caller::new(&self.gateways[0].url(), &guest.token))
    }

    async fn connect(&self) -> PgConnection {
        PgConnection::connect(&self.database.url()).await.unwrap()
    }

    /// Waits until a flag has fallen in a game, which shows that its clocks are running.
    async fn await_clocks(&self, game: &str) {
        let id = self.host(0).begin(timed(1, new_match(game, "", 2))).await;
        self.host(0).await_end(&id).await;
    }

    async fn assert_verifies(&self) {
        let verified = self.verify().await.unwrap();
        assert_eq!((verified.events, verified.details), (self.log().await.len() as u64, vec![]));
    }
}
