//! Has bots think, and plays their actions by the same path as anyone's.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use teban_proto::game::v1::Action;
use teban_referee::{BotTurn, Caller, Command, Match, MatchId, PlayerId, Seat, Version};
use teban_runtime::{Tenant, TenantLocks};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::bot_choice::BotChoice;
use super::{Judge, Submission, Writer};
use crate::error::{ErrorKind, Result};
use crate::limits::Tenants;
use crate::projection::{Audience, conceal};
use crate::upstream::{Chooser, Simulation, Work, with_timeout};

/// A turn that finds the queue full is handed out again by the poll.
const MAX_CONCURRENT_TURNS: usize = 256;

/// A player has one bot thinking at a time. Another waits this long, and then moves without thinking.
const MAX_QUEUE_TIME: Duration = Duration::from_secs(1);
const TURN_TIMEOUT: Duration = Duration::from_secs(6);

/// The version is that of the match or, if several seats are to move, that at which the turn began.
type Turn = (MatchId, Seat, Version);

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

    /// Queues the turn of each bot that is to move in the match.
    pub fn offer(&self, state: &Match) {
        for BotTurn { seat, shared_since, .. } in state.bot_turns() {
            let turn = (state.id(), seat, shared_since.unwrap_or(state.version()));
            let tenant = self.tenants.of_player(state.last_player());
            let _ = self.jobs.try_send(Job { turn, tenant });
        }
    }
}

pub struct Bots {
    pub(super) judge: Judge,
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

    async fn take_turn(&self, (id, seat, version): Turn, may_think: bool) -> Result<()> {
        let loaded = self.judge.store.newest(id).await?;
        let state = &loaded.state;
        let is_this_turn = |turn: &BotTurn| {
            turn.seat == seat && (turn.shared_since.is_some() || state.version() == version)
        };
        let Some(turn) = state.bot_turns().find(is_this_turn) else { return Ok(()) };
        let rules = self.judge.games.rules(state.game()).await?;
        let _permit = rules.acquire(Work::Bot)?;
        let thinking_time = if may_think { turn.thinking_time } else { Duration::ZERO };
        let choice = BotChoice::new(&self.judge, &loaded, BotTurn { thinking_time, ..turn });
        let text = match self.simulation.chooser(&rules).await? {
            Chooser::Simulation(_) => choice.by_simulation(&self.simulation, &bot()).await?,
            Chooser::Rules { levels } => {
                // A fault in a user's bot must not hold the match up, since a bot has no flag.
                let play =
                    async { self.try_action(state, turn, choice.by_rules(levels).await?).await };
                match play.await {
                    Ok(true) => return Ok(()),
                    Ok(false) => {}
                    Err(error) if error.kind() == ErrorKind::Conflict => return Err(error),
                    Err(error) => {
                        tracing::warn!(match_id = %id, "a bot plays at random: {}", error.message())
                    }
                }
                choice.at_random().await?
            }
            Chooser::Random => choice.at_random().await?,
        };
        if self.try_action(state, turn, text).await? {
            return Ok(());
        }
        // It has no action, or the rules refuse one that they list.
        self.submit(id, Command::Resign { seat: Some(seat) }, Some(state.version())).await
    }

    /// Whether the action was played. It is not if it is empty, or if the rules refuse it.
    async fn try_action(&self, state: &Match, turn: BotTurn, text: String) -> Result<bool> {
        if text.is_empty() {
            return Ok(false);
        }
        let (action, turn_version) = (Action { text, detail: None }, turn.shared_since);
        let act =
            Command::Act { seat: Some(turn.seat), action, turn_version, entropy: String::new() };
        let unchanged = turn_version.is_none().then_some(state.version());
        match self.submit(state.id(), act, unchanged).await {
            Err(error) if matches!(error.kind(), ErrorKind::NotAllowedNow | ErrorKind::Invalid) => {
                let error = conceal(error, state.traits(), Audience::Anyone);
                tracing::warn!(match_id = %state.id(), "a bot's action was refused: {}", error.message());
                Ok(false)
            }
            played => played.map(|()| true),
        }
    }

    async fn submit(&self, id: MatchId, command: Command, expected: Option<Version>) -> Result<()> {
        self.writer.submit(&bot(), &Submission::internal(id, command, expected)).await.map(drop)
    }
}

fn bot() -> Caller {
    Caller { is_host: true, sees_all: true, ..Caller::player(PlayerId::bot()) }
}
