//! The stream of all matches.

use std::sync::Arc;

use teban_proto::history::v1::{ReadFeedRequest, ReadFeedResponse};
use teban_runtime::metrics::Histogram;
use tokio::time::{Instant, timeout_at};

use super::subscribers::{Delivery, Topic};
use super::tail::Subscription;
use super::{HEARTBEAT, Pager, Tail, lag_histogram};
use crate::cursor::Cursor;
use crate::database::Database;
use crate::error::Result;
use crate::read::feed::{self, FeedFilter};
use crate::row::StoredEvent;

pub struct Feed {
    database: Arc<Database>,
    tail: Arc<Tail>,
    filter: FeedFilter,
    cursor: Cursor,
    /// The position at which the feed ends, unless it follows live events.
    until: Option<i64>,
    /// The position of the newest event that it knows of.
    head: i64,
    max_format: i32,
    /// What the cursor has passed since the last message.
    unsent: ReadFeedResponse,
    subscription: Option<Subscription>,
    has_begun: bool,
    lag: Histogram,
}

impl Feed {
    pub async fn new(
        database: Arc<Database>,
        tail: Arc<Tail>,
        request: ReadFeedRequest,
    ) -> Result<Self> {
        let mut filter = FeedFilter::new(
            request.game,
            request.partition,
            request.partition_count,
            &request.kinds,
        )?;
        filter.notices_only = request.notices_only;
        let asked = (!request.cursor.is_empty()).then(|| request.cursor.parse()).transpose()?;
        let head = feed::head(&database).await?;
        let start = if request.from_now { head } else { Cursor { position: 0, tag: 0, ..head } };
        let cursor = asked.unwrap_or(start);
        let until = (!request.follow).then_some(head.position);
        Ok(Self {
            database,
            tail,
            filter,
            cursor,
            until,
            head: head.position,
            max_format: request.max_format.max(1),
            unsent: ReadFeedResponse::default(),
            subscription: None,
            has_begun: false,
            lag: lag_histogram(if request.follow { "follower" } else { "replay" }),
        })
    }

    async fn read(&mut self) -> Result<()> {
        let subscription = match self.until {
            None => Some(self.tail.subscribe(Topic::Everything).await?),
            Some(_) => None,
        };
        let until = self.until.unwrap_or(i64::MAX);
        let page = feed::page(&self.database, self.cursor, until, &self.filter).await?;
        if !self.filter.notices_only {
            self.unsent.missing += feed::missing(&self.database, self.cursor, &page).await?;
        }
        self.head = page.head.position.min(until);
        self.subscription = subscription.filter(|_| page.end == page.head);
        if self.advance(&page.events)? {
            self.cursor = page.end;
        }
        let end = self.cursor.position;
        self.unsent.notices.extend(page.notices.into_iter().filter(|one| one.position <= end));
        self.unsent
            .kept_results
            .extend(page.kept_results.into_iter().filter(|one| one.position <= end));
        Ok(())
    }

    fn take(&mut self, delivery: &Delivery) -> Result<()> {
        let events = &delivery.events;
        let known = events.partition_point(|event| event.position <= self.cursor.position);
        let last_known =
            events[..known].last().map_or(delivery.after, |last| delivery.after.moved_to(last));
        if last_known == self.cursor {
            return self.advance(events[known..].iter().map(Arc::as_ref)).map(drop);
        }
        let tail_is_behind = known == events.len() && last_known.position < self.cursor.position;
        if !tail_is_behind {
            self.subscription = None;
        }
        Ok(())
    }

    /// Moves the cursor over events, and keeps those that pass the filter. It stops short of an
    /// unreadable one, so that the reader gets all that came before it, and then returns false.
    fn advance<'a>(&mut self, page: impl IntoIterator<Item = &'a StoredEvent>) -> Result<bool> {
        let unsent = &mut self.unsent;
        for stored in page {
            if self.filter.passes(&stored.columns) {
                match stored.columns.decode() {
                    Ok(event) if event.format > self.max_format => unsent.left_out += 1,
                    Ok(event) => {
                        unsent.events.push(event);
                        unsent.positions.push(stored.position);
                    }
                    Err(error) if unsent.events.is_empty() => return Err(error),
                    Err(_) => {
                        self.subscription = None;
                        return Ok(false);
                    }
                }
            }
            self.cursor = self.cursor.moved_to(stored);
        }
        Ok(true)
    }
}

impl Pager for Feed {
    type Message = ReadFeedResponse;

    async fn next(&mut self) -> Result<Option<ReadFeedResponse>> {
        if self.has_begun && self.until.is_some_and(|until| self.cursor.position >= until) {
            return Ok(None);
        }
        self.has_begun = true;
        let due = Instant::now() + HEARTBEAT;
        loop {
            let Some(subscription) = &mut self.subscription else { break self.read().await? };
            match timeout_at(due, subscription.next()).await {
                Ok(Some(delivery)) => self.take(&delivery)?,
                Ok(None) => self.subscription = None,
                Err(_) => {}
            }
            if !self.unsent.events.is_empty() || Instant::now() >= due {
                break;
            }
        }
        let backlog = (self.head - self.cursor.position).max(0);
        self.lag.observe(backlog as f64);
        let cursor = self.cursor.to_string();
        Ok(Some(ReadFeedResponse { cursor, backlog, ..std::mem::take(&mut self.unsent) }))
    }
}
