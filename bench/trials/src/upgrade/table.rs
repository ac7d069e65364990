//! Two players on different gateways, who watch their match and move when they see their turn.

use std::collections::BTreeMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use futures_util::TryStreamExt;
use futures_util::future::try_join;
use teban_bench::{Script, token};
use teban_client::Client;
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::{CreateMatchRequest, SubmitActionRequest, WatchMatchRequest};
use teban_proto::log::v1::Seat;
use tokio::sync::watch;
use uuid::Uuid;

use crate::Result;
use crate::player::sudden_death;

const SHORT_CLOCK: Duration = Duration::from_secs(1);
const CLOCK: Duration = Duration::from_secs(600);

/// How all the tables' moves have gone.
#[derive(Clone, Default)]
pub struct Moves {
    pub stored: u64,
    /// The moves whose first attempt failed and whose retry did not, by the reason.
    pub repeated: BTreeMap<String, u64>,
    pub slowest: Duration,
    pub failure: Option<String>,
    pub is_closing: bool,
}

pub struct Table {
    number: usize,
    players: [(String, Client); 2],
    scripts: Arc<[Script]>,
    moves: Arc<watch::Sender<Moves>>,
}

impl Table {
    pub async fn connect(
        number: usize,
        gateways: &[String],
        scripts: Arc<[Script]>,
        moves: Arc<watch::Sender<Moves>>,
    ) -> Result<Self> {
        let player = async |side: usize| -> Result<_> {
            let name = format!("player{}", 2 * number + side);
            let client = Client::new(&gateways[side % gateways.len()], &token(&name, &[])?)?;
            // The client retries only on an address that has answered before.
            client.list_games().await?;
            Ok((name, client))
        };
        Ok(Self { number, players: try_join(player(0), player(1)).await?.into(), scripts, moves })
    }

    pub async fn keep_playing(self) {
        for script in self.scripts.iter().cycle().skip(self.number) {
            if let Err(error) = self.play(script).await {
                return self.moves.send_modify(|moves| moves.failure = Some(error.to_string()));
            } else if self.moves.borrow().is_closing {
                return;
            }
        }
    }

    /// Starts a match whose flag must fall by itself. After a move, that is later than its alarm.
    pub async fn abandon(&self) -> Result<String> {
        let script = &self.scripts[1];
        let match_id = self.create(script, SHORT_CLOCK).await?;
        match self.players[0].1.submit_action(submission(&match_id, script, 1)).await {
            // On a slow machine, the first flag may fall.
            Err(error) if error.is_transient() => Err(error.into()),
            _ => Ok(match_id),
        }
    }

    /// Waits for an abandoned match to end, and gives how long after its first due time it did.
    pub async fn flag_delay(&self, id: &str) -> Result<Duration> {
        let request = WatchMatchRequest { match_id: id.to_owned(), ..Default::default() };
        let events: Vec<_> = self.players[1].1.watch_match(request).try_collect().await?;
        let due = SystemTime::try_from(events[0].due_time.ok_or("no clock is running")?)?;
        Ok(due.elapsed().unwrap_or_default())
    }

    async fn create(&self, script: &Script, main: Duration) -> Result<String> {
        let seat =
            |(name, _): &(String, Client)| Seat { player_id: name.clone(), ..Seat::default() };
        let request = CreateMatchRequest {
            game: script.game.to_owned(),
            options: Some(script.setup.options.clone().into()),
            seats: self.players.iter().cycle().take(script.seats).map(seat).collect(),
            time_control: Some(sudden_death(main)),
            ..Default::default()
        };
        Ok(self.players[0].1.create_match(request).await?.r#match.unwrap_or_default().match_id)
    }

    async fn play(&self, script: &Script) -> Result {
        let id = self.create(script, CLOCK).await?;
        try_join(self.follow(&id, script, 0), self.follow(&id, script, 1)).await.map(drop)
    }

    /// One player's part. The watch must give the script's moves, each once, and then end.
    async fn follow(&self, id: &str, script: &Script, side: usize) -> Result {
        let client = &self.players[side].1;
        let request = WatchMatchRequest { match_id: id.to_owned(), ..Default::default() };
        let (mut events, mut seen) = (pin!(client.watch_match(request)), 0);
        while let Some(event) = events.try_next().await? {
            seen += 1;
            if event.version != seen as i32 {
                return Err(
                    format!("a watch of {id} gave version {}, not {seen}", event.version).into()
                );
            }
            if script.movers.get(seen - 1).is_some_and(|&seat| seat as usize % 2 == side) {
                self.submit(client, submission(id, script, seen)).await?;
            }
        }
        // The other events are the creation and the ending.
        if seen == script.moves.len() + 2 {
            Ok(())
        } else {
            Err(format!("{id} has {seen} events").into())
        }
    }

    async fn submit(&self, client: &Client, request: SubmitActionRequest) -> Result {
        let (once, began) = (client.clone().with_patience(Duration::ZERO), Instant::now());
        let first_failure = once.submit_action(request.clone()).await.err();
        match &first_failure {
            Some(error) if error.is_transient() => drop(client.submit_action(request).await?),
            Some(error) => return Err(format!("a move failed: {error}").into()),
            None => {}
        }
        self.moves.send_modify(|moves| {
            (moves.stored, moves.slowest) = (moves.stored + 1, moves.slowest.max(began.elapsed()));
            if let Some(error) = first_failure {
                *moves.repeated.entry(error.reason).or_default() += 1;
            }
        });
        Ok(())
    }
}

/// The script's move that follows a version.
fn submission(id: &str, script: &Script, version: usize) -> SubmitActionRequest {
    SubmitActionRequest {
        match_id: id.to_owned(),
        request_id: Uuid::new_v4().to_string(),
        action: Some(Action { text: script.moves[version - 1].clone(), detail: None }),
        expected_version: Some(version as i32),
        ..Default::default()
    }
}
