//! Has bots think, and plays their actions by the same path as anyone's.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use teban_proto::game::v1::Action;
use teban_proto::simulation::v1::ChooseActionRequest;
use teban_referee::{
    BotTurn, Caller, Command, Match, MatchId, PlayerId, Seat, Version, fingerprint,
};
use teban_runtime::{Tenant, TenantLocks};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::loaded::Loaded;
use super::{Judge, Submission, Writer};
use crate::error::{ErrorKind, Result};
use crate::limits::Tenants;
use crate::projection::project_line;
use crate::upstream::{Simulation, line_of, with_timeout};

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
        let loaded = self.judge.store.load(id, None).await?;
        let state = &loaded.state;
        let is_this_turn = |turn: &BotTurn| {
            turn.seat == seat && (turn.shared_since.is_some() || state.version() == version)
        };
        let Some(turn) = state.bot_turns().find(is_this_turn) else { return Ok(()) };
        let caller = Caller { is_host: true, sees_all: true, ..Caller::player(PlayerId::bot()) };
        let thinking_time = if may_think { turn.thinking_time } else { Duration::ZERO };
        let request = ChooseActionRequest {
            game: state.game().to_owned(),
            seat: seat.0,
            level: turn.level,
            time: thinking_time.try_into().ok(),
            ..self.knowledge(&caller, &loaded, seat).await?
        };
        let text = self.simulation.choose(request).await?;
        let submit = async |command, expected_version| {
            let submission = Submission::internal(id, command, expected_version);
            self.writer.submit(&caller, &submission).await.map(drop)
        };
        let (seat, unchanged, mut refusal) = (Some(seat), Some(state.version()), None);
        if !text.is_empty() {
            let (action, turn_version) = (Action { text, detail: None }, turn.shared_since);
            let act = Command::Act { seat, action, turn_version, entropy: String::new() };
            match submit(act, unchanged.filter(|_| turn_version.is_none())).await {
                // The same seed would give the same action for ever.
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotAllowedNow | ErrorKind::Invalid) =>
                {
                    refusal = Some(error);
                }
                played => return played,
            }
        }
        submit(Command::Resign { seat }, unchanged).await?;
        if let Some(error) = refusal {
            tracing::error!(match_id = %id, "a bot's action was refused: {}", error.message());
        }
        Ok(())
    }

    /// The whole line, or only the seat's own view if the match has secrets.
    async fn knowledge(
        &self,
        bot: &Caller,
        loaded: &Loaded,
        seat: Seat,
    ) -> Result<ChooseActionRequest> {
        let state = &loaded.state;
        if state.traits().secrets {
            let view = self.judge.view(loaded, Some(seat)).await?.position;
            // Whoever knew the seed could work out the bot's hand from its choices.
            let seed = uuid::Uuid::new_v4().as_u64_pair().1;
            return Ok(ChooseActionRequest { view, seed, ..Default::default() });
        }
        let line = project_line(bot, state, state.status(), loaded.point())?.into_inner();
        let seed =
            fingerprint(&[state.id().to_string().as_bytes(), &state.version().0.to_be_bytes()]);
        Ok(ChooseActionRequest { line: Some(line_of(line)), seed, ..Default::default() })
    }
}
