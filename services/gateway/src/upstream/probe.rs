//! Whether a rules service can judge. It may list its games and yet fail in `Judge`.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use teban_proto::game::v1::Setup;
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Case, JudgeRequest, Point, StartRequest};
use teban_runtime::Deadline;
use tokio::time::{Instant, Interval, sleep};
use tonic::Status;

use super::BATCH;
use super::rules::Client;
use crate::errors::{is_failure, violated};

/// How soon a service is asked again if none of its games starts from an empty setup.
const RETRY_PAUSE: Duration = Duration::from_secs(10);

/// When `Judge` last answered, if it has failed since. Slowness alone is no failure: the moves that
/// wait for it keep their arrival times.
#[derive(Default)]
pub struct JudgeProbe(Mutex<Option<Instant>>);

impl JudgeProbe {
    pub fn failing_since(&self) -> Option<Instant> {
        *self.failure()
    }

    /// Has the start of one of the `games` judged at every tick. No player has a say in that case, so
    /// none can stop the clocks. A probe that has never been answered proves nothing.
    pub async fn run(&self, client: &Client, games: impl Fn() -> Vec<String>, mut ticks: Interval) {
        let (mut point, mut last_answer) = (None, None);
        loop {
            ticks.tick().await;
            // New rules may not know an old setup.
            if point.is_none() || self.failing_since().is_some() {
                point = first_start(client, games()).await.or(point);
            }
            let asked = Instant::now();
            let Some(point) = point.clone() else {
                sleep(if games().is_empty() { Duration::ZERO } else { RETRY_PAUSE }).await;
                continue;
            };
            let judged = judge(client, point).await;
            last_answer = judged.is_ok().then_some(asked).or(last_answer);
            let failing_since = last_answer.filter(|_| judged.is_err());
            let was_failing = std::mem::replace(&mut *self.failure(), failing_since).is_some();
            if let (Err(status), Some(_), false) = (judged, failing_since, was_failing) {
                tracing::warn!("Judge fails, so its games' clocks stop: {}", status.message());
            }
        }
    }

    fn failure(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn judge(client: &Client, point: Point) -> Result<(), Status> {
    let cases = vec![Case { point: Some(point), ..Case::default() }];
    let verdicts =
        in_time(client.clone().judge(JudgeRequest { cases })).await?.into_inner().verdicts;
    let failure = verdicts.into_iter().find_map(|verdict| verdict.violation.filter(is_failure));
    failure.map_or(Ok(()), |violation| Err(violated(violation)))
}

async fn first_start(client: &Client, games: Vec<String>) -> Option<Point> {
    for game in games {
        let request = StartRequest { game: game.clone(), setup: Some(Setup::default()) };
        let start = in_time(client.clone().start(request)).await.ok()?.into_inner();
        if let Some(setup) = start.setup {
            let (base, rules_version) = (Some(Base::Setup(setup)), start.rules_version);
            return Some(Point { game, base, steps: Vec::new(), rules_version });
        }
    }
    None
}

async fn in_time<T>(call: impl Future<Output = Result<T, Status>>) -> Result<T, Status> {
    Deadline::after(BATCH.time).enforce(call).await.flatten()
}
