//! The watchers of each match, and their queues.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use teban_proto::history::v1::{Run, WatchMatchesRequest};
use teban_referee::MatchId;
use tokio::sync::mpsc::UnboundedSender;

use super::inbox::{Inbox, Sender, Wake};

/// A watcher with more runs than this waiting is dropped.
const MAX_BACKLOG: usize = 64;
/// If a match has more watchers than this, they are woken in batches of this size.
const WAKE_BATCH: usize = 16;

struct Topic {
    /// The number of the request that added the match to the stream.
    request: u64,
    watchers: HashMap<u64, Sender<Arc<Run>>>,
}

pub struct Subscribers {
    topics: HashMap<MatchId, Topic>,
    last_number: u64,
    requests: UnboundedSender<WatchMatchesRequest>,
    last_request: u64,
    /// The watchers of large topics that have yet to be woken.
    pending_wakes: VecDeque<Wake>,
}

impl Subscribers {
    /// It sends a request whenever a match gains its first watcher or loses its last.
    pub fn new(requests: UnboundedSender<WatchMatchesRequest>) -> Self {
        let (topics, pending_wakes) = (HashMap::new(), VecDeque::new());
        Self { topics, last_number: 0, requests, last_request: 0, pending_wakes }
    }

    /// Gives the watcher's number, its queue, and the number of its match's request.
    pub fn add(&mut self, match_id: MatchId) -> (u64, Inbox<Arc<Run>>, u64) {
        if !self.topics.contains_key(&match_id) {
            self.request(match_id, true);
        }
        let new_topic = || Topic { request: self.last_request, watchers: HashMap::new() };
        let topic = self.topics.entry(match_id).or_insert_with(new_topic);
        let (queue, runs) = Inbox::new(MAX_BACKLOG);
        self.last_number += 1;
        topic.watchers.insert(self.last_number, queue);
        (self.last_number, runs, topic.request)
    }

    pub fn remove(&mut self, match_id: MatchId, number: u64) {
        let Some(topic) = self.topics.get_mut(&match_id) else { return };
        topic.watchers.remove(&number);
        if topic.watchers.is_empty() {
            self.topics.remove(&match_id);
            self.request(match_id, false);
        }
    }

    fn request(&mut self, match_id: MatchId, is_watched: bool) {
        self.last_request += 1;
        // It fails only once the stream has ended, which drops every watcher.
        _ = self.requests.send(WatchMatchesRequest { match_id: match_id.to_string(), is_watched });
    }

    pub fn is_empty(&self) -> bool {
        self.topics.is_empty()
    }

    /// Queues a run for its match's watchers, without waiting for any of them.
    pub fn publish(&mut self, match_id: MatchId, run: Run) {
        let Some(Topic { watchers, .. }) = self.topics.get_mut(&match_id) else { return };
        // The last watcher to take a run need not copy it.
        let mut copies = std::iter::repeat_n(Arc::new(run), watchers.len());
        watchers.retain(|_, queue| copies.next().is_some_and(|run| queue.send(run)));
        let wakes = watchers.values().filter_map(Sender::wake);
        if watchers.len() > WAKE_BATCH {
            self.pending_wakes.extend(wakes)
        } else {
            wakes.for_each(drop)
        }
    }

    pub fn has_pending_wakes(&self) -> bool {
        !self.pending_wakes.is_empty()
    }

    /// Wakes one batch of watchers, and returns whether there were any.
    pub fn wake_batch(&mut self) -> bool {
        self.pending_wakes.drain(..WAKE_BATCH.min(self.pending_wakes.len())).count() > 0
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

    use super::*;

    fn subscribers() -> (Subscribers, UnboundedReceiver<WatchMatchesRequest>, [MatchId; 2]) {
        let (requests, sent) = unbounded_channel();
        let ids = [uuid::Uuid::nil(), uuid::Uuid::max()].map(|id| MatchId::parse(&id.to_string()));
        (Subscribers::new(requests), sent, ids.map(Result::unwrap))
    }

    #[test]
    fn history_hears_only_of_a_matchs_first_watcher_and_its_last() {
        let (mut subscribers, mut sent, [id, _]) = subscribers();
        let [first, second] = [(); 2].map(|()| subscribers.add(id));
        subscribers.remove(id, first.0);
        subscribers.remove(id, second.0);
        assert_eq!([first.2, second.2, subscribers.add(id).2], [1, 1, 3]);
        let sent = std::iter::from_fn(|| sent.try_recv().ok()).map(|request| request.is_watched);
        assert_eq!(Vec::from_iter(sent), [true, false, true]);
    }

    #[test]
    fn only_the_watcher_that_falls_behind_is_dropped() {
        let (mut subscribers, _sent, [id, _]) = subscribers();
        let [mut slow, mut fast] = [(); 2].map(|()| subscribers.add(id).1);
        for _ in 0..2 * MAX_BACKLOG {
            subscribers.publish(id, Run::default());
            fast.ready().unwrap();
        }
        assert_eq!(std::iter::from_fn(|| slow.ready()).count(), MAX_BACKLOG);
        assert!(matches!(slow.next().now_or_never(), Some(None)));
        assert!(fast.next().now_or_never().is_none());
    }

    #[test]
    fn a_large_topic_is_woken_in_batches_and_keeps_no_other_match_waiting() {
        let (mut subscribers, _sent, [large, small]) = subscribers();
        let ids = [vec![large; 3 * WAKE_BATCH], vec![small]].concat();
        let mut inboxes: Vec<_> = ids.into_iter().map(|id| subscribers.add(id).1).collect();
        let mut waiting: Vec<_> = inboxes.iter_mut().map(|inbox| Box::pin(inbox.next())).collect();
        let mut asleep = || {
            waiting.retain_mut(|next| next.now_or_never().is_none());
            waiting.len()
        };
        assert_eq!(asleep(), 3 * WAKE_BATCH + 1);
        for id in [large, large, small] {
            subscribers.publish(id, Run::default());
        }
        for rounds in (0..=3).rev() {
            assert_eq!(asleep(), rounds * WAKE_BATCH);
            assert_eq!(subscribers.wake_batch(), rounds > 0);
        }
    }
}
