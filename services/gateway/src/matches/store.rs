//! The log, seen through a bounded cache.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::Cache;
use teban_proto::history::v1::{KnownMatch, Mark, ReadMatchRequest, ReadMatchResponse, Receipt};
use teban_proto::log::v1::{Event, MatchStatus};
use teban_referee::{MatchId, RequestId, Trail, Version};
use teban_runtime::metrics::{self, Counter};
use teban_runtime::{Tenant, TenantLocks, failure};
use tonic::{Code, Status};

use super::Loaded;
use crate::errors::{faulted, invalid};
use crate::upstream::History;

pub struct Store {
    pub history: Arc<History>,
    cache: Cache<MatchId, Arc<Loaded>, ByBytes>,
    hits: Counter,
    misses: Counter,
    /// For matches of more than a page.
    long_reads: TenantLocks,
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<MatchId, Arc<Loaded>> for ByBytes {
    fn weight(&self, _: &MatchId, loaded: &Arc<Loaded>) -> u64 {
        loaded.bytes()
    }
}

impl Store {
    pub fn new(history: Arc<History>, cache_bytes: u64) -> Self {
        let typical_entries = (cache_bytes / 2000).max(1) as usize;
        let cache = Cache::with_weighter(typical_entries, cache_bytes, ByBytes);
        let [hits, misses] = ["hit", "miss"].map(|result| {
            let help = "Looks into the cache of matches";
            metrics::counter("teban_match_cache_lookups", help, &[("result", result)])
        });
        Self { history, cache, hits, misses, long_reads: TenantLocks::default() }
    }

    /// The match as this gateway last saw it. Only a stored append proves it current.
    pub fn perhaps_stale(&self, id: MatchId) -> Option<Arc<Loaded>> {
        let cached = self.cache.get(&id);
        if cached.is_some() { &self.hits } else { &self.misses }.inc();
        cached
    }

    /// A cached match with what other gateways have added, if that is found cheaply. It may still
    /// be stale.
    pub async fn less_stale(&self, cached: &Loaded) -> Result<Option<Loaded>, Status> {
        let known = KnownMatch { match_id: cached.game.id().to_string(), after: cached.mark };
        let missed = self.history.missed(known).await?;
        if missed.events.is_empty() || !cached.can_follow(&missed.events) {
            return Ok(None);
        }
        let mut loaded = Loaded { mark: missed.mark, ..cached.clone() };
        loaded.follow(&missed.events)?;
        Ok(Some(loaded))
    }

    pub fn remember(&self, loaded: Loaded) -> Arc<Loaded> {
        let loaded = Arc::new(loaded);
        self.cache.insert(loaded.game.id(), loaded.clone());
        loaded
    }

    pub fn forget(&self, id: MatchId) {
        self.cache.remove(&id);
    }

    /// The match as the log has it now, and what a request id stored, from one snapshot.
    pub async fn catch_up(
        &self,
        id: MatchId,
        request_id: Option<&RequestId>,
    ) -> Result<(Arc<Loaded>, Option<Receipt>), Status> {
        let cached = self.perhaps_stale(id);
        let request = ReadMatchRequest {
            request_id: request_id.map_or("", RequestId::as_str).to_owned(),
            ..after(id, cached.as_ref().and_then(|cached| cached.mark))
        };
        let mut read = self.read(request.clone()).await?;
        if !read.from_start && cached.as_ref().is_some_and(|it| !it.can_follow(&read.events)) {
            read = self.read(ReadMatchRequest { after: None, ..request }).await?;
        }
        let record = read.source.and_then(|source| source.info);
        let mut loaded = match cached.filter(|_| !read.from_start) {
            Some(cached) if read.events.is_empty() && cached.record == record => {
                return Ok((cached, read.receipt));
            }
            Some(cached) => {
                let mut loaded = Loaded::clone(&cached);
                loaded.follow(&read.events)?;
                loaded
            }
            None => Loaded::from_events(&read.events)?,
        };
        (loaded.mark, loaded.record) = (read.mark, record);
        Ok((self.remember(loaded), read.receipt))
    }

    /// The match at a version, or the newest, with its whole line. The cache has no part in it.
    pub async fn replay(&self, id: MatchId, version: Option<Version>) -> Result<Loaded, Status> {
        Ok(self.replay_and_status(id, version).await?.0)
    }

    /// The same, and the status that the match has now.
    pub async fn replay_and_status(
        &self,
        id: MatchId,
        version: Option<Version>,
    ) -> Result<(Loaded, MatchStatus), Status> {
        let read = self.read(after(id, None)).await?;
        let status = read.events.last().map(Event::status).unwrap_or_default();
        let events =
            version.map_or(Ok(&read.events[..]), |version| up_to(&read.events, version))?;
        let record = read.source.and_then(|source| source.info);
        Ok((Loaded { record, ..Loaded::from_events(events)? }, status))
    }

    /// The match at a version, or the newest, with its past.
    pub async fn trail(&self, id: MatchId, version: Option<Version>) -> Result<Trail, Status> {
        let mut events = self.events(id).await?;
        if let Some(version) = version {
            events.truncate(up_to(&events, version)?.len());
        }
        Trail::of(events).map_err(faulted)
    }

    /// The match with its whole line, and the text of its file if it was imported.
    pub async fn events_and_source(&self, id: MatchId) -> Result<(Vec<Event>, String), Status> {
        let read =
            self.read(ReadMatchRequest { include_source_text: true, ..after(id, None) }).await?;
        Ok((read.events, read.source.unwrap_or_default().text))
    }

    /// The events that a request stored, for a repeat of that same request.
    pub async fn first_answer(&self, id: MatchId, receipt: Receipt) -> Result<Vec<Event>, Status> {
        let mut events = self.events(id).await?;
        events.retain(|event| {
            (receipt.first_version..=receipt.last_version).contains(&event.version)
        });
        Ok(events)
    }

    pub async fn events(&self, id: MatchId) -> Result<Vec<Event>, Status> {
        Ok(self.read(after(id, None)).await?.events)
    }

    /// Reads every page. The receipt is the last page's, so that it agrees with the events.
    async fn read(&self, mut request: ReadMatchRequest) -> Result<ReadMatchResponse, Status> {
        let mut whole = self.history.read(request.clone()).await?;
        let _turn = self.long_reads.lock(Tenant::current().filter(|_| whole.more)).await;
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

fn up_to(events: &[Event], version: Version) -> Result<&[Event], Status> {
    let count = usize::try_from(version.0).ok().filter(|&count| count > 0);
    let count = count.ok_or_else(|| invalid("INVALID_VERSION", "versions count from 1"))?;
    events.get(..count).ok_or_else(|| {
        let message = format!("there is no version {version}; the match is at {}", events.len());
        failure(Code::OutOfRange, "VERSION_NOT_FOUND", message)
    })
}
