//! Flags and expiries. Every gateway polls for the matches that are due, so none depends on the
//! gateway that last wrote to it.

use std::sync::Arc;
use std::time::Duration;

use teban_proto::history::v1::PollRequest;
use teban_referee::MatchId;
use teban_runtime::Deadline;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout_at};
use tonic::Status;

use super::{Matches, now};
use crate::upstream::Work;

const PERIOD: Duration = Duration::from_millis(250);
const PATIENCE: Duration = Duration::from_secs(2);
/// Waking reads a match, and moves need the same connections.
const WAKING_AT_ONCE: usize = 128;

impl Matches {
    /// Keeps time for ever.
    pub async fn keep_time(self: Arc<Self>) {
        let mut waking = JoinSet::new();
        loop {
            let (next, room) = (Instant::now() + PERIOD, WAKING_AT_ONCE - waking.len());
            // The failure is logged where it happened, and the gap is an outage.
            let polled = Deadline::after(PATIENCE).enforce(self.poll(room)).await;
            let due = polled.flatten().unwrap_or_default();
            let there_may_be_more = room > 0 && due.len() >= room;
            for id in due.into_iter().take(room) {
                waking.spawn(self.clone().look_at(id));
            }
            while let Ok(Some(_)) = timeout_at(next, waking.join_next()).await {}
            if !there_may_be_more {
                sleep_until(next).await;
            }
        }
    }

    async fn poll(&self, most_matches: usize) -> Result<Vec<MatchId>, Status> {
        let (games, time, digest) = (self.games.answering(), now(), self.outages.digest());
        if games.is_empty() {
            return Ok(Vec::new());
        }
        let request = PollRequest {
            time: Some(time.into()),
            games: games.clone(),
            most_matches: most_matches as i32,
            outages_digest: digest,
        };
        let response = self.store.history.poll(request).await?;
        self.outages.learn(&games, time, digest, &response);
        Ok(response.due_match_ids.iter().filter_map(|id| MatchId::parse(id).ok()).collect())
    }

    /// After a failure, the match is soon handed out again.
    async fn look_at(self: Arc<Self>, id: MatchId) {
        let look = async {
            let (loaded, _) = self.store.catch_up(id, None).await?;
            let rules = self.games.rules(loaded.game.game()).await?;
            let _place = rules.place(Work::Waking)?;
            self.wake(&loaded, now()).await
        };
        if let Err(status) = Deadline::after(PATIENCE).enforce(look).await.flatten() {
            tracing::warn!(match_id = %id, "cannot see to a match that is due: {}", status.message());
        }
    }
}
