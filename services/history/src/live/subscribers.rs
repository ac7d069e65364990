//! The tail's subscribers, and their queues.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use uuid::Uuid;

use crate::cursor::Cursor;
use crate::read::player::PlayersByMatch;
use crate::row::StoredEvent;

/// A subscriber with more than this waiting is dropped.
const MAX_BACKLOG_BYTES: usize = 2 << 20;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Topic {
    Everything,
    /// The matches that one stream to a gateway is watching.
    Gateway(Uuid),
    Player(String),
}

impl Topic {
    pub fn of_new_gateway() -> Self {
        Self::Gateway(Uuid::new_v4())
    }
}

/// A topic's events from one page of the feed.
pub struct Delivery {
    /// The cursor just before the page.
    pub after: Cursor,
    pub events: Arc<[Arc<StoredEvent>]>,
    /// For a player's topic, their seats in the match of each event.
    pub seats: Arc<[Vec<i32>]>,
    _permit: OwnedSemaphorePermit,
}

struct Subscriber {
    queue: UnboundedSender<Delivery>,
    capacity: Arc<Semaphore>,
}

#[derive(Default)]
pub struct Subscribers {
    topics: HashMap<Topic, HashMap<u64, Subscriber>>,
    /// The gateways' topics that include each match.
    watched: HashMap<Uuid, Vec<Topic>>,
    last_id: u64,
}

impl Subscribers {
    pub fn add(&mut self, topic: Topic) -> (u64, UnboundedReceiver<Delivery>) {
        let (queue, deliveries) = unbounded_channel();
        let capacity = Arc::new(Semaphore::new(MAX_BACKLOG_BYTES));
        self.last_id += 1;
        self.topics.entry(topic).or_default().insert(self.last_id, Subscriber { queue, capacity });
        (self.last_id, deliveries)
    }

    pub fn remove(&mut self, topic: &Topic, id: u64) {
        let Some(subscribers) = self.topics.get_mut(topic) else { return };
        subscribers.remove(&id);
        if subscribers.is_empty() {
            self.topics.remove(topic);
        }
    }

    /// Adds a match to a gateway's topic, or takes it out.
    pub fn set_watched(&mut self, topic: &Topic, match_id: Uuid, is_watched: bool) {
        let topics = self.watched.entry(match_id).or_default();
        topics.retain(|other| other != topic);
        topics.extend(is_watched.then(|| topic.clone()));
        if topics.is_empty() {
            self.watched.remove(&match_id);
        }
    }

    /// Drops a topic's subscribers, who still get what is queued for them.
    pub fn dismiss(&mut self, topic: &Topic) {
        self.topics.remove(topic);
    }

    pub fn dismiss_watchers(&mut self, match_id: Uuid) {
        for topic in self.watched.get(&match_id).into_iter().flatten() {
            self.topics.remove(topic);
        }
    }

    pub fn clear(&mut self) {
        self.topics.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.topics.is_empty()
    }

    pub fn has_players(&self) -> bool {
        self.topics.keys().any(|topic| matches!(topic, Topic::Player(_)))
    }

    /// Queues a page of the feed for its subscribers, without waiting for any of them.
    pub fn publish(&mut self, after: Cursor, events: Vec<StoredEvent>, players: &PlayersByMatch) {
        let mut by_topic = HashMap::<_, (Vec<_>, Vec<_>)>::new();
        let everything = self.topics.contains_key(&Topic::Everything).then_some(&Topic::Everything);
        for event in events.into_iter().map(Arc::new) {
            let gateways = self.watched.get(&event.columns.match_id).into_iter().flatten();
            for topic in gateways.chain(everything) {
                by_topic.entry(topic.clone()).or_default().0.push(event.clone());
            }
            for (player, own_seats) in players.get(&event.columns.match_id).into_iter().flatten() {
                let topic = Topic::Player(player.clone());
                if self.topics.contains_key(&topic) {
                    let (events, seats) = by_topic.entry(topic).or_default();
                    events.push(event.clone());
                    seats.push(own_seats.clone());
                }
            }
        }
        for (topic, (events, seats)) in by_topic {
            let Some(subscribers) = self.topics.get_mut(&topic) else { continue };
            let bytes: usize = events.iter().map(|event| event.columns.bytes()).sum();
            let bytes = u32::try_from(bytes).unwrap_or(u32::MAX);
            let (events, seats) = (Arc::<[_]>::from(events), Arc::<[_]>::from(seats));
            subscribers.retain(|_, subscriber| {
                subscriber.capacity.clone().try_acquire_many_owned(bytes).is_ok_and(|_permit| {
                    let (events, seats) = (events.clone(), seats.clone());
                    subscriber.queue.send(Delivery { after, events, seats, _permit }).is_ok()
                })
            });
            if subscribers.is_empty() {
                self.topics.remove(&topic);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc::error::TryRecvError;

    use super::*;
    use crate::row::EventColumns;

    fn publish(subscribers: &mut Subscribers, match_id: Uuid, bytes: usize) {
        let (game, kind, body) = (String::new(), String::new(), vec![0; bytes]);
        let columns = EventColumns { match_id, version: 1, game, kind, action: None, body };
        let events = vec![StoredEvent { position: 1, tag: 1, previous_tag: None, columns }];
        subscribers.publish(Cursor { log: 1, position: 0, tag: 0 }, events, &PlayersByMatch::new());
    }

    #[test]
    fn a_gateway_gets_only_the_matches_that_it_is_watching() {
        let (mut subscribers, topic) = (Subscribers::default(), Topic::of_new_gateway());
        let (_, mut gateway) = subscribers.add(topic.clone());
        subscribers.set_watched(&topic, Uuid::max(), true);
        publish(&mut subscribers, Uuid::nil(), 1);
        assert!(gateway.try_recv().is_err());
        publish(&mut subscribers, Uuid::max(), 1);
        assert!(gateway.try_recv().is_ok());
        subscribers.set_watched(&topic, Uuid::max(), false);
        publish(&mut subscribers, Uuid::max(), 1);
        assert!(gateway.try_recv().is_err() && subscribers.watched.is_empty());
    }

    #[test]
    fn only_the_subscriber_that_falls_behind_is_dropped() {
        let mut subscribers = Subscribers::default();
        let (_, mut slow) = subscribers.add(Topic::Everything);
        let (_, mut fast) = subscribers.add(Topic::Everything);
        for _ in 0..10 {
            publish(&mut subscribers, Uuid::nil(), MAX_BACKLOG_BYTES / 4);
            fast.try_recv().unwrap();
        }
        assert_eq!(std::iter::from_fn(|| slow.try_recv().ok()).count(), 3);
        assert!(matches!(slow.try_recv(), Err(TryRecvError::Disconnected)));
        assert!(matches!(fast.try_recv(), Err(TryRecvError::Empty)));
    }
}
