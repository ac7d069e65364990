//! How ratings follow a player to their pseudonym.
//!
//! An erasure rewrites old results in place, and its notices come at the end of the feed and never
//! name the old id. So the notices are read ahead, with a cursor of their own, and each rated player
//! has an anchor: a seat of theirs, by whose mention the job learns whom a pseudonym replaces. A
//! pseudonym is not rated until its erasure is done, as one player would have two ratings.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use teban_proto::gateway::v1::ReadFeedRequest;
use teban_proto::log::v1::{PlayerErased, notice};
use teban_referee::RatedResult;

use super::Statistics;
use super::ending::Ending;
use crate::{Error, Job};

#[derive(Default, Serialize, Deserialize)]
pub struct Erasures {
    cursor: String,
    /// For each rated player, the match and the seat of their first result.
    anchors: BTreeMap<String, (String, i32)>,
    /// The pseudonym of each unfinished erasure, and the rated player whom it replaces, if known.
    under_way: BTreeMap<String, Option<String>>,
}

/// What the latest notices said.
#[derive(Default)]
pub struct News {
    pub has_erasures: bool,
    /// A match of the page was rewritten, perhaps after it was read.
    pub changed_the_page: bool,
}

impl Erasures {
    pub fn anchor(&mut self, match_id: &str, result: &RatedResult) {
        for (seat, player) in (0..).zip(result.players()) {
            if !self.anchors.contains_key(player) {
                self.anchors.insert(player.to_owned(), (match_id.to_owned(), seat));
            }
        }
    }

    pub fn is_under_way(&self, pseudonym: &str) -> bool {
        self.under_way.contains_key(pseudonym)
    }

    /// A pseudonym that these results rate, and whose erasure is not done.
    pub fn unfinished_in(&self, endings: &[Ending]) -> Option<String> {
        let mut players =
            endings.iter().flat_map(|ending| &ending.rated).flat_map(RatedResult::players);
        players.find(|player| self.is_under_way(player)).map(str::to_owned)
    }

    /// Applies the new notices. Call it after a page's matches are read, and before they are rated.
    pub async fn catch_up(
        &mut self,
        job: &Job<'_>,
        statistics: &mut Statistics,
        page: &[Ending<'_>],
    ) -> Result<News, Error> {
        let request = ReadFeedRequest { notices_only: true, ..job.feed_request(&self.cursor, &[]) };
        let (mut feed, mut news) = (job.client.read_feed(request), News::default());
        while let Some(response) = feed.receive().await? {
            for notice in &response.notices {
                let Some(notice::Kind::PlayerErased(erased)) = &notice.kind else { continue };
                let seats: HashMap<_, _> = erased
                    .mentions
                    .iter()
                    .map(|mention| (&*mention.match_id, &*mention.seats))
                    .collect();
                news.has_erasures = true;
                news.changed_the_page |=
                    page.iter().any(|ending| seats.contains_key(&*ending.match_id));
                self.apply(erased, &seats, statistics);
            }
            self.cursor = response.cursor;
        }
        Ok(news)
    }

    fn apply(
        &mut self,
        PlayerErased { pseudonym, done, .. }: &PlayerErased,
        mentioned: &HashMap<&str, &[i32]>,
        statistics: &mut Statistics,
    ) {
        let player = self.under_way.remove(pseudonym).flatten().or_else(|| {
            let is_mentioned = |(match_id, seat): &(String, i32)| {
                mentioned.get(match_id.as_str()).is_some_and(|seats| seats.contains(seat))
            };
            let anchored = self.anchors.iter().find(|(_, anchor)| is_mentioned(anchor));
            anchored.map(|(player, _)| player.clone())
        });
        if !done {
            self.under_way.insert(pseudonym.clone(), player);
        } else if let Some(player) = player {
            rename(&mut self.anchors, &player, pseudonym);
            for game in statistics.games.values_mut() {
                rename(&mut game.ratings, &player, pseudonym);
            }
        }
    }
}

fn rename<T>(by_player: &mut BTreeMap<String, T>, player: &str, pseudonym: &str) {
    if let Some(value) = by_player.remove(player) {
        by_player.insert(pseudonym.to_owned(), value);
    }
}
