//! Live ratings. Every replica follows the log to keep them, and a read first lets that catch up.

pub mod follow;
pub mod read;

use std::sync::Arc;
use std::time::Duration;

use teban_runtime::{BatchLimits, Batcher};
use tokio::time::{sleep, timeout};

use crate::database::Database;
use crate::error::Error;

const INTERVAL: Duration = Duration::from_secs(1);

/// A read waits no longer for the newest results, as when the ratings are being rebuilt.
const MAX_WAIT: Duration = Duration::from_secs(1);

/// Each step is saved, so a round that is cut short loses little.
const LIMITS: BatchLimits =
    BatchLimits { queue: 4096, items: 4096, bytes: usize::MAX, time: Duration::from_secs(600) };

pub struct Ratings {
    rounds: Batcher<(), ()>,
}

impl Ratings {
    pub fn new(database: Arc<Database>) -> Self {
        let rounds = Batcher::spawn("ratings", LIMITS, move |callers: Vec<()>| {
            let database = database.clone();
            async move {
                match follow::catch_up(&database).await {
                    // Moves report an outage already.
                    Ok(()) | Err(Error::Unreachable(_)) => {}
                    Err(error) => tracing::warn!("cannot update the ratings: {error}"),
                }
                Ok(callers)
            }
        });
        Self { rounds }
    }

    /// Keeps the ratings up to date, for ever.
    pub async fn follow(&self) {
        loop {
            sleep(INTERVAL).await;
            drop(self.rounds.call((), 0).await);
        }
    }

    /// Waits briefly until the ratings reflect every match that has ended by now.
    pub async fn settle(&self) {
        drop(timeout(MAX_WAIT, self.rounds.call((), 0)).await);
    }
}
