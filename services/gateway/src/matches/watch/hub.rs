//! The gateway's one stream of new events from history, for all the matches that are being watched.
//! It is open only while there are any.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::{TryStreamExt, stream};
use teban_proto::history::v1::{
    ReadWatchResponse, Run, WatchMatchRequest, WatchMatchesRequest, WatchMatchesResponse,
};
use teban_referee::MatchId;
use teban_runtime::failure;
use tokio::sync::{Notify, Semaphore, mpsc, watch};
use tokio::time::{sleep, timeout};
use tonic::Code;

use super::inbox::Inbox;
use super::subscribers::Subscribers;
use crate::error::{Error, Result};
use crate::matches::Store;

/// History sends a message every second.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(5);
/// The pause between two batches of wakes, which lets other calls run.
const WAKE_PAUSE: Duration = Duration::from_millis(1);
/// A stream cannot be sent again to another replica, as a call is, so the next attempt reaches that.
const ATTEMPTS: usize = 3;
/// When the stream is lost, every watcher reads. They queue here, since history's queue has a time limit.
const MAX_CONCURRENT_READS: usize = 16;

pub struct Hub {
    store: Arc<Store>,
    link: Mutex<Option<Arc<Link>>>,
    reads: Semaphore,
}

/// One stream, and those who depend on it.
struct Link {
    /// `None` once the stream has ended.
    subscribers: Mutex<Option<Subscribers>>,
    /// How many requests history has handled, or why it will handle no more.
    handled: watch::Sender<Result<u64>>,
}

/// A match's new runs, until the stream ends or the subscriber falls too far behind.
pub struct Subscription {
    runs: Inbox<Arc<Run>>,
    link: Arc<Link>,
    match_id: MatchId,
    number: u64,
}

impl Subscription {
    pub async fn next(&mut self) -> Option<Arc<Run>> {
        self.runs.next().await
    }

    /// The next run, if one is already queued.
    pub fn ready(&mut self) -> Option<Arc<Run>> {
        self.runs.ready()
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        if let Some(subscribers) = &mut *lock(&self.link.subscribers) {
            subscribers.remove(self.match_id, self.number);
        }
    }
}

impl Hub {
    pub fn new(store: Arc<Store>) -> Self {
        Self { store, link: Mutex::default(), reads: Semaphore::new(MAX_CONCURRENT_READS) }
    }

    /// A page of the stored events that a watcher has yet to get.
    pub(super) async fn read(&self, request: WatchMatchRequest) -> Result<ReadWatchResponse> {
        let _permit = self.reads.acquire().await;
        self.store.history.read_watch(request).await
    }

    /// Every event that a later read of history lacks comes to the subscription.
    pub(super) async fn subscribe(&self, match_id: MatchId) -> Result<Subscription> {
        let mut attempt = 1;
        loop {
            let (subscription, request) = self.add(match_id);
            let mut handled = subscription.link.handled.subscribe();
            let is_known =
                |handled: &Result<u64>| !matches!(handled, Ok(count) if *count < request);
            let known = handled.wait_for(is_known).await.map_or(Err(lost()), |known| known.clone());
            match known {
                Err(_) if attempt < ATTEMPTS => attempt += 1,
                known => return known.map(|_| subscription),
            }
        }
    }

    /// Also gives the number of the request that adds the match to the stream.
    fn add(&self, match_id: MatchId) -> (Subscription, u64) {
        let mut current = lock(&self.link);
        loop {
            let link = current.get_or_insert_with(|| Link::open(self.store.clone())).clone();
            let added = lock(&link.subscribers).as_mut().map(|all| all.add(match_id));
            match added {
                Some((number, runs, request)) => {
                    return (Subscription { runs, link, match_id, number }, request);
                }
                None => *current = None,
            }
        }
    }
}

impl Link {
    fn open(store: Arc<Store>) -> Arc<Self> {
        let (requests, unsent) = mpsc::unbounded_channel();
        let subscribers = Mutex::new(Some(Subscribers::new(requests)));
        let link = Arc::new(Self { subscribers, handled: watch::Sender::new(Ok(0)) });
        tokio::spawn(link.clone().run(store, unsent));
        link
    }

    async fn run(
        self: Arc<Self>,
        store: Arc<Store>,
        unsent: mpsc::UnboundedReceiver<WatchMatchesRequest>,
    ) {
        let wakes_pending = Notify::new();
        let followed = tokio::select! {
            followed = self.follow(&store, unsent, &wakes_pending) => followed,
            never = self.wake_in_batches(&wakes_pending) => match never {},
        };
        // Each watcher then subscribes again, and gets its own error if there is one.
        *lock(&self.subscribers) = None;
        _ = self.handled.send_replace(followed.and(Err(lost())));
    }

    async fn follow(
        &self,
        store: &Store,
        mut unsent: mpsc::UnboundedReceiver<WatchMatchesRequest>,
        wakes_pending: &Notify,
    ) -> Result<()> {
        let requests = stream::poll_fn(move |context| unsent.poll_recv(context));
        let silent = |_| lost();
        let opening = timeout(SILENCE_TIMEOUT, store.history.watch_matches(requests));
        let mut responses = opening.await.map_err(silent)??;
        while let Some(response) =
            timeout(SILENCE_TIMEOUT, responses.try_next()).await.map_err(silent)??
        {
            let WatchMatchesResponse { runs, handled } = response;
            let mut guard = lock(&self.subscribers);
            let Some(subscribers) = guard.as_mut().filter(|all| !all.is_empty()) else {
                *guard = None;
                break;
            };
            for run in runs {
                let Ok(match_id) = MatchId::parse(&run.match_id) else { continue };
                // The cache comes first, since a player moves as soon as they see the run.
                store.follow(match_id, &run);
                subscribers.publish(match_id, run);
            }
            if subscribers.has_pending_wakes() {
                wakes_pending.notify_one();
            }
            self.handled.send_if_modified(|known| {
                !matches!(std::mem::replace(known, Ok(handled)), Ok(count) if count == handled)
            });
        }
        Ok(())
    }

    async fn wake_in_batches(&self, wakes_pending: &Notify) -> Infallible {
        loop {
            wakes_pending.notified().await;
            while lock(&self.subscribers).as_mut().is_some_and(Subscribers::wake_batch) {
                sleep(WAKE_PAUSE).await;
            }
        }
    }
}

fn lost() -> Error {
    failure(
        Code::Unavailable,
        "HISTORY_UNAVAILABLE",
        "the stream from the history service was lost",
    )
    .into()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
