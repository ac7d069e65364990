//! Whether a game's moves can be judged. Its service may list it and yet fail in `Judge`.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use teban_proto::game::v1::{Setup, Step, step};
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Case, JudgeRequest, ListLegalActionsRequest, Point};
use teban_runtime::Deadline;
use tokio::time::Instant;
use tonic::Status;

use super::BATCH;
use super::rules::{Client, start_request};
use crate::error::{Error, Result, is_failure};

/// How soon a game is tried again if it does not start from an empty setup.
const RETRY_PAUSE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct JudgeProbe(Mutex<ProbeState>);

#[derive(Clone, Default)]
struct ProbeState {
    /// The game's default start. No player has a say in it, so none can stop the clocks.
    start: Option<Point>,
    /// Set while there is no start.
    next_try: Option<Instant>,
    a_move_has_failed: bool,
    last_answer: Option<Instant>,
    failing_since: Option<Instant>,
}

impl JudgeProbe {
    /// Slowness alone is no failure: the moves that wait keep their arrival times.
    pub fn failing_since(&self) -> Option<Instant> {
        self.state().failing_since
    }

    /// The next probe finds out whether the move was at fault, or the service.
    pub fn note_failed_move(&self) {
        self.state().a_move_has_failed = true;
    }

    pub fn is_suspect(&self) -> bool {
        let state = self.state();
        state.a_move_has_failed || state.failing_since.is_some()
    }

    /// Has the start judged with no step, which is cheap. After any failure it adds a legal action.
    pub async fn run(&self, client: &Client, game: &str) {
        let (asked, is_suspect) = (Instant::now(), self.is_suspect());
        let before = self.state().clone();
        if before.next_try.is_some_and(|time| asked < time) {
            return;
        }
        self.state().a_move_has_failed = false;
        if let Some(start) = before.start.clone().filter(|_| !is_suspect)
            && judge(client, start, None).await.is_ok()
        {
            self.state().last_answer = Some(asked);
            return;
        }
        // New rules may not know an old setup.
        let started = default_start(client, game).await;
        let Some(start) = started.or(before.start.clone()) else {
            self.state().next_try = Some(asked + RETRY_PAUSE);
            return;
        };
        let step = match before.start {
            Some(_) => first_action(client, start.clone()).await,
            None => None,
        };
        let judged = judge(client, start.clone(), step).await;
        if let (Err(error), None) = (&judged, before.failing_since) {
            tracing::warn!(game, "Judge fails, so the game's clocks stop: {}", error.message());
        }
        let mut state = self.state();
        state.start = Some(start);
        if judged.is_ok() {
            (state.last_answer, state.failing_since) = (Some(asked), None);
        } else {
            state.failing_since = before.failing_since.or(before.last_answer).or(Some(asked));
        }
    }

    fn state(&self) -> MutexGuard<'_, ProbeState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn judge(client: &Client, point: Point, step: Option<Step>) -> Result<()> {
    let cases = vec![Case { point: Some(point), steps: Vec::from_iter(step), ignore_turn: false }];
    let verdicts = within_batch_time(client.clone().judge(JudgeRequest { cases }))
        .await?
        .into_inner()
        .verdicts;
    let failure = verdicts.into_iter().find_map(|verdict| verdict.violation.filter(is_failure));
    failure.map_or(Ok(()), |violation| Err(Error::Violation(violation)))
}

async fn default_start(client: &Client, game: &str) -> Option<Point> {
    let request = start_request(game, Setup::default());
    let start = within_batch_time(client.clone().start(request)).await.ok()?.into_inner();
    let (base, rules_version) = (Some(Base::Setup(start.setup?)), start.rules_version);
    Some(Point { game: game.to_owned(), base, steps: Vec::new(), rules_version })
}

/// If the first seat does not move first, its step is refused, which is an answer too.
async fn first_action(client: &Client, point: Point) -> Option<Step> {
    let request = ListLegalActionsRequest { point: Some(point), ..Default::default() };
    let legal =
        within_batch_time(client.clone().list_legal_actions(request)).await.ok()?.into_inner();
    Some(Step { seat: 0, kind: Some(step::Kind::Action(legal.actions.into_iter().next()?)) })
}

async fn within_batch_time<T>(call: impl Future<Output = Result<T, Status>>) -> Result<T, Status> {
    Deadline::after(BATCH.time).enforce(call).await.flatten()
}
