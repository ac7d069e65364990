//! Flags and expiries. Every gateway asks for the matches that are due, so none depends on the
//! gateway that last wrote to it.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use teban_referee::{Evidence, MatchId, Moment};
use teban_runtime::Tenant;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use super::judge::{Decided, Occasion, Urgency};
use super::loaded::Loaded;
use super::{Committer, Judge, RequestKey};
use crate::error::Result;
use crate::timing::Timeline;
use crate::upstream::{Work, with_timeout};

/// Waking reads a match, and moves need the same connections.
const MAX_CONCURRENT_WAKES: usize = 128;
const WAKE_TIMEOUT: Duration = Duration::from_secs(15);

/// How long a full round of matches may take before more are asked for.
const BACKLOG_PAUSE: Duration = Duration::from_millis(250);

/// A flag that the rules have failed on for this long, while they judged other cases, falls without them.
const MAX_FLAG_DELAY: Duration = Duration::from_secs(60);

pub struct Alarms {
    pub(super) judge: Judge,
    pub(super) committer: Committer,
}

impl Alarms {
    /// Polls for the matches that are due, and wakes them, for ever.
    pub async fn run(self: Arc<Self>) {
        // A match that is slow to wake is handed out again each second, and must not fill every slot.
        let (mut in_flight, mut waking) = (HashSet::new(), JoinSet::new());
        // Any answered poll lets timed moves in, so the first must be one that names this gateway.
        self.judge.timing.next_report().await;
        loop {
            while let Some(Ok(id)) = waking.try_join_next() {
                in_flight.remove(&id);
            }
            let room = MAX_CONCURRENT_WAKES - waking.len();
            // The failure is logged where it happened.
            let due = self
                .judge
                .timing
                .due_matches(self.judge.games.answering(), room)
                .await
                .unwrap_or_default();
            let there_may_be_more = room > 0 && due.len() >= room;
            for id in due.into_iter().take(room).filter(|&id| in_flight.insert(id)) {
                waking.spawn(self.clone().wake_by_id(id));
            }
            if there_may_be_more {
                let next = Instant::now() + BACKLOG_PAUSE;
                while let Ok(Some(Ok(id))) = timeout_at(next, waking.join_next()).await {
                    in_flight.remove(&id);
                }
            } else {
                self.judge.timing.next_report().await;
            }
        }
    }

    /// After a failure, the match is soon handed out again.
    async fn wake_by_id(self: Arc<Self>, id: MatchId) -> MatchId {
        let wake = async {
            let loaded = self.judge.store.newest(id).await?;
            let rules = self.judge.games.rules(loaded.state.game()).await?;
            let _permit = rules.acquire(Work::Waking)?;
            let timeline = self.judge.timing.timeline(&loaded.state).await?;
            let tenant = self.committer.limits.tenants.of_player(loaded.state.last_player());
            Tenant::scope(tenant, self.wake(&loaded, &timeline)).await
        };
        if let Err(error) = with_timeout(WAKE_TIMEOUT, wake).await {
            tracing::warn!(match_id = %id, "cannot wake a match that is due: {}", error.message());
        }
        id
    }

    /// Stores what is due in a match, unless another write gets in first. It returns whether anything was due.
    pub async fn wake(&self, loaded: &Loaded, timeline: &Timeline) -> Result<bool> {
        let (state, time) = (&loaded.state, self.judge.timing.clock.now());
        let arrival = timeline.decided_until(state, time);
        let long_ago =
            Moment { arrival: time.minus(MAX_FLAG_DELAY), time, outages: &timeline.outages };
        let is_stuck = long_ago.uptime_since(long_ago.arrival) > MAX_FLAG_DELAY / 2
            && state.is_overdue(long_ago);
        let urgency = if is_stuck { Urgency::Forced } else { Urgency::Due };
        let wake = |moment: Moment, evidence: Evidence| state.wake(moment, evidence);
        let occasion = Occasion { caller: None, timeline, arrival, urgency };
        let Decided { events, rules_state } = self.judge.decide(loaded, occasion, wake).await??;
        if events.is_empty() {
            self.committer.bot_queue.offer(state);
            return Ok(false);
        }
        // Default actions can fill a match as bots do, so they are charged as bots' moves are.
        let payer = state.traits().default_actions.then(|| state.last_player());
        self.committer.commit(loaded, &RequestKey::random(), payer, &events, rules_state).await?;
        Ok(true)
    }
}
