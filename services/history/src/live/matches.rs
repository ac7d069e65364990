//! The stream of all the matches that one gateway's callers are watching.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, StreamExt};
use teban_proto::history::v1::{Mark, Run, WatchMatchesRequest, WatchMatchesResponse};
use tokio::time::sleep;
use tonic::Streaming;

use super::subscribers::Topic;
use super::tail::Subscription;
use super::{Pager, Tail};
use crate::error::Result;
use crate::read::{match_id, watch};
use crate::row::StoredEvent;

/// Every watcher of a gateway depends on this stream, so the gateway must soon notice its loss.
const HEARTBEAT: Duration = Duration::from_secs(1);

pub struct MatchesWatch {
    requests: Streaming<WatchMatchesRequest>,
    handled: u64,
    subscription: Subscription,
    has_begun: bool,
}

impl MatchesWatch {
    pub async fn new(tail: &Arc<Tail>, requests: Streaming<WatchMatchesRequest>) -> Result<Self> {
        let subscription = tail.subscribe(Topic::of_new_gateway()).await?;
        Ok(Self { requests, handled: 0, subscription, has_begun: false })
    }

    fn handle(&mut self, request: &WatchMatchesRequest) -> Result<()> {
        self.subscription.set_watched(match_id(&request.match_id)?, request.is_watched);
        self.handled += 1;
        Ok(())
    }
}

impl Pager for MatchesWatch {
    type Message = WatchMatchesResponse;

    async fn next(&mut self) -> Result<Option<WatchMatchesResponse>> {
        let mut found = Vec::new();
        if std::mem::replace(&mut self.has_begun, true) {
            tokio::select! {
                request = self.requests.next() => {
                    let Some(Ok(request)) = request else { return Ok(None) };
                    self.handle(&request)?;
                }
                delivery = self.subscription.next() => {
                    let Some(delivery) = delivery else { return Ok(None) };
                    found.extend(runs(&delivery.events));
                }
                () = sleep(HEARTBEAT) => {}
            }
        }
        while let Some(request) = self.requests.next().now_or_never() {
            let Some(Ok(request)) = request else { return Ok(None) };
            self.handle(&request)?;
        }
        Ok(Some(WatchMatchesResponse { runs: found, handled: self.handled }))
    }
}

/// The events of each append. A run that cannot be read has no events, and its watchers get the
/// error from the database.
pub fn runs(events: &[Arc<StoredEvent>]) -> impl Iterator<Item = Run> {
    let appends = events.chunk_by(|one, next| {
        (one.columns.match_id, one.columns.version + 1, one.tag)
            == (next.columns.match_id, next.columns.version, next.tag)
    });
    appends.map(|stored| {
        let (first, mark) = (&stored[0], stored[stored.len() - 1].mark());
        let events: Result<Vec<_>> = stored.iter().map(|event| event.columns.decode()).collect();
        let after = first.previous_tag.filter(|_| events.is_ok());
        Run {
            match_id: first.columns.match_id.to_string(),
            after: after.map(|tag| Mark { version: first.columns.version - 1, tag }),
            events: events.unwrap_or_default(),
            mark: Some(mark),
            cursor: watch::cursor(mark),
        }
    })
}
