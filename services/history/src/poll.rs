//! A gateway's report, answered with the time, the pulses, the outages and the matches that are due.

mod request;
mod state;
mod store;

use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, Stream, stream};
use teban_proto::history::v1::{AttendResponse, PollResponse, Pulse};
use teban_runtime::{BatchLimits, Batcher, Shutdown};
use tonic::Status;
use uuid::Uuid;

pub use self::request::Poll;
use self::state::Change;
use self::store::Snapshot;
use crate::connect::Connector;
use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::Result;
use crate::live::HEARTBEAT;
use crate::micros;
use crate::read::column;

const LIMITS: BatchLimits =
    BatchLimits { queue: 1024, items: 1024, bytes: usize::MAX, time: QUERY_TIMEOUT };

/// After an outage under a long snapshot, one search may have to step over millions of dead alarms.
const ALARMS_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Polls {
    states: Arc<Database>,
    /// A connection of its own, so that a slow search holds up no report.
    alarms: Database,
    changes: Batcher<Change, Arc<Snapshot>>,
}

impl Polls {
    pub fn new(connector: Connector) -> Self {
        let states = Arc::new(Database::new(connector.clone(), 1));
        let database = states.clone();
        let changes = Batcher::spawn("poll", LIMITS, move |changes: Vec<Change>| {
            let database = database.clone();
            async move { Ok(vec![store::update(&database, &changes).await?; changes.len()]) }
        });
        Self { states, alarms: Database::new(connector, 1), changes }
    }

    pub async fn answer(&self, poll: Poll) -> std::result::Result<PollResponse, Status> {
        let snapshot = match poll.change {
            Some(change) => self.changes.call(change, 0).await?,
            None => Arc::new(store::read(&self.states).await?),
        };
        let Snapshot { ref state, digest, time, .. } = *snapshot;
        let outages = match digest == poll.known_digest {
            true => Vec::new(),
            false => store::outages_since(&self.states, poll.known_time.min(time)).await?,
        };
        let pulses = state.pulses.iter().map(|(game, &pulse)| Pulse {
            game: game.clone(),
            time: Some(micros::timestamp(pulse)),
            is_stopped: state::is_stopped(pulse, time),
        });
        let arrivals = state.gateways.values().flat_map(|gateway| &gateway.arrivals);
        Ok(PollResponse {
            due_match_ids: self.due(&snapshot, &poll.games, poll.max_matches).await?,
            outages_digest: digest,
            outages,
            time: Some(micros::timestamp(time)),
            pulses: pulses.collect(),
            arrivals: arrivals.cloned().collect(),
        })
    }

    async fn due(&self, snapshot: &Snapshot, games: &[String], limit: i32) -> Result<Vec<String>> {
        if limit == 0 {
            return Ok(Vec::new());
        }
        let pulse = |game| snapshot.state.pulses.get_key_value(game);
        let (games, pulses): (Vec<&str>, Vec<i64>) =
            games.iter().filter_map(pulse).map(|(game, pulse)| (&**game, pulse)).unzip();
        let query = || {
            let query = sqlx::query("CALL hand_out_alarms($1, $2, $3, NULL)");
            query.bind(&games).bind(&pulses).bind(limit)
        };
        let rows = self.alarms.fetch(ALARMS_TIMEOUT, query).await?;
        Ok(column::<Uuid>(first(&rows)?, "due")?.map(|id| id.to_string()).collect())
    }

    /// Sends heartbeats for as long as a gateway reads them.
    pub fn attend(
        self: Arc<Self>,
        gateway_id: u64,
        shutdown: Shutdown,
    ) -> impl Stream<Item = std::result::Result<AttendResponse, Status>> {
        let presence = Presence { polls: self, gateway_id, shutdown };
        stream::unfold((presence, Duration::ZERO), |(presence, pause)| async move {
            tokio::time::sleep(pause).await;
            Some((Ok(AttendResponse {}), (presence, HEARTBEAT)))
        })
    }
}

/// Whether the stored reports hold an unanswered move of a player's.
pub async fn has_arrival(database: &Database, player_id: &str) -> Result<bool> {
    let gateways = store::read(database).await?.state.gateways;
    Ok(gateways
        .values()
        .flat_map(|gateway| &gateway.arrivals)
        .any(|one| one.player_id == player_id))
}

/// Dropping this records that the gateway has left, unless this replica is shutting down.
struct Presence {
    polls: Arc<Polls>,
    gateway_id: u64,
    shutdown: Shutdown,
}

impl Drop for Presence {
    fn drop(&mut self) {
        if self.shutdown.begun().now_or_never().is_none() {
            let (polls, gateway_id) = (self.polls.clone(), self.gateway_id);
            // If this fails, the gateway counts as stalled, and is dropped later.
            tokio::spawn(
                async move { polls.changes.call(Change::Departure { gateway_id }, 0).await },
            );
        }
    }
}
