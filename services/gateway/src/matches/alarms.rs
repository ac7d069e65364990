//! Flags and expiries. Every gateway asks for the matches that are due, so none depends on the
//! gateway that last wrote to it.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use teban_referee::{Evidence, MatchId, Moment};
use teban_runtime::{Deadline, Tenant};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};
use tonic::Status;

use super::evidence::Insistence;
use super::write::halted;
use super::{Loaded, Matches};
use crate::timing::Timeline;
use crate::upstream::Work;

/// Waking reads a match, and moves need the same connections.
const WAKING_AT_ONCE: usize = 128;
const WAKE_TIMEOUT: Duration = Duration::from_secs(15);

/// How long a full round of matches is given before more are asked for.
const BACKLOG_PAUSE: Duration = Duration::from_millis(250);

/// A flag that the rules have failed on for this long, while they judged other cases, falls without them.
const MAX_FLAG_DELAY: Duration = Duration::from_secs(60);

impl Matches {
    /// Keeps time for ever.
    pub async fn keep_time(self: Arc<Self>) {
        // A match that is slow to wake is handed out again each second, and must not take every place.
        let (mut begun, mut waking) = (HashSet::new(), JoinSet::new());
        // Any answered poll lets timed moves in, so the first must be one that names this gateway.
        self.timing.next_report().await;
        loop {
            while let Some(Ok(id)) = waking.try_join_next() {
                begun.remove(&id);
            }
            let room = WAKING_AT_ONCE - waking.len();
            // The failure is logged where it happened.
            let due =
                self.timing.due_matches(self.games.answering(), room).await.unwrap_or_default();
            let there_may_be_more = room > 0 && due.len() >= room;
            for id in due.into_iter().take(room).filter(|&id| begun.insert(id)) {
                waking.spawn(self.clone().look_at(id));
            }
            if there_may_be_more {
                let next = Instant::now() + BACKLOG_PAUSE;
                while let Ok(Some(Ok(id))) = timeout_at(next, waking.join_next()).await {
                    begun.remove(&id);
                }
            } else {
                self.timing.next_report().await;
            }
        }
    }

    /// After a failure, the match is soon handed out again.
    async fn look_at(self: Arc<Self>, id: MatchId) -> MatchId {
        let look = async {
            let (loaded, _) = self.store.catch_up(id, None).await?;
            let rules = self.games.rules(loaded.game.game()).await?;
            let _place = rules.place(Work::Waking)?;
            let timeline = self.timing.timeline(&loaded.game).await?;
            let tenant = self.limits.tenants.of_player(loaded.game.last_player());
            Tenant::scope(tenant, self.wake(&loaded, &timeline)).await
        };
        if let Err(status) = Deadline::after(WAKE_TIMEOUT).enforce(look).await.flatten() {
            tracing::warn!(match_id = %id, "cannot see to a match that is due: {}", status.message());
        }
        id
    }

    /// Stores what is due in a match, unless another write gets in first. It tells whether anything was.
    pub(super) async fn wake(&self, loaded: &Loaded, timeline: &Timeline) -> Result<bool, Status> {
        let (game, time) = (&loaded.game, self.timing.clock.now());
        let arrival = timeline.decided_until(game, time);
        let long_ago =
            Moment { arrival: time.minus(MAX_FLAG_DELAY), time, outages: &timeline.outages };
        let is_stuck = long_ago.uptime_since(long_ago.arrival) > MAX_FLAG_DELAY / 2
            && game.is_overdue(long_ago);
        let insistence = if is_stuck { Insistence::Final } else { Insistence::Due };
        let wake = |moment: Moment, evidence: Evidence| game.wake(moment, evidence);
        let decided = self.decide(loaded, timeline, arrival, insistence, wake).await?;
        let decided = decided.map_err(halted)?;
        if decided.events.is_empty() {
            self.bots.notice(game);
            return Ok(false);
        }
        // A player who could guess the id could take it, and so never lose on time.
        self.commit(loaded, (&uuid::Uuid::new_v4().into(), 0), None, decided).await?;
        Ok(true)
    }
}
