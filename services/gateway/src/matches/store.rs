//! The log, seen through a bounded cache.

use std::sync::Arc;

use teban_proto::history::v1::{
    Append, KnownMatch, Mark, ReadMatchRequest, ReadMatchResponse, Receipt, Run,
};
use teban_proto::log::v1::{Event, MatchStatus};
use teban_referee::{Caller, MatchId, Replay, RequestId, Version};
use teban_runtime::metrics::{self, Counter};
use teban_runtime::{Tenant, TenantLocks};

use super::cache::Cache;
use super::loaded::Loaded;
use crate::error::{Error, Result};
use crate::upstream::History;

/// Following a match copies its steps since the last ruling, so one that is only watched is let go.
const MAX_FOLLOWED_STEPS: usize = 32;

/// What makes a write safe to repeat.
pub struct RequestKey {
    pub id: RequestId,
    /// A hash of the caller and the request, which tells a repeat from a reused id.
    pub fingerprint: u64,
}

impl RequestKey {
    /// For a write of the gateway's own. A player who could guess the id could use it up, and so
    /// never lose on time.
    pub fn random() -> Self {
        Self { id: uuid::Uuid::new_v4().into(), fingerprint: 0 }
    }

    pub(super) fn append(&self, id: MatchId, events: Vec<Event>) -> Append {
        let (match_id, request_id) = (id.to_string(), self.id.as_str().to_owned());
        Append { match_id, request_id, fingerprint: self.fingerprint, events, ..Append::default() }
    }
}

pub struct Store {
    pub history: Arc<History>,
    cache: Cache,
    hits: Counter,
    misses: Counter,
    /// Each player reads one match of more than a page at a time.
    long_reads: TenantLocks,
}

impl Store {
    pub fn new(history: Arc<History>, cache_bytes: u64) -> Self {
        let cache = Cache::new(cache_bytes);
        let [hits, misses] = ["hit", "miss"].map(|result| {
            let help = "Lookups in the match cache";
            metrics::counter("teban_match_cache_lookups", help, &[("result", result)])
        });
        Self { history, cache, hits, misses, long_reads: TenantLocks::default() }
    }

    /// The match as this gateway last saw it. Only a stored append proves it current.
    pub fn cached(&self, id: MatchId) -> Option<Arc<Loaded>> {
        let cached = self.cache.get(id);
        if cached.is_some() { &self.hits } else { &self.misses }.inc();
        cached
    }

    /// A cached match with what other gateways have added, if that is found cheaply. It may still
    /// be stale.
    pub async fn with_missed_events(&self, cached: &Loaded) -> Result<Option<Loaded>> {
        let known = KnownMatch { match_id: cached.state.id().to_string(), after: cached.mark };
        let missed = self.history.missed(known).await?;
        if missed.events.is_empty() || !cached.can_follow(&missed.events) {
            return Ok(None);
        }
        cached.clone().followed_by(&missed.events, missed.mark).map(Some)
    }

    /// Brings a cached match up to date with events that came for its watchers.
    pub fn follow(&self, id: MatchId, run: &Run) {
        if let Some(cached) = self.cache.get(id)
            && cached.mark == run.after
            && cached.unjudged_steps() < MAX_FOLLOWED_STEPS
            && cached.can_follow(&run.events)
            && let Ok(next) = Arc::unwrap_or_clone(cached).followed_by(&run.events, run.mark)
        {
            self.remember(next);
        }
    }

    /// A match that is not cached, if it can be read cheaply. Its `record` is not known.
    pub async fn short_match(&self, id: MatchId) -> Result<Option<Loaded>> {
        let read = self.history.short_match(id).await?;
        if read.events.is_empty() {
            return Ok(None);
        }
        let mut loaded = Loaded::from_events(&read.events)?;
        loaded.mark = read.mark;
        Ok(Some(loaded))
    }

    pub fn remember(&self, loaded: Loaded) -> Arc<Loaded> {
        let loaded = Arc::new(loaded);
        self.cache.insert(loaded.clone());
        loaded
    }

    pub fn forget(&self, id: MatchId) {
        self.cache.remove(id);
    }

    /// Refuses a viewer who may not see the match.
    pub async fn require_visible(&self, viewer: &Caller, id: MatchId) -> Result<()> {
        self.membership(viewer, id).await.map(drop)
    }

    /// The version at which a viewer was found to hold a seat in a private match. It is `None` if
    /// they need no seat to see the match, and an error if they may not see it.
    pub async fn membership(&self, viewer: &Caller, id: MatchId) -> Result<Option<Version>> {
        // Only a match's visibility never changes. An erasure can change even its creator.
        if viewer.sees_all || self.cached(id).is_some_and(|cached| !cached.is_private()) {
            return Ok(None);
        }
        let loaded = self.newest(id).await?;
        loaded.require_visible(viewer)?;
        let needs_seat = loaded.is_private() && loaded.state.creator() != viewer.player.as_str();
        Ok(needs_seat.then_some(loaded.state.version()))
    }

