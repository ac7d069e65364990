//! The one follower of new events in a replica. It runs only while someone is subscribed.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sqlx::postgres::PgListener;
use tokio::sync::{Notify, mpsc};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use uuid::Uuid;

use super::subscribers::{Delivery, Subscribers, Topic};
use crate::connect::{ConnectError, Connector};
use crate::cursor::Cursor;
use crate::database::{Database, QUERY_TIMEOUT};
use crate::error::Result;
use crate::read::feed::{self, FeedPage};
use crate::read::notice;
use crate::read::player::{self, PlayersByMatch};
use crate::row::StoredEvent;

/// Notifications can be lost, so the tail also polls this often.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// The pause after a failure.
const RETRY_DELAY: Duration = Duration::from_millis(250);
/// A stalled listener looks like an idle one, so one that is idle for this long is replaced.
const LISTENER_IDLE_TIMEOUT: Duration = Duration::from_secs(60);
/// The tail reads any further commits from the database.
const MAX_WAITING_COMMITS: usize = 32;

pub struct Tail {
    database: Database,
    /// Where to LISTEN.
    direct: Connector,
    /// What the notifications of this replica's own commits carry.
    pub writer: String,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// How far the task has published, and its queue of commits; `None` while there is no task.
    task: Option<(Cursor, mpsc::Sender<Commit>)>,
    subscribers: Subscribers,
}

/// What this replica has stored, once Postgres has reported it durable.
pub struct Commit {
    /// The position and the tag at which the log ended before.
    pub since: (i64, i64),
    pub events: Vec<StoredEvent>,
}

/// A topic's events after `start`, with no gaps, until the tail drops the subscriber.
pub struct Subscription {
    pub start: Cursor,
    deliveries: mpsc::UnboundedReceiver<Delivery>,
    tail: Arc<Tail>,
    topic: Topic,
    id: u64,
    watched: HashSet<Uuid>,
}

impl Subscription {
    pub async fn next(&mut self) -> Option<Delivery> {
        self.deliveries.recv().await
    }

    /// Changes a gateway's topic. A read of the database that begins after this misses no event.
    pub fn set_watched(&mut self, match_id: Uuid, is_watched: bool) {
        _ = if is_watched { self.watched.insert(match_id) } else { self.watched.remove(&match_id) };
        self.tail.state().subscribers.set_watched(&self.topic, match_id, is_watched);
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let subscribers = &mut self.tail.state().subscribers;
        subscribers.remove(&self.topic, self.id);
        for &match_id in &self.watched {
            subscribers.set_watched(&self.topic, match_id, false);
        }
    }
}

impl Tail {
    pub fn new(connector: Connector, direct: Connector) -> Arc<Self> {
        let (database, writer) = (Database::new(connector, 1), Uuid::new_v4().to_string());
        Arc::new(Self { database, direct, writer, state: Mutex::default() })
    }

    /// Spares the tail reading a commit back. `commit` is called only if the tail has use for it.
    pub fn offer(&self, commit: impl FnOnce() -> Commit) {
        let commits = self.state().task.as_ref().map(|(_, commits)| commits.clone());
        if let Some(room) = commits.and_then(|commits| commits.try_reserve_owned().ok()) {
            room.send(commit());
        }
    }

    /// A read of the database that begins after this returns reaches the subscription's start.
    pub(super) async fn subscribe(self: &Arc<Self>, topic: Topic) -> Result<Subscription> {
        let published = self.state().task.as_ref().map(|&(published, _)| published);
        let known = match published {
            Some(published) => published,
            None => feed::head(&self.database).await?,
        };
        let mut state = self.state();
        let &mut (start, _) = state.task.get_or_insert_with(|| {
            let (commits, waiting) = mpsc::channel(MAX_WAITING_COMMITS);
            tokio::spawn(self.clone().run(known, waiting));
            (known, commits)
        });
        let (id, deliveries) = state.subscribers.add(topic.clone());
        Ok(Subscription {
            start,
            deliveries,
            tail: self.clone(),
            topic,
            id,
            watched: HashSet::new(),
        })
    }

    async fn run(self: Arc<Self>, start: Cursor, commits: mpsc::Receiver<Commit>) {
        let wake = Notify::new();
        let followed = tokio::select! {
            followed = self.follow(start, commits, &wake) => followed,
            never = self.keep_listening(&wake) => match never {},
        };
        if let Err(error) = followed {
            // Each stream then reads the database itself, and gets its own error if there is one.
            if !self.state().subscribers.is_empty() {
                tracing::warn!(?error, "lost the tail of the log");
            }
            sleep(RETRY_DELAY).await;
            let mut state = self.state();
            state.task = None;
            state.subscribers.clear();
        }
    }

