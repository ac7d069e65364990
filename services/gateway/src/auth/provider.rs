//! An identity provider's keys, kept up to date by one task.

use std::sync::Arc;
use std::time::Duration;

use jsonwebtoken::Header;
use teban_runtime::Shutdown;
use tokio::sync::{Notify, Semaphore, watch};
use tokio::time::{Instant, sleep, timeout};
use tonic::Status;

use super::fetch::Fetcher;
use super::keys::KeySet;
use super::refusals;

/// The minimum time between fetches, however many tokens name unknown keys.
const MIN_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Provider {
    cache: watch::Receiver<KeyCache>,
    wanted: Arc<Notify>,
    /// Anyone can name an unknown key, so few calls may wait for one.
    waiting: Arc<Semaphore>,
}

#[derive(Default)]
struct KeyCache {
    /// The last good set, and the document that it came from.
    keys: Option<Arc<KeySet>>,
    document: Vec<u8>,
    /// When the last fetch began, and why it failed if it did.
    began: Option<Instant>,
    problem: Option<String>,
}

impl Provider {
    pub fn start(
        fetcher: Fetcher,
        refresh: Duration,
        max_waiting: usize,
        shutdown: Shutdown,
    ) -> Self {
        let (sender, cache) = watch::channel(KeyCache::default());
        let wanted = Arc::new(Notify::new());
        let refreshing = refresh_loop(fetcher, refresh, sender, wanted.clone());
        tokio::spawn(async move {
            tokio::select! {
                () = refreshing => {}
                () = shutdown.begun() => {}
            }
        });
        Self { cache, wanted, waiting: Arc::new(Semaphore::new(max_waiting)) }
    }

    pub fn keys(&self) -> Option<Arc<KeySet>> {
        self.cache.borrow().keys.clone()
    }

    /// Waits until the token's key is known, or until a fetch that starts after now has ended.
    pub async fn wait_for_key(mut self, header: Header) -> Result<(), Status> {
        let found = |cache: &KeyCache| cache.keys.iter().any(|keys| keys.find(&header).is_some());
        if found(&self.cache.borrow()) {
            return Ok(());
        }
        let _permit = self.waiting.try_acquire().map_err(|_| refusals::keys_unavailable())?;
        let asked = Some(Instant::now());
        self.wanted.notify_one();
        let settled =
            |cache: &KeyCache| found(cache) || cache.problem.is_some() || cache.began >= asked;
        match self.cache.wait_for(settled).await {
            Ok(cache) if found(&cache) || cache.problem.is_none() => Ok(()),
            _ => Err(refusals::keys_unavailable()),
        }
    }
}

async fn refresh_loop(
    fetcher: Fetcher,
    refresh: Duration,
    cache: watch::Sender<KeyCache>,
    wanted: Arc<Notify>,
) {
    loop {
        let began = Instant::now();
        let fetched = fetcher.fetch().await;
        cache.send_modify(|cache| cache.record(began, fetched));
        sleep(MIN_INTERVAL).await;
        if cache.borrow().problem.is_none() {
            let _ = timeout(refresh.saturating_sub(MIN_INTERVAL), wanted.notified()).await;
        }
    }
}

impl KeyCache {
    fn record(&mut self, began: Instant, fetched: Result<Vec<u8>, String>) {
        let problem = fetched.and_then(|document| self.update(document)).err();
        match &problem {
            same if *same == self.problem => {}
            Some(problem) => tracing::warn!("cannot fetch the identity provider's keys: {problem}"),
            None => tracing::info!("the identity provider answers again"),
        }
        (self.began, self.problem) = (Some(began), problem);
    }

    fn update(&mut self, document: Vec<u8>) -> Result<(), String> {
        // Replacing the set makes every token be verified again, so an unchanged set is kept.
        if self.keys.is_some() && document == self.document {
            return Ok(());
        }
        let keys = KeySet::parse(&document)?;
        match keys.count() {
            0 => tracing::warn!("the identity provider has no key that can check a token"),
            usable => tracing::info!(usable, "fetched the identity provider's keys"),
        }
        (self.keys, self.document) = (Some(Arc::new(keys)), document);
        Ok(())
    }
}
