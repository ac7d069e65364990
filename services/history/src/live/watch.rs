//! The stream of one match.

use std::sync::Arc;

use prost::Message;
use teban_proto::history::v1::{Mark, WatchMatchRequest, WatchMatchResponse};
use teban_proto::log::v1::Event;
use tokio::time::{Instant, sleep, timeout_at};

use super::subscribers::{Delivery, Topic};
use super::tail::{RETRY_DELAY, Subscription};
use super::{HEARTBEAT, Pager, Tail};
use crate::cursor::hex_words;
use crate::database::Database;
use crate::error::{Error, Result};
use crate::read::feed;
use crate::read::one_match::MatchQuery;
use crate::row::MATCH_ENDED;
use crate::tag;

/// No further delivery is added to a message once it is this large.
const MAX_COALESCED_BYTES: usize = 16 << 10;

pub struct Watch {
    database: Arc<Database>,
    tail: Arc<Tail>,
    /// The query for the events after the last one sent.
    query: MatchQuery,
    /// That event's tag, once a page has been read. It is checked as a cursor's is, not as a mark's.
    tag: Option<i64>,
    has_begun: bool,
    subscription: Option<Subscription>,
    ended: bool,
}

impl Watch {
    pub fn new(
        database: Arc<Database>,
        tail: Arc<Tail>,
        request: WatchMatchRequest,
    ) -> Result<Self> {
        let mut query = MatchQuery::new(&request.match_id, request.after_version)?;
        let mut tag = None;
        if !request.cursor.is_empty() {
            let [version, last_tag] = hex_words(&request.cursor).ok_or(Error::InvalidCursor)?;
            query.after_version = version.try_into().map_err(|_| Error::InvalidCursor)?;
            tag = Some(last_tag);
        }
        Ok(Self { database, tail, query, tag, has_begun: false, subscription: None, ended: false })
    }

    async fn read(&mut self) -> Result<Vec<Event>> {
        let subscription = self.tail.subscribe(Topic::Match(self.query.match_id)).await?;
        let (asked, resumes) = (self.query.after_version, self.tag.is_some());
        let page = match self.query.run(&self.database).await {
            Ok(page) if page.start.version == asked && self.is_last_sent(page.start.tag) => page,
            Ok(_) | Err(Error::MatchNotFound(_)) if resumes => return Err(Error::LogRewound),
            Ok(page) => return Err(Error::VersionNotFound { asked, newest: page.newest_version }),
            Err(error) => return Err(error),
        };
        self.ended = page.ended && !page.has_more();
        if !page.ended && !page.has_more() {
            // If the tail has not noticed a restore yet, its events do not follow this page.
            if feed::holds(&self.database, subscription.start).await? {
                self.subscription = Some(subscription);
            } else if self.has_begun {
                sleep(RETRY_DELAY).await;
            }
        }
        self.move_to(page.mark);
        Ok(page.events)
    }

    /// Also takes the queued deliveries, so that a watcher that was woken late gets one message.
    fn take_all(&mut self, first: &Delivery) -> Result<Vec<Event>> {
        let mut events = self.take(first)?;
        let mut bytes: usize = events.iter().map(Message::encoded_len).sum();
        while bytes < MAX_COALESCED_BYTES
            && let Some(delivery) = self.subscription.as_mut().and_then(Subscription::ready)
        {
            let mark = (self.query.after_version, self.tag);
            let Ok(more) = self.take(&delivery) else {
                // The database gives what precedes the unreadable event, and then the error.
                (self.query.after_version, self.tag) = mark;
                self.subscription = None;
                break;
            };
            bytes += more.iter().map(Message::encoded_len).sum::<usize>();
            events.extend(more);
        }
        Ok(events)
    }

    fn take(&mut self, delivery: &Delivery) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        for stored in delivery.events.iter() {
            match stored.columns.version - self.query.after_version {
                ..0 => {}
                0 if self.is_last_sent(stored.tag) => {}
                1 => {
                    events.push(stored.shared_event()?);
                    self.ended = stored.columns.kind == MATCH_ENDED;
                    self.move_to(stored.mark());
                }
                _ => {
                    self.subscription = None;
                    break;
                }
            }
        }
        Ok(events)
    }

    fn cursor(&self) -> String {
        format!("{:016x}{:016x}", self.query.after_version, self.tag.unwrap_or(0))
    }

    fn move_to(&mut self, mark: Mark) {
        self.query.after_version = mark.version;
        self.tag = Some(mark.tag);
    }

    fn is_last_sent(&self, stored_tag: i64) -> bool {
        self.tag.is_none_or(|sent| tag::agree(sent, stored_tag))
    }
}

impl Pager for Watch {
    type Message = WatchMatchResponse;

    async fn next(&mut self) -> Result<Option<WatchMatchResponse>> {
        let due = Instant::now() + if self.has_begun { HEARTBEAT } else { Default::default() };
        while !self.ended {
            let events = match &mut self.subscription {
                None => self.read().await?,
                Some(subscription) => match timeout_at(due, subscription.next()).await {
                    Ok(Some(delivery)) => self.take_all(&delivery)?,
                    Ok(None) => {
                        self.subscription = None;
                        continue;
                    }
                    Err(_) => Vec::new(),
                },
            };
            if !events.is_empty() || Instant::now() >= due {
                self.has_begun = true;
                return Ok(Some(WatchMatchResponse { events, cursor: self.cursor() }));
            }
        }
        Ok(None)
    }
}
