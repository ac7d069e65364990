//! Has bots think, and plays their actions by the same path as anyone's.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use teban_proto::game::v1::Action;
use teban_proto::simulation::v1::ChooseActionRequest;
use teban_referee::{BotTurn, Caller, Command, Match, MatchId, Moment, PlayerId, Version};
use teban_runtime::Deadline;
use tokio::sync::mpsc;
use tonic::{Code, Status};
use uuid::Uuid;

use super::{Matches, Order, now};
use crate::errors::refused;

/// The actor of a bot's events.
const BOT: &str = "teban:bot";

/// A turn that finds no room is handed out again by the poll.
const THINKING_AT_ONCE: usize = 256;

/// Under the time after which other gateways think too.
const LONGEST_THOUGHT: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(5);

type Turn = (MatchId, Version);

pub struct Bots(mpsc::Sender<Turn>);

pub struct BotTurns(mpsc::Receiver<Turn>);

impl Bots {
    pub fn new() -> (Self, BotTurns) {
        let (sender, receiver) = mpsc::channel(THINKING_AT_ONCE);
        (Self(sender), BotTurns(receiver))
    }

    /// Has a bot think, if it is one's turn.
    pub fn notice(&self, game: &Match) {
        if game.awaits_bot() {
            let _ = self.0.try_send((game.id(), game.version()));
        }
    }
}

impl Matches {
    /// Plays bots' turns for ever.
    pub async fn play_bots(self: Arc<Self>, BotTurns(mut turns): BotTurns) {
        let (mut begun, mut thinking) = (HashSet::new(), FuturesUnordered::new());
        loop {
            tokio::select! {
                Some(turn) = turns.recv(), if begun.len() < THINKING_AT_ONCE => {
                    if begun.insert(turn) {
                        thinking.push(self.try_turn(turn));
                    }
                }
                Some(turn) = thinking.next() => drop(begun.remove(&turn)),
                else => return,
            }
        }
    }

    async fn try_turn(&self, turn: Turn) -> Turn {
        match Deadline::after(PATIENCE).enforce(self.take_turn(turn)).await.flatten() {
            // Someone else got in first.
            Err(status) if status.code() == Code::Aborted => {}
            Err(status) => {
                tracing::warn!(match_id = %turn.0, "a bot cannot move: {}", status.message())
            }
            Ok(()) => {}
        }
        turn
    }

    async fn take_turn(&self, (id, version): Turn) -> Result<(), Status> {
        let loaded = self.store.replay(id, None).await?;
        let time = now();
        let outages = self.outages.bearing_on(&loaded.game, time, &self.games).await?;
        let moment = Moment { time, outages: outages.as_deref().unwrap_or_default() };
        let turn = loaded.game.bot_turn(moment).filter(|_| loaded.game.version() == version);
        let Some(BotTurn { seat, level, spare }) = turn else { return Ok(()) };
        let request = ChooseActionRequest {
            game: loaded.game.game().to_owned(),
            line: Some(loaded.into_line()),
            level,
            time: spare.map_or(LONGEST_THOUGHT, |it| it.min(LONGEST_THOUGHT)).try_into().ok(),
            seed: teban_referee::fingerprint(&[
                id.to_string().as_bytes(),
                &version.0.to_be_bytes(),
            ]),
        };
        let text = self.simulation.choose(request).await?;
        let player = PlayerId::new(BOT.to_owned()).map_err(refused)?;
        let (caller, seat) = (Caller { player, is_host: true, sees_all: true }, Some(seat));
        let order = |command| Order {
            match_id: id,
            request_id: Uuid::new_v4().into(),
            fingerprint: 0,
            command,
            expected_version: Some(version),
            invitation_code: String::new(),
        };
        if !text.is_empty() {
            let action = Action { text, detail: None };
            match self.carry_out(&caller, &order(Command::Act { seat, action })).await {
                // The same seed would give the same action for ever.
                Err(status)
                    if matches!(
                        status.code(),
                        Code::FailedPrecondition | Code::InvalidArgument
                    ) =>
                {
                    tracing::error!(match_id = %id, "a bot's action was refused: {}", status.message());
                }
                played => return played.map(drop),
            }
        }
        self.carry_out(&caller, &order(Command::Resign { seat })).await.map(drop)
    }
}
