//! Has bots think, and plays their actions by the same path as anyone's.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use teban_proto::game::v1::Action;
use teban_proto::simulation::v1::ChooseActionRequest;
use teban_referee::{BotTurn, Caller, Command, Match, MatchId, PlayerId, Version};
use teban_runtime::{Tenant, TenantLocks};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::{Store, Submission, Writer};
use crate::error::{ErrorKind, Result};
use crate::limits::Tenants;
use crate::projection::project;
use crate::upstream::{Simulation, line_of, with_timeout};

/// A turn that finds the queue full is handed out again by the poll.
const MAX_CONCURRENT_TURNS: usize = 256;

/// A player has one bot thinking at a time. Another waits this long, and then moves without thinking.
const MAX_QUEUE_TIME: Duration = Duration::from_secs(1);
const TURN_TIMEOUT: Duration = Duration::from_secs(6);

type Turn = (MatchId, Version);

pub struct Job {
    turn: Turn,
    tenant: Option<Tenant>,
}

/// Where a write announces that it has given a bot the turn.
#[derive(Clone)]
pub struct BotQueue {
    jobs: mpsc::Sender<Job>,
    tenants: Arc<Tenants>,
}

impl BotQueue {
    pub fn new(tenants: Arc<Tenants>) -> (Self, mpsc::Receiver<Job>) {
        let (jobs, receiver) = mpsc::channel(MAX_CONCURRENT_TURNS);
        (Self { jobs, tenants }, receiver)
    }

    /// Queues the match if a bot is to move in it.
    pub fn offer(&self, state: &Match) {
        if state.bot_turn().is_some() {
            let tenant = self.tenants.of_player(state.last_player());
            let _ = self.jobs.try_send(Job { turn: (state.id(), state.version()), tenant });
        }
    }
}

pub struct Bots {
    pub(super) store: Arc<Store>,
    pub(super) writer: Arc<Writer>,
    pub(super) simulation: Arc<Simulation>,
}

impl Bots {
    /// Plays bots' turns for ever.
    pub async fn run(self, mut jobs: mpsc::Receiver<Job>) {
        let per_player = TenantLocks::default();
        let (mut in_flight, mut thinking) = (HashSet::new(), FuturesUnordered::new());
        loop {
            tokio::select! {
                Some(job) = jobs.recv(), if in_flight.len() < MAX_CONCURRENT_TURNS => {
                    if in_flight.insert(job.turn) {
                        thinking.push(Tenant::scope(job.tenant, self.try_turn(job, &per_player)));
                    }
                }
                Some(turn) = thinking.next() => drop(in_flight.remove(&turn)),
                else => return,
            }
        }
    }

    async fn try_turn(&self, Job { turn, tenant }: Job, per_player: &TenantLocks) -> Turn {
        let may_think = timeout(MAX_QUEUE_TIME, per_player.lock(tenant)).await;
        match with_timeout(TURN_TIMEOUT, self.take_turn(turn, may_think.is_ok())).await {
            Err(error) if error.kind() != ErrorKind::Conflict => {
                tracing::warn!(match_id = %turn.0, "a bot cannot move: {}", error.message());
            }
            _ => {}
        }
        turn
    }

    async fn take_turn(&self, (id, version): Turn, may_think: bool) -> Result<()> {
        let loaded = self.store.load(id, None).await?;
        let turn = loaded.state.bot_turn().filter(|_| loaded.state.version() == version);
        let Some(BotTurn { seat, level, thinking_time }) = turn else { return Ok(()) };
        let caller = Caller { player: PlayerId::bot(), is_host: true, sees_all: true };
        let request = ChooseActionRequest {
            game: loaded.state.game().to_owned(),
            line: Some(line_of(project(&caller, loaded.point()).into_inner())),
            level,
            time: if may_think { thinking_time } else { Duration::ZERO }.try_into().ok(),
            seed: teban_referee::fingerprint(&[
                id.to_string().as_bytes(),
                &version.0.to_be_bytes(),
            ]),
        };
        let text = self.simulation.choose(request).await?;
        let seat = Some(seat);
        let submit = async |command| {
            self.writer
                .submit(&caller, &Submission::internal(id, command, Some(version)))
                .await
                .map(drop)
        };
        if !text.is_empty() {
            match submit(Command::Act { seat, action: Action { text, detail: None } }).await {
                // The same seed would give the same action for ever.
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotAllowedNow | ErrorKind::Invalid) =>
                {
                    tracing::error!(match_id = %id, "a bot's action was refused: {}", error.message());
                }
                played => return played,
            }
        }
        submit(Command::Resign { seat }).await
    }
}
