//! Ordinary players, whom the greedy one must not hold up.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use teban_bench::{Script, token};
use teban_client::Client;
use teban_proto::gateway::v1::CreateMatchRequest;
use teban_proto::log::v1::Seat;
use teban_referee::reason::TIME_UP;
use tokio::time::sleep;

use super::player::submission;
use crate::player::{LONG_CLOCK, Player, sudden_death};
use crate::{Result, bots};

/// Keeps a bystander well under the default rate limit.
const PAUSE: Duration = Duration::from_millis(50);
const DEADLINE: Duration = Duration::from_secs(30);

pub enum Game {
    Shogi(Arc<[Script]>),
    Skills,
}

/// How one bystander's moves went.
#[derive(Default)]
pub struct Moves {
    stored: u32,
    slowest: Duration,
    /// By reason.
    refused: BTreeMap<String, u32>,
}

impl Moves {
    pub fn were_served_within(&self, limit: Duration) -> bool {
        self.stored > 0 && self.slowest < limit && self.refused.is_empty()
    }

    pub fn summary(&self) -> Value {
        let slowest = self.slowest.as_secs_f64();
        json!({"moves": self.stored, "slowest_seconds": slowest, "refused": self.refused})
    }
}

/// Plays clocked matches until the load is over, and at least one move.
pub async fn play(game: Game, gateway: String, is_over: Arc<AtomicBool>) -> Result<Moves> {
    let (name, seats, options, texts) = match game {
        Game::Shogi(scripts) => {
            let script = &scripts[0];
            ("shogi", 2, Some(script.setup.options.clone().into()), script.moves.clone())
        }
        Game::Skills => ("skills", 1, None, vec!["ELAPSE 500".to_owned(); 120]),
    };
    let player_id = format!("{name}-bystander");
    let client = Client::new(&gateway, &token(&player_id, &[])?)?.with_deadline(DEADLINE);
    // A retry would hide a refusal.
    let once = client.clone().with_patience(Duration::ZERO);
    let creation = CreateMatchRequest {
        game: name.to_owned(),
        options,
        seats: vec![Seat { player_id, ..Seat::default() }; seats],
        time_control: Some(sudden_death(LONG_CLOCK)),
        ..Default::default()
    };
    let mut moves = Moves::default();
    loop {
        let id = client.create_match(creation.clone()).await?.r#match.unwrap_or_default().match_id;
        for text in &texts {
            let (request, began) = (submission(&id, text), Instant::now());
            let answer = once.submit_action(request).await;
            moves.slowest = moves.slowest.max(began.elapsed());
            match &answer {
                Ok(_) => moves.stored += 1,
                Err(error) => *moves.refused.entry(error.reason.clone()).or_default() += 1,
            }
            if is_over.load(Ordering::Relaxed) {
                return Ok(moves);
            }
            sleep(PAUSE).await;
            // The move may have been stored or not, so the script cannot go on.
            if answer.is_err() {
                break;
            }
        }
    }
}

/// Has bots play on short clocks until the load is over, and counts those that lost on time.
pub async fn count_flagged_bots(gateway: String, is_over: Arc<AtomicBool>) -> Result<u32> {
    let mut owner = Player::connect("bot-bystander", &[gateway], Arc::default())?;
    let (scripts, mut flagged) = (bots::scripts()?, 0);
    while !is_over.load(Ordering::Relaxed) {
        let ended = bots::play_out(&mut owner, &scripts[0]).await?;
        flagged += u32::from(ended.outcome.is_some_and(|outcome| outcome.reason == TIME_UP));
    }
    Ok(flagged)
}
