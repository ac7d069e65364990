//! Has bots think, and plays their actions by the same path as anyone's.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use teban_proto::game::v1::Action;
use teban_proto::simulation::v1::ChooseActionRequest;
use teban_referee::{BotTurn, Caller, Command, Match, MatchId, PlayerId, Version};
use teban_runtime::{Deadline, Tenant, TenantLocks};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tonic::{Code, Status};
use uuid::Uuid;

use super::{Matches, Order};
use crate::limits::Tenants;

/// A turn that finds no room is handed out again by the poll.
const THINKING_AT_ONCE: usize = 256;

/// A player has one bot thinking at a time. Another waits this long, and then moves without thought.
const MAX_QUEUE_TIME: Duration = Duration::from_secs(1);
const TURN_TIMEOUT: Duration = Duration::from_secs(6);

type Turn = (MatchId, Version);

struct Job {
    turn: Turn,
    tenant: Option<Tenant>,
}

pub struct Bots {
    jobs: mpsc::Sender<Job>,
    tenants: Arc<Tenants>,
    thinking: TenantLocks,
}

pub struct BotTurns(mpsc::Receiver<Job>);

impl Bots {
    pub fn new(tenants: Arc<Tenants>) -> (Self, BotTurns) {
        let (jobs, receiver) = mpsc::channel(THINKING_AT_ONCE);
        (Self { jobs, tenants, thinking: TenantLocks::default() }, BotTurns(receiver))
    }

    /// Has a bot think, if it is one's turn.
    pub fn notice(&self, game: &Match) {
        if game.bot_turn().is_some() {
            let tenant = self.tenants.of_player(game.last_player());
            let _ = self.jobs.try_send(Job { turn: (game.id(), game.version()), tenant });
        }
    }
}

impl Matches {
    /// Plays bots' turns for ever.
    pub async fn play_bots(self: Arc<Self>, BotTurns(mut turns): BotTurns) {
        let (mut begun, mut thinking) = (HashSet::new(), FuturesUnordered::new());
        loop {
            tokio::select! {
                Some(job) = turns.recv(), if begun.len() < THINKING_AT_ONCE => {
                    if begun.insert(job.turn) {
                        thinking.push(Tenant::scope(job.tenant, self.try_turn(job)));
                    }
                }
                Some(turn) = thinking.next() => drop(begun.remove(&turn)),
                else => return,
            }
        }
    }

    async fn try_turn(&self, Job { turn, tenant }: Job) -> Turn {
        let may_think = timeout(MAX_QUEUE_TIME, self.bots.thinking.lock(tenant)).await;
        let taken = self.take_turn(turn, may_think.is_ok());
        match Deadline::after(TURN_TIMEOUT).enforce(taken).await.flatten() {
            // Someone else got in first.
            Err(status) if status.code() == Code::Aborted => {}
            Err(status) => {
                tracing::warn!(match_id = %turn.0, "a bot cannot move: {}", status.message())
            }
            Ok(()) => {}
        }
        turn
    }

    async fn take_turn(&self, (id, version): Turn, may_think: bool) -> Result<(), Status> {
        let loaded = self.store.replay(id, None).await?;
        let turn = loaded.game.bot_turn().filter(|_| loaded.game.version() == version);
        let Some(BotTurn { seat, level, thinking_time }) = turn else { return Ok(()) };
        let request = ChooseActionRequest {
            game: loaded.game.game().to_owned(),
            line: Some(loaded.into_line()),
            level,
            time: if may_think { thinking_time } else { Duration::ZERO }.try_into().ok(),
            seed: teban_referee::fingerprint(&[
                id.to_string().as_bytes(),
                &version.0.to_be_bytes(),
            ]),
        };
        let text = self.simulation.choose(request).await?;
        let caller = Caller { player: PlayerId::bot(), is_host: true, sees_all: true };
        let seat = Some(seat);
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
