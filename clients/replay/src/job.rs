use std::cell::Cell;

use teban_client::{Client, Subscription};
use teban_proto::EVENT_FORMAT;
use teban_proto::gateway::v1::{ReadFeedRequest, ReadFeedResponse};

use crate::Partition;

/// What a job reads, and where it reports progress.
pub struct Job<'a> {
    /// A client whose token has the scope `feed`.
    pub client: &'a Client,
    /// Only this game's matches, if not empty.
    pub game: String,
    /// Only this share of the matches.
    pub partition: Partition,
    /// Called after each page of the feed.
    pub progress: &'a dyn Fn(Progress),
}

/// How much of the log this run has covered, including the events that its filters skip.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Events covered so far.
    pub done: u64,
    /// Events to cover in all.
    pub total: u64,
    /// Events left out so far, because their format is newer than this build.
    pub left_out: u64,
}

impl Job<'_> {
    /// The feed from a cursor to the present head: events of some kinds, or of all if none is named.
    pub(crate) fn feed(&self, cursor: &str, kinds: &[&str]) -> Subscription<ReadFeedResponse> {
        self.client.read_feed(self.feed_request(cursor, kinds))
    }

    pub(crate) fn feed_request(&self, cursor: &str, kinds: &[&str]) -> ReadFeedRequest {
        ReadFeedRequest {
            cursor: cursor.to_owned(),
            game: self.game.clone(),
            partition: self.partition.index.into(),
            partition_count: self.partition.count.into(),
            kinds: kinds.iter().map(|&kind| kind.to_owned()).collect(),
            max_format: EVENT_FORMAT,
            ..Default::default()
        }
    }

    /// Reports progress, given each page once it has been dealt with.
    pub(crate) fn reporter(&self) -> impl Fn(&ReadFeedResponse) {
        let (total, left_out) = (Cell::new(0), Cell::new(0));
        move |page| {
            let left = page.backlog.unsigned_abs();
            left_out.set(left_out.get() + page.left_out.unsigned_abs());
            total.set(total.get().max(left));
            (self.progress)(Progress {
                done: total.get() - left,
                total: total.get(),
                left_out: left_out.get(),
            });
        }
    }
}
