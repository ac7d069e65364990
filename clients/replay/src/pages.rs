//! Pages of the feed, each with the whole matches that end in it. A job therefore holds nothing
//! for the matches still in play, however many they are.

use futures_util::{StreamExt, TryStreamExt, stream};
use teban_client::Subscription;
use teban_proto::gateway::v1::ReadFeedResponse;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchEnded};

use crate::finished::Finished;
use crate::history::History;
use crate::{Error, Job};

const MAX_CONCURRENT_READS: usize = 8;

pub struct Page {
    pub feed: ReadFeedResponse,
    /// The position of each ending, in order, and its match. A match with a lost event is `None`.
    pub endings: Vec<(i64, Option<Finished>)>,
}

pub struct Pages<'a> {
    job: &'a Job<'a>,
    kinds: &'static [&'static str],
    opening_moves: usize,
    /// The cursor of the last page given.
    cursor: String,
    feed: Subscription<ReadFeedResponse>,
}

impl<'a> Pages<'a> {
    pub fn new(
        job: &'a Job<'a>,
        cursor: &str,
        kinds: &'static [&'static str],
        opening_moves: usize,
    ) -> Self {
        Self { job, kinds, opening_moves, cursor: cursor.to_owned(), feed: job.feed(cursor, kinds) }
    }

    /// Goes on from a cursor, and drops the pages that the gateway has sent ahead.
    pub fn seek(&mut self, cursor: &str) {
        *self = Self::new(self.job, cursor, self.kinds, self.opening_moves);
    }

    /// If a match is removed before it can be read, the page is read again. It then has the match's
    /// kept result in the place of its events.
    pub async fn next(&mut self) -> Result<Option<Page>, Error> {
        let mut last_removed = None;
        'page: while let Some(feed) = self.feed.receive().await? {
            require_positions(&feed)?;
            let mut endings = Vec::new();
            let client = self.job.client;
            let read = async |(position, event, ending)| {
                Ok::<_, Error>((position, event, ending, History::up_to(client, event).await?))
            };
            let mut reads =
                stream::iter(endings_in(&feed)).map(read).buffered(MAX_CONCURRENT_READS);
            while let Some((position, event, ending, history)) = reads.try_next().await? {
                let finished = match history {
                    History::Whole(events) => {
                        Some(Finished::of(&events, ending, self.opening_moves)?)
                    }
                    History::Damaged => None,
                    // The feed should not have given it again, and might do so for ever.
                    History::Removed(error) if last_removed.as_ref() == Some(&event.match_id) => {
                        return Err(error);
                    }
                    History::Removed(_) => {
                        last_removed = Some(event.match_id.clone());
                        self.feed = self.job.feed(&self.cursor, self.kinds);
                        continue 'page;
                    }
                };
                endings.push((position, finished));
            }
            drop(reads);
            self.cursor.clone_from(&feed.cursor);
            return Ok(Some(Page { feed, endings }));
        }
        Ok(None)
    }
}

/// A gateway of release 1 gives no positions, and neither notices nor kept results.
pub fn require_positions(page: &ReadFeedResponse) -> Result<(), Error> {
    if page.positions.len() == page.events.len() { Ok(()) } else { Err(Error::OldGateway) }
}

pub fn positioned(page: &ReadFeedResponse) -> impl Iterator<Item = (i64, &Event)> {
    page.positions.iter().copied().zip(&page.events)
}

fn endings_in(page: &ReadFeedResponse) -> impl Iterator<Item = (i64, &Event, &MatchEnded)> {
    positioned(page).filter_map(|(position, event)| match &event.kind {
        Some(Kind::MatchEnded(ending)) => Some((position, event, ending)),
        _ => None,
    })
}
