//! The stream of one player's matches.

use std::sync::Arc;

use teban_proto::history::v1::{PlayerEvent, WatchPlayerRequest, WatchPlayerResponse};
use tokio::time::{Instant, timeout_at};

use super::subscribers::{Delivery, Topic};
use super::tail::Subscription;
use super::{HEARTBEAT, Pager, Tail};
use crate::database::Database;
use crate::error::Result;
use crate::read::feed;
use crate::read::player::{self, PlayerCursor};
use crate::row::StoredEvent;

pub struct PlayerWatch {
    database: Arc<Database>,
    tail: Arc<Tail>,
    player: String,
    cursor: PlayerCursor,
    subscription: Option<Subscription>,
    /// The tail is known to have passed through the cursor.
    is_joined: bool,
    has_begun: bool,
}

impl PlayerWatch {
    pub async fn new(
        database: Arc<Database>,
        tail: Arc<Tail>,
        request: WatchPlayerRequest,
    ) -> Result<Self> {
        let cursor = match request.cursor.as_str() {
            "" => PlayerCursor { log: feed::head(&database).await?, after_match: Some(0) },
            cursor => cursor.parse()?,
        };
        Ok(Self {
            database,
            tail,
            player: request.player_id,
            cursor,
            subscription: None,
            is_joined: false,
            has_begun: false,
        })
    }

    async fn read(&mut self) -> Result<Vec<PlayerEvent>> {
        let subscription = self.tail.subscribe(Topic::Player(self.player.clone())).await?;
        let page = player::page(&self.database, &self.player, self.cursor).await?;
        self.cursor = page.end;
        self.is_joined = subscription.start == page.end.log;
        self.subscription = page.is_last.then_some(subscription);
        page.events.iter().map(|(event, seats)| decode(event, seats)).collect()
    }

    async fn take(&mut self, delivery: &Delivery) -> Result<Vec<PlayerEvent>> {
        if !self.is_joined && !self.join(delivery).await? {
            self.subscription = None;
            return Ok(Vec::new());
        }
        let mut events = Vec::new();
        for (event, seats) in delivery.events.iter().zip(delivery.seats.iter()) {
            if event.position > self.cursor.log.position {
                events.push(decode(event, seats)?);
                self.cursor.log = self.cursor.log.moved_to(event);
            }
        }
        Ok(events)
    }

    /// Whether the log holds both the delivery and the cursor. After a restore it may not.
    async fn join(&mut self, delivery: &Delivery) -> Result<bool> {
        let end =
            delivery.events.last().map_or(delivery.after, |last| delivery.after.moved_to(last));
        self.is_joined = end.position >= self.cursor.log.position;
        Ok(feed::holds(&self.database, end).await?
            && feed::holds(&self.database, self.cursor.log).await?)
    }
}

fn decode(event: &StoredEvent, seats: &[i32]) -> Result<PlayerEvent> {
    Ok(PlayerEvent { event: Some(event.columns.decode()?), seats: seats.to_vec() })
}

impl Pager for PlayerWatch {
    type Message = WatchPlayerResponse;

    async fn next(&mut self) -> Result<Option<WatchPlayerResponse>> {
        let due = Instant::now() + if self.has_begun { HEARTBEAT } else { Default::default() };
        self.has_begun = true;
        loop {
            let events = match &mut self.subscription {
                None => self.read().await?,
                Some(subscription) => match timeout_at(due, subscription.next()).await {
                    Ok(Some(delivery)) => self.take(&delivery).await?,
                    Ok(None) => {
                        self.subscription = None;
                        continue;
                    }
                    Err(_) => Vec::new(),
                },
            };
            if !events.is_empty() || Instant::now() >= due {
                return Ok(Some(WatchPlayerResponse { events, cursor: self.cursor.to_string() }));
            }
        }
    }
}