    async fn follow(
        &self,
        mut after: Cursor,
        mut commits: mpsc::Receiver<Commit>,
        wake: &Notify,
    ) -> Result<()> {
        let (lag, mut own) = (super::lag_histogram("tail"), None);
        loop {
            let page = match own.take() {
                Some(page) => page,
                None => feed::tail_page(&self.database, after).await?,
            };
            lag.observe((page.head.position - page.end.position) as f64);
            let (end, head) = (page.end, page.head);
            if !self.publish(after, page).await? {
                return Ok(());
            }
            after = end;
            if after == head {
                own = next_own_page(after, &mut commits, wake).await;
            }
        }
    }

    /// Returns false, and ends the task, if nobody is subscribed.
    async fn publish(&self, after: Cursor, page: FeedPage) -> Result<bool> {
        // The players are read after the page, so that nobody gets events from after they left.
        // A player who subscribes from now on finds this page in the database.
        let players = if !page.events.is_empty() && self.state().subscribers.has_players() {
            player::players_by_match(&self.database, &page.events).await?
        } else {
            PlayersByMatch::new()
        };
        let State { task, subscribers } = &mut *self.state();
        let Some((published, _)) = task.as_mut().filter(|_| !subscribers.is_empty()) else {
            *task = None;
            return Ok(false);
        };
        // Deliveries hold only events, so those whom the rest concerns read the database.
        if !page.is_all_events(after) {
            subscribers.dismiss(&Topic::Everything);
        }
        subscribers.publish(after, page.events, &players);
        for removed in page.notices.iter().flat_map(notice::removed_in) {
            subscribers.dismiss_watchers(removed);
        }
        *published = page.end;
        Ok(true)
    }

    async fn keep_listening(&self, wake: &Notify) -> Infallible {
        loop {
            if let Ok(Ok(mut listener)) = timeout(QUERY_TIMEOUT, listen(&self.direct)).await {
                // Something may have been committed before LISTEN took hold.
                wake.notify_one();
                while let Ok(Ok(Some(heard))) =
                    timeout(LISTENER_IDLE_TIMEOUT, listener.try_recv()).await
                {
                    if heard.payload() != self.writer {
                        wake.notify_one();
                    }
                }
            }
            sleep(RETRY_DELAY).await;
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Waits until the log may have grown. It gives the new events if they are this replica's own.
async fn next_own_page(
    after: Cursor,
    commits: &mut mpsc::Receiver<Commit>,
    wake: &Notify,
) -> Option<FeedPage> {
    let poll_time = Instant::now() + POLL_INTERVAL;
    loop {
        let Commit { since: (position, tag), events } = tokio::select! {
            biased;
            commit = commits.recv() => commit?,
            () = wake.notified() => return None,
            () = sleep_until(poll_time) => return None,
        };
        // An earlier commit has been read from the database already.
        if position >= after.position {
            let end = after.moved_to(events.last()?);
            let (notices, kept_results) = (Vec::new(), Vec::new());
            let page = FeedPage { events, notices, kept_results, end, head: end };
            return (after == Cursor { position, tag, ..after }).then_some(page);
        } else if Instant::now() >= poll_time {
            return None;
        }
    }
}

async fn listen(connector: &Connector) -> std::result::Result<PgListener, ConnectError> {
    let mut listener = connector.listener().await?;
    listener.listen("teban_events").await?;
    Ok(listener)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::row::EventColumns;

    fn commit(since: (i64, i64)) -> Commit {
        let (game, kind, body) = Default::default();
        let columns =
            EventColumns { match_id: Uuid::nil(), version: 1, game, kind, action: None, body };
        let event = StoredEvent { position: since.0 + 1, tag: 9, previous_tag: None, columns };
        Commit { since, events: vec![event] }
    }

    #[tokio::test]
    async fn an_own_commit_is_published_unread_only_if_it_follows_the_tail() {
        let after = Cursor { log: 1, position: 5, tag: 7 };
        for (since, end) in [((5, 7), Some(6)), ((6, 7), None), ((5, 8), None)] {
            let (commits, mut waiting) = mpsc::channel(2);
            // The tail has read the first one from the database.
            for since in [(4, 3), since] {
                commits.send(commit(since)).await.unwrap();
            }
            let page = next_own_page(after, &mut waiting, &Notify::new()).await;
            assert_eq!(page.map(|page| page.end.position), end);
        }
    }
}
