//! A watch of one match. It reads history until it has caught up, and then takes its events from the
//! gateway's one stream of new events. If those do not follow its last event, it reads again.

mod hub;
mod inbox;
mod subscribers;

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{Stream, StreamExt, stream};
use prost::Message;
use teban_proto::history::v1::{Mark, Run, WatchMatchRequest, WatchMatchResponse};
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use teban_referee::MatchId;
use tokio::time::{Instant, Sleep, sleep};

pub use self::hub::Hub;
use self::hub::Subscription;
use crate::error::Result;

/// An idle stream sends a message this often, so that proxies keep it open.
const HEARTBEAT: Duration = Duration::from_secs(10);

/// No further run is added to a message once it is this large.
const MAX_COALESCED_BYTES: usize = 16 << 10;

struct Watch {
    hub: Arc<Hub>,
    id: MatchId,
    /// It asks for the events after the last one sent.
    request: WatchMatchRequest,
    /// That event, once a page has been read.
    mark: Option<Mark>,
    subscription: Option<Subscription>,
    heartbeat: Pin<Box<Sleep>>,
    ended: bool,
}

/// Reads the first page now, so that a refusal is the call's own status, which proxies can act on.
pub async fn open(
    hub: Arc<Hub>,
    id: MatchId,
    after_version: i32,
    cursor: String,
) -> Result<impl Stream<Item = Result<WatchMatchResponse>>> {
    let request = WatchMatchRequest { match_id: id.to_string(), after_version, cursor };
    let heartbeat = Box::pin(sleep(HEARTBEAT));
    let mut watch = Box::new(Watch {
        hub,
        id,
        request,
        mark: None,
        subscription: None,
        heartbeat,
        ended: false,
    });
    let events = watch.read().await?;
    let first = watch.page(events);
    let rest = stream::try_unfold(watch, |mut watch| async {
        Ok(watch.next().await?.map(|page| (page, watch)))
    });
    Ok(stream::iter([Ok(first)]).chain(rest))
}

impl Watch {
    async fn next(&mut self) -> Result<Option<WatchMatchResponse>> {
        while !self.ended {
            let events = match &mut self.subscription {
                None => Box::pin(self.read()).await?,
                Some(subscription) => tokio::select! {
                    biased;
                    run = subscription.next() => self.take_all(run),
                    () = &mut self.heartbeat => Vec::new(),
                },
            };
            if !events.is_empty() || self.heartbeat.deadline() <= Instant::now() {
                return Ok(Some(self.page(events)));
            }
        }
        Ok(None)
    }

    fn page(&mut self, events: Vec<Event>) -> WatchMatchResponse {
        self.heartbeat.as_mut().reset(Instant::now() + HEARTBEAT);
        WatchMatchResponse { events, cursor: self.request.cursor.clone() }
    }

    async fn read(&mut self) -> Result<Vec<Event>> {
        let subscription = self.hub.subscribe(self.id).await?;
        let page = self.hub.read(self.request.clone()).await?;
        (self.mark, self.request.cursor, self.ended) = (page.mark, page.cursor, page.ended);
        self.subscription = (!page.more && !page.ended).then_some(subscription);
        Ok(page.events)
    }

    /// Also takes the queued runs, so that a watcher that was woken late gets one message.
    fn take_all(&mut self, first: Option<Arc<Run>>) -> Vec<Event> {
        let Some(first) = first else {
            self.subscription = None;
            return Vec::new();
        };
        let (mut events, mut bytes) = (self.take(first), 0);
        while bytes < MAX_COALESCED_BYTES
            && let Some(run) = self.subscription.as_mut().and_then(Subscription::ready)
        {
            bytes += run.encoded_len();
            events.extend(self.take(run));
        }
        events
    }

    fn take(&mut self, run: Arc<Run>) -> Vec<Event> {
        let version = |mark: Option<Mark>| mark.map(|mark| mark.version);
        if run.after != self.mark {
            // Only a run that the last read has covered may be passed over.
            if version(run.mark) >= version(self.mark) && run.mark != self.mark {
                self.subscription = None;
            }
            return Vec::new();
        }
        let Run { events, mark, cursor, .. } = Arc::unwrap_or_clone(run);
        (self.mark, self.request.cursor) = (mark, cursor);
        self.ended =
            events.last().is_some_and(|last| matches!(last.kind, Some(Kind::MatchEnded(_))));
        events
    }
}
