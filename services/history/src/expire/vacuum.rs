//! Frees the space of removed rows for new ones. Autovacuum would too, but it looks only once a
//! minute and waits for a fifth of a table, and the files would have grown by then.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use sqlx::{Connection, Executor};
use tokio::sync::Mutex;

use crate::connect::{ConnectError, Connector};

/// Truncating a table would block moves.
const VACUUM: &str = "
    VACUUM (SKIP_LOCKED, TRUNCATE false) events, matches, match_players, match_labels, sources,
        source_players, rating_changes, pairings, removed_positions, alarms, poll_states";

pub struct Vacuum {
    /// The events that this replica has removed since it last vacuumed.
    removed: Arc<AtomicI64>,
    /// It is locked while a vacuum runs.
    direct: Arc<Mutex<Connector>>,
}

impl Vacuum {
    pub fn new(direct: Connector) -> Self {
        Self { removed: Arc::default(), direct: Arc::new(direct.into()) }
    }

    pub fn note_removed(&self, events: i64) {
        self.removed.fetch_add(events, Ordering::Relaxed);
    }

    /// Vacuums in the background, if a tenth of the log has been removed.
    pub fn start_if_due(&self) {
        let Ok(direct) = self.direct.clone().try_lock_owned() else { return };
        let removed = self.removed.clone();
        tokio::spawn(async move {
            if let Err(error) = run(&direct, &removed).await {
                tracing::warn!("cannot vacuum after an expiry: {error}");
            }
        });
    }
}

async fn run(direct: &Connector, removed: &AtomicI64) -> Result<(), ConnectError> {
    const ESTIMATE: &str = "SELECT reltuples::bigint FROM pg_class WHERE oid = 'events'::regclass";
    let dead = removed.load(Ordering::Relaxed);
    if dead == 0 {
        return Ok(());
    }
    let mut connection = direct.connect().await?;
    if dead >= sqlx::query_scalar::<_, i64>(ESTIMATE).fetch_one(&mut connection).await? / 10 {
        // This is autovacuum's own pace.
        connection.execute("SET vacuum_cost_delay = '2ms'").await?;
        connection.execute(VACUUM).await?;
        removed.fetch_sub(dead, Ordering::Relaxed);
    }
    Ok(connection.close().await?)
}
