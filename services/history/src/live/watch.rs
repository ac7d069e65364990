//! The stream of one match, for the gateways that a rolling upgrade has not reached.

use std::sync::Arc;

use teban_proto::history::v1::{Mark, WatchMatchRequest, WatchMatchResponse};
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use tokio::time::{Instant, timeout_at};

use super::matches::runs;
use super::subscribers::{Delivery, Topic};
use super::tail::Subscription;
use super::{HEARTBEAT, Pager, Tail};
use crate::database::Database;
use crate::error::Result;
use crate::read::{match_id, watch};

pub struct Watch {
    database: Arc<Database>,
    tail: Arc<Tail>,
    /// It asks for the events after the last one sent.
    request: WatchMatchRequest,
    /// That event, once a page has been read.
    mark: Option<Mark>,
    subscription: Option<Subscription>,
    ended: bool,
}

impl Watch {
    pub fn new(database: Arc<Database>, tail: Arc<Tail>, request: WatchMatchRequest) -> Self {
        Self { database, tail, request, mark: None, subscription: None, ended: false }
    }

    async fn read(&mut self) -> Result<Vec<Event>> {
        let id = match_id(&self.request.match_id)?;
        let mut subscription = self.tail.subscribe(Topic::of_new_gateway()).await?;
        subscription.set_watched(id, true);
        let page = watch::page(&self.database, &self.request).await?;
        (self.mark, self.request.cursor, self.ended) = (page.mark, page.cursor, page.ended);
        self.subscription = (!page.more).then_some(subscription);
        Ok(page.events)
    }

    fn take(&mut self, delivery: &Delivery) -> Vec<Event> {
        let (mut events, version) =
            (Vec::new(), |mark: Option<Mark>| mark.map(|mark| mark.version));
        for run in runs(&delivery.events) {
            if run.after == self.mark {
                (self.mark, self.request.cursor) = (run.mark, run.cursor);
                events.extend(run.events);
            } else if version(run.mark) >= version(self.mark) && run.mark != self.mark {
                self.subscription = None;
                break;
            }
        }
        self.ended = events.iter().any(|event| matches!(event.kind, Some(Kind::MatchEnded(_))));
        events
    }
}

impl Pager for Watch {
    type Message = WatchMatchResponse;

    async fn next(&mut self) -> Result<Option<WatchMatchResponse>> {
        let due = Instant::now() + self.mark.map(|_| HEARTBEAT).unwrap_or_default();
        while !self.ended {
            let events = match &mut self.subscription {
                None => self.read().await?,
                Some(subscription) => match timeout_at(due, subscription.next()).await {
                    Ok(Some(delivery)) => self.take(&delivery),
                    Ok(None) => {
                        self.subscription = None;
                        continue;
                    }
                    Err(_) => Vec::new(),
                },
            };
            if !events.is_empty() || Instant::now() >= due {
                return Ok(Some(WatchMatchResponse {
                    events,
                    cursor: self.request.cursor.clone(),
                }));
            }
        }
        Ok(None)
    }
}
