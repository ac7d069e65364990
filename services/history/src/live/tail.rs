//! The one reader of new events in a replica. It runs only while someone is subscribed.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sqlx::postgres::PgListener;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::inbox::Inbox;
use super::subscribers::{Delivery, Subscribers, Topic};
use crate::connect::{ConnectError, Connector};
use crate::cursor::Cursor;
use crate::database::{Database, QUERY_TIMEOUT};
use crate::error::Result;
use crate::read::feed::{self, FeedFilter};
use crate::read::notice;
use crate::read::player::{self, PlayersByMatch};

/// Notifications can be lost, so the tail also polls this often.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// The pause between two batches of wakes, which lets other calls run.
const WAKE_PAUSE: Duration = Duration::from_millis(1);
/// The pause after a failure.
pub const RETRY_DELAY: Duration = Duration::from_millis(250);
/// A stalled listener looks like an idle one, so one that is idle for this long is replaced.
const LISTENER_IDLE_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Tail {
    database: Database,
    /// Where to LISTEN.
    direct: Connector,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// How far the task has published; `None` while there is no task.
    published: Option<Cursor>,
    subscribers: Subscribers,
}

/// A topic's events after `start`, with no gaps, until the tail drops the subscriber.
pub struct Subscription {
    pub start: Cursor,
    deliveries: Inbox<Delivery>,
    tail: Arc<Tail>,
    topic: Topic,
    id: u64,
}

impl Subscription {
    pub async fn next(&mut self) -> Option<Delivery> {
        self.deliveries.next().await
    }

    /// The next delivery, if one is already queued.
    pub fn ready(&mut self) -> Option<Delivery> {
        self.deliveries.ready()
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.tail.state().subscribers.remove(&self.topic, self.id);
    }
}

impl Tail {
    pub fn new(connector: Connector, direct: Connector) -> Arc<Self> {
        Arc::new(Self { database: Database::new(connector, 1), direct, state: Mutex::default() })
    }

    /// A read of the database that begins after this returns reaches the subscription's start.
    pub(super) async fn subscribe(self: &Arc<Self>, topic: Topic) -> Result<Subscription> {
        let published = self.state().published;
        let known = match published {
            Some(published) => published,
            None => feed::head(&self.database).await?,
        };
        let mut state = self.state();
        let start = *state.published.get_or_insert_with(|| {
            tokio::spawn(self.clone().run(known));
            known
        });
        let (id, deliveries) = state.subscribers.add(topic.clone());
        Ok(Subscription { start, deliveries, tail: self.clone(), topic, id })
    }

    async fn run(self: Arc<Self>, start: Cursor) {
        let (wake, wakes_pending) = (Notify::new(), Notify::new());
        let followed = tokio::select! {
            followed = self.follow(start, &wake, &wakes_pending) => followed,
            never = self.wake_in_batches(&wakes_pending) => match never {},
            never = keep_listening(&self.direct, &wake) => match never {},
        };
        if let Err(error) = followed {
            // Each stream then reads the database itself, and gets its own error if there is one.
            if !self.state().subscribers.is_empty() {
                tracing::warn!(?error, "lost the tail of the log");
            }
            sleep(RETRY_DELAY).await;
            let mut state = self.state();
            state.published = None;
            state.subscribers.clear();
        }
    }

    async fn follow(&self, mut after: Cursor, wake: &Notify, wakes_pending: &Notify) -> Result<()> {
        let lag = super::lag_histogram("tail");
        loop {
            let page = feed::page(&self.database, after, i64::MAX, &FeedFilter::ALL).await?;
            lag.observe((page.head.position - page.end.position) as f64);
            // The players are read after the page, so that nobody gets events from after they left.
            // A player who subscribes from now on finds this page in the database.
            let players = if !page.events.is_empty() && self.state().subscribers.has_players() {
                player::players_by_match(&self.database, &page.events).await?
            } else {
                PlayersByMatch::new()
            };
            {
                let mut state = self.state();
                if state.subscribers.is_empty() {
                    state.published = None;
                    state.subscribers.clear();
                    return Ok(());
                }
                // Deliveries hold only events, so those whom the rest concerns read the database.
                if !page.is_all_events(after) {
                    state.subscribers.dismiss(&Topic::Everything);
                }
                state.subscribers.publish(after, page.events, &players);
                for removed in page.notices.iter().flat_map(notice::removed_in) {
                    state.subscribers.dismiss(&Topic::Match(removed));
                }
                state.published = Some(page.end);
                if state.subscribers.has_pending_wakes() {
                    wakes_pending.notify_one();
                }
            }
            after = page.end;
            if after == page.head {
                let _ = timeout(POLL_INTERVAL, wake.notified()).await;
            }
        }
    }

    async fn wake_in_batches(&self, wakes_pending: &Notify) -> Infallible {
        loop {
            wakes_pending.notified().await;
            while self.state().subscribers.wake_batch() {
                sleep(WAKE_PAUSE).await;
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn keep_listening(connector: &Connector, wake: &Notify) -> Infallible {
    loop {
        if let Ok(Ok(mut listener)) = timeout(QUERY_TIMEOUT, listen(connector)).await {
            // Something may have been committed before LISTEN took hold.
            wake.notify_one();
            while let Ok(Ok(Some(_))) = timeout(LISTENER_IDLE_TIMEOUT, listener.try_recv()).await {
                wake.notify_one();
            }
        }
        sleep(RETRY_DELAY).await;
    }
}

async fn listen(connector: &Connector) -> std::result::Result<PgListener, ConnectError> {
    let mut listener = connector.listener().await?;
    listener.listen("teban_events").await?;
    Ok(listener)
}
