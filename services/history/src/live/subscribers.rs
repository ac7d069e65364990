//! The tail's subscribers, and their queues.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use uuid::Uuid;

use super::inbox::{Inbox, Sender, Wake};
use crate::cursor::Cursor;
use crate::read::player::PlayersByMatch;
use crate::row::StoredEvent;

/// A subscriber with more than this waiting is dropped.
const MAX_BACKLOG_BYTES: usize = 2 << 20;
/// If a topic has more subscribers than this, they are woken in batches of this size.
const WAKE_BATCH: usize = 16;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Topic {
    Everything,
    Match(Uuid),
    Player(String),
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
    queue: Sender<Delivery>,
    capacity: Arc<Semaphore>,
}

#[derive(Default)]
pub struct Subscribers {
    topics: HashMap<Topic, HashMap<u64, Subscriber>>,
    last_id: u64,
    /// The subscribers of large topics that have yet to be woken.
    pending_wakes: VecDeque<Wake>,
}

impl Subscribers {
    pub fn add(&mut self, topic: Topic) -> (u64, Inbox<Delivery>) {
        let (queue, deliveries) = Inbox::new();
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

    /// Drops a topic's subscribers, who still get what is queued for them.
    pub fn dismiss(&mut self, topic: &Topic) {
        self.topics.remove(topic);
    }

    pub fn clear(&mut self) {
        self.topics.clear();
        self.pending_wakes.clear();
    }

    /// Wakes one batch of subscribers, and returns whether there were any.
    pub fn wake_batch(&mut self) -> bool {
        self.pending_wakes.drain(..WAKE_BATCH.min(self.pending_wakes.len())).count() > 0
    }

    pub fn has_pending_wakes(&self) -> bool {
        !self.pending_wakes.is_empty()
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
        for event in events.into_iter().map(Arc::new) {
            for topic in [Topic::Everything, Topic::Match(event.columns.match_id)] {
                if self.topics.contains_key(&topic) {
                    by_topic.entry(topic).or_default().0.push(event.clone());
                }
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
                    subscriber.queue.send(Delivery { after, events, seats, _permit })
                })
            });
            let wakes = subscribers.values().filter_map(|subscriber| subscriber.queue.wake());
            if subscribers.len() > WAKE_BATCH {
                self.pending_wakes.extend(wakes)
            } else {
                wakes.for_each(drop)
            }
            if subscribers.is_empty() {
                self.topics.remove(&topic);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::row::EventColumns;

    fn publish(subscribers: &mut Subscribers, match_id: Uuid, bytes: usize) {
        let (game, kind, body) = (String::new(), String::new(), vec![0; bytes]);
        let columns = EventColumns { match_id, version: 1, game, kind, action: None, body };
        let events = vec![StoredEvent::new(1, 1, columns)];
        subscribers.publish(Cursor { log: 1, position: 0, tag: 0 }, events, &PlayersByMatch::new());
    }

    #[test]
    fn a_watcher_is_woken_only_for_its_own_match() {
        let mut subscribers = Subscribers::default();
        let (_, mut watcher) = subscribers.add(Topic::Match(Uuid::max()));
        publish(&mut subscribers, Uuid::nil(), 1);
        assert!(watcher.ready().is_none());
        publish(&mut subscribers, Uuid::max(), 1);
        assert!(watcher.ready().is_some());
    }

    #[test]
    fn only_the_subscriber_that_falls_behind_is_dropped() {
        let mut subscribers = Subscribers::default();
        let (_, mut slow) = subscribers.add(Topic::Everything);
        let (_, mut fast) = subscribers.add(Topic::Everything);
        for _ in 0..10 {
            publish(&mut subscribers, Uuid::nil(), MAX_BACKLOG_BYTES / 4);
            fast.ready().unwrap();
        }
        assert_eq!(std::iter::from_fn(|| slow.ready()).count(), 3);
        assert!(matches!(slow.next().now_or_never(), Some(None)));
        assert!(fast.next().now_or_never().is_none());
    }

    #[test]
    fn a_large_topic_is_woken_in_batches_and_keeps_no_other_match_waiting() {
        let mut subscribers = Subscribers::default();
        let ids = [vec![Uuid::nil(); 3 * WAKE_BATCH], vec![Uuid::max()]].concat();
        let mut inboxes: Vec<_> =
            ids.into_iter().map(|id| subscribers.add(Topic::Match(id)).1).collect();
        let mut waiting: Vec<_> = inboxes.iter_mut().map(|inbox| Box::pin(inbox.next())).collect();
        let mut asleep = || {
            waiting.retain_mut(|next| next.now_or_never().is_none());
            waiting.len()
        };
        assert_eq!(asleep(), 3 * WAKE_BATCH + 1);
        for id in [Uuid::nil(), Uuid::nil(), Uuid::max()] {
            publish(&mut subscribers, id, 1);
        }
        for rounds in (0..=3).rev() {
            assert_eq!(asleep(), rounds * WAKE_BATCH);
            assert_eq!(subscribers.wake_batch(), rounds > 0);
        }
    }
}