    /// The match as the log has it now.
    pub async fn newest(&self, id: MatchId) -> Result<Arc<Loaded>> {
        Ok(self.newest_with_receipt(id, None).await?.0)
    }

    /// The match as the log has it now, and what a request id stored, from one snapshot.
    pub async fn newest_with_receipt(
        &self,
        id: MatchId,
        request_id: Option<&RequestId>,
    ) -> Result<(Arc<Loaded>, Option<Receipt>)> {
        let cached = self.cached(id);
        let request = ReadMatchRequest {
            request_id: request_id.map_or("", RequestId::as_str).to_owned(),
            ..after(id, cached.as_ref().and_then(|cached| cached.mark))
        };
        let mut read = self.read(request.clone()).await?;
        if !read.from_start
            && cached.as_ref().is_some_and(|cached| !cached.can_follow(&read.events))
        {
            read = self.read(ReadMatchRequest { after: None, ..request }).await?;
        }
        let record = read.source.and_then(|source| source.info);
        let mut loaded = match cached.filter(|_| !read.from_start) {
            Some(cached) if read.events.is_empty() && cached.record == record => {
                return Ok((cached, read.receipt));
            }
            Some(cached) => Arc::unwrap_or_clone(cached).followed_by(&read.events, None)?,
            None => Loaded::from_events(&read.events)?,
        };
        (loaded.mark, loaded.record) = (read.mark, record);
        Ok((self.remember(loaded), read.receipt))
    }

    /// The match at a version, or the newest, with its whole line. The cache has no part in it.
    pub async fn load(&self, id: MatchId, version: Option<Version>) -> Result<Loaded> {
        Ok(self.load_with_status(id, version).await?.0)
    }

    /// The same, and the status that the match has now.
    pub async fn load_with_status(
        &self,
        id: MatchId,
        version: Option<Version>,
    ) -> Result<(Loaded, MatchStatus)> {
        let read = self.read(after(id, None)).await?;
        let status = read.events.last().map(Event::status).unwrap_or_default();
        let events =
            version.map_or(Ok(&read.events[..]), |version| up_to(&read.events, version))?;
        let mut loaded = Loaded::from_events(events)?;
        loaded.record = read.source.and_then(|source| source.info);
        Ok((loaded, status))
    }

    /// The match at a version, or the newest, with its past.
    pub async fn replay(&self, id: MatchId, version: Option<Version>) -> Result<Replay> {
        let mut events = self.events(id).await?;
        let count = version.map_or(Ok(&events[..]), |version| up_to(&events, version))?.len();
        let later = events.split_off(count);
        Ok(Replay::of(events, &later)?)
    }

    /// All of a match's events, and the text of its file if it was imported.
    pub async fn events_and_source(&self, id: MatchId) -> Result<(Vec<Event>, String)> {
        let read =
            self.read(ReadMatchRequest { include_source_text: true, ..after(id, None) }).await?;
        Ok((read.events, read.source.unwrap_or_default().text))
    }

    /// The events that a request stored, if it has. It is an error if another request had its id.
    pub async fn first_answer(&self, id: MatchId, key: &RequestKey) -> Result<Option<Vec<Event>>> {
        let request_id = key.id.as_str().to_owned();
        let mut read = self.read(ReadMatchRequest { request_id, ..after(id, None) }).await?;
        let Some(receipt) = read.receipt else { return Ok(None) };
        if receipt.fingerprint != key.fingerprint {
            return Err(Error::RequestIdReused);
        }
        let versions = receipt.first_version..=receipt.last_version;
        read.events.retain(|event| versions.contains(&event.version));
        Ok(Some(read.events))
    }

    pub async fn events(&self, id: MatchId) -> Result<Vec<Event>> {
        Ok(self.read(after(id, None)).await?.events)
    }

    /// Reads every page. The receipt is the last page's, so that it agrees with the events.
    async fn read(&self, mut request: ReadMatchRequest) -> Result<ReadMatchResponse> {
        let mut whole = self.history.read(request.clone()).await?;
        let _guard = self.long_reads.lock(Tenant::current().filter(|_| whole.more)).await;
        while whole.more {
            request.after = whole.mark;
            let mut page = self.history.read(request.clone()).await?;
            if !page.from_start {
                whole.events.append(&mut page.events);
                (page.events, page.from_start) = (whole.events, whole.from_start);
            }
            whole = page;
        }
        Ok(whole)
    }
}

fn after(id: MatchId, after: Option<Mark>) -> ReadMatchRequest {
    ReadMatchRequest { match_id: id.to_string(), after, ..Default::default() }
}

fn up_to(events: &[Event], version: Version) -> Result<&[Event]> {
    let count = usize::try_from(version.0).ok().filter(|&count| count > 0);
    let count = count.ok_or_else(|| Error::invalid("INVALID_VERSION", "versions count from 1"))?;
    events.get(..count).ok_or(Error::NoSuchVersion { asked: version, newest: events.len() })
}
