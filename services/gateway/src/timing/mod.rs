//! What time it is, and which of it was teban's and not a player's.

mod arrivals;
mod clock;
mod probes;
mod reports;
mod timeline;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use arrivals::{Arrivals, Pending};
pub use clock::Clock;
use teban_proto::history::v1::PollRequest;
use teban_referee::{Match, MatchId};
pub use timeline::Timeline;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};

use self::timeline::Known;
use crate::error::{Error, Result};
use crate::upstream::History;

const PERIOD: Duration = Duration::from_millis(250);

/// A gateway that goes longer than this without a poll, or without a probe, is in an outage.
const MAX_GAP: Duration = Duration::from_millis(750);

/// For this long after its last poll, a gateway can be sure that no clock has run on without it.
const MAX_POLL_AGE: Duration = Duration::from_secs(5);

/// How long a call waits for a poll, after a start or an outage.
const POLL_WAIT: Duration = Duration::from_secs(2);

pub struct Timing {
    pub clock: Clock,
    pub arrivals: Arrivals,
    gateway_id: u64,
    history: Arc<History>,
    known: watch::Sender<Known>,
    reported: Notify,
    was_overloaded: AtomicBool,
}

impl Timing {
    pub fn new(clock: Clock, history: Arc<History>) -> Self {
        Self {
            clock,
            arrivals: Arrivals::default(),
            gateway_id: uuid::Uuid::new_v4().as_u64_pair().1,
            history,
            known: watch::Sender::default(),
            reported: Notify::new(),
            was_overloaded: AtomicBool::new(false),
        }
    }

    /// What affects a match's clocks or its expiry.
    pub async fn timeline(&self, state: &Match) -> Result<Timeline> {
        if !state.is_timed() {
            return Ok(Timeline::default());
        }
        self.require_recent_poll().await?;
        Ok(self.known.borrow().timeline(state))
    }

    /// After that, the clock is the database's.
    pub async fn require_recent_poll(&self) -> Result<()> {
        let is_recent = |known: &Known| known.asked.is_some_and(|at| at.elapsed() < MAX_POLL_AGE);
        if is_recent(&self.known.borrow()) {
            return Ok(());
        }
        let mut known = self.known.subscribe();
        let polled = timeout(POLL_WAIT, known.wait_for(is_recent)).await;
        polled.map(drop).map_err(|_| Error::ClocksStopped("the log cannot be reached"))
    }

    /// Resolves when another poll has been answered.
    pub async fn next_poll(&self) {
        drop(self.known.subscribe().changed().await);
    }

    /// Resolves after each report, for the one task that wakes the matches that are due.
    pub async fn next_report(&self) {
        self.reported.notified().await;
    }

    /// Takes at most so many of the games' matches that are due.
    pub async fn due_matches(&self, games: Vec<String>, limit: usize) -> Result<Vec<MatchId>> {
        self.poll(PollRequest { games, most_matches: limit as i32, ..PollRequest::default() }).await
    }

    /// Notes that a move has been refused because the gateway is full.
    pub fn note_overload(&self) {
        self.was_overloaded.store(true, Ordering::Relaxed);
    }

    async fn poll(&self, mut request: PollRequest) -> Result<Vec<MatchId>> {
        {
            let known = self.known.borrow();
            (request.outages_digest, request.known_time) = (known.digest, Some(known.time.into()));
        }
        let asked = Instant::now();
        let response = self.history.poll(request).await?;
        let due = response.due_match_ids.iter().filter_map(|id| MatchId::parse(id).ok()).collect();
        let time = response.time.ok_or_else(|| Error::ClocksStopped("history must be upgraded"))?;
        self.clock.correct(time.into(), asked);
        self.known.send_modify(|known| known.learn(response, asked));
        Ok(due)
    }
}

/// All that begin at one instant tick together.
fn ticks(start: Instant) -> Interval {
    let mut ticks = interval_at(start, PERIOD);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    ticks
}
