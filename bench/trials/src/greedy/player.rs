//! A player with no privileges who answers a refusal by retrying, or by asking for less.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::Map;
use teban_bench::token;
use teban_client::{Client, Error};
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::{CreateMatchRequest, SubmitActionRequest};
use teban_proto::log::v1::Seat;
use tokio::time::sleep;
use uuid::Uuid;

use super::kits::MOVE;
use crate::Result;
use crate::ledger::GREEDY;

/// After a failure, whatever wait was asked for. It still offers far more than the rate limit.
const PAUSE: Duration = Duration::from_millis(20);
/// For how long a call that sets a load up is repeated.
const RETRY_WINDOW: Duration = Duration::from_secs(60);

pub struct GreedyPlayer {
    /// It sends each call once.
    pub client: Client,
    player_id: String,
    outcomes: Mutex<BTreeMap<String, u32>>,
}

impl GreedyPlayer {
    /// Each number is another player, with limits of their own.
    pub fn new(gateway: &str, number: u32) -> Result<Self> {
        let player_id = format!("{GREEDY}{number}");
        let client = Client::new(gateway, &token(&player_id, &[])?)?.with_patience(Duration::ZERO);
        Ok(Self { client, player_id, outcomes: Mutex::default() })
    }

    /// How many calls ended with each reason, or with `OK`.
    pub fn outcomes(&self) -> BTreeMap<String, u32> {
        self.outcomes.lock().unwrap().clone()
    }

    /// Keeps so many calls in flight for a time, and then waits for the last. Each is told which
    /// of the callers makes it.
    pub async fn keep_calling<T>(
        &self,
        callers: usize,
        time: Duration,
        call: impl AsyncFn(usize) -> std::result::Result<T, Error>,
    ) {
        let began = Instant::now();
        let repeat = async |caller| {
            while began.elapsed() < time {
                if self.count(call(caller).await).is_err() {
                    sleep(PAUSE).await;
                }
            }
        };
        join_all((0..callers).map(repeat)).await;
    }

    /// Repeats a call while waiting may help. A quota of bytes takes too long to wait for.
    pub async fn retry<T>(
        &self,
        call: impl AsyncFn() -> std::result::Result<T, Error>,
    ) -> std::result::Result<T, Error> {
        let began = Instant::now();
        loop {
            match self.count(call().await) {
                Err(error)
                    if error.is_transient()
                        && error.reason != "STORAGE_LIMIT"
                        && began.elapsed() < RETRY_WINDOW =>
                {
                    sleep(error.retry_after.unwrap_or(PAUSE)).await;
                }
                answer => return answer,
            }
        }
    }

    /// Shrinks a kit by quarters until it and a move are accepted. Gives it and that match's id.
    pub async fn largest_kit(
        &self,
        kit_of: fn(usize) -> String,
        mut size: usize,
    ) -> Result<(String, String)> {
        loop {
            let kit = kit_of(size);
            let tried = async {
                let id = self.begin(&kit).await?;
                self.play(&id).await.map(|_| id)
            };
            match tried.await {
                Ok(id) => return Ok((kit, id)),
                Err(error) if size == 1 => return Err(format!("no kit is allowed: {error}").into()),
                Err(_) => size = size * 3 / 4,
            }
        }
    }

    /// Creates a match of skills, and gives its id.
    pub async fn begin(&self, kit: &str) -> std::result::Result<String, Error> {
        let request = CreateMatchRequest {
            request_id: Uuid::new_v4().to_string(),
            game: "skills".to_owned(),
            options: Some(Map::from_iter([("kit".to_owned(), kit.into())]).into()),
            seats: vec![Seat { player_id: self.player_id.clone(), ..Seat::default() }],
            ..Default::default()
        };
        let created = self.retry(async || self.client.create_match(request.clone()).await).await?;
        Ok(created.r#match.unwrap_or_default().match_id)
    }

    /// Plays on in a match of one move, until it has so many or one is refused. Gives its version.
    pub async fn grow(&self, id: &str, moves: i32) -> i32 {
        let mut version = 2;
        while version <= moves
            && let Ok(next) = self.play(id).await
        {
            version = next;
        }
        version
    }

    async fn play(&self, id: &str) -> std::result::Result<i32, Error> {
        let request = submission(id, MOVE);
        Ok(self.retry(async || self.client.submit_action(request.clone()).await).await?.version)
    }

    fn count<T>(&self, answer: std::result::Result<T, Error>) -> std::result::Result<T, Error> {
        let outcome = answer.as_ref().map_or_else(|error| error.reason.as_str(), |_| "OK");
        *self.outcomes.lock().unwrap().entry(outcome.to_owned()).or_default() += 1;
        answer
    }
}

pub fn submission(match_id: &str, text: &str) -> SubmitActionRequest {
    SubmitActionRequest {
        match_id: match_id.to_owned(),
        request_id: Uuid::new_v4().to_string(),
        action: Some(Action { text: text.to_owned(), detail: None }),
        ..Default::default()
    }
}
