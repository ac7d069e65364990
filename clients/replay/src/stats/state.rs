//! What a checkpoint of `stats` holds, and how one from before the present rating rule goes on.

use serde::{Deserialize, Serialize};
use teban_proto::gateway::v1::ReadFeedResponse;

use super::Statistics;
use super::erasures::Erasures;
use crate::pages::positioned;
use crate::{Error, Job};

/// Raise it when the referee comes to rate other matches, or rates them otherwise. A checkpoint
/// of rule 2 has the right ratings, but not the anchors with which they follow an erasure.
const RATING_RULE: u32 = 3;

#[derive(Default, Serialize, Deserialize)]
pub struct State {
    #[serde(flatten)]
    pub statistics: Statistics,
    #[serde(default)]
    pub erasures: Erasures,
    #[serde(default)]
    rating_rule: u32,
    /// While the ratings are worked out again, the cursor that the other figures have reached.
    #[serde(default)]
    counted_to: Option<String>,
}

impl State {
    /// Drops ratings that an earlier rule gave, and rewinds the cursor so that they are made again.
    pub fn upgrade(&mut self, cursor: &mut String) {
        if std::mem::replace(&mut self.rating_rule, RATING_RULE) == RATING_RULE {
            return;
        }
        self.counted_to.get_or_insert(std::mem::take(cursor));
        self.counted_to.take_if(|cursor| cursor.is_empty());
        self.erasures = Erasures::default();
        for game in self.statistics.games.values_mut() {
            game.ratings.clear();
            // Release 1 wrote zeros for a game without scores.
            for variant in game.variants.values_mut() {
                if variant.results.scores.iter().all(|&sum| sum == 0.0) {
                    variant.results.scores.clear();
                    variant.openings.values_mut().for_each(|results| results.scores.clear());
                }
            }
        }
    }

    /// The position from which a page's endings are new to the figures other than the ratings.
    ///
    /// Cursors cannot be compared, so it looks for the first ending after theirs. That may be
    /// removed at any time, so it looks again for each page.
    pub async fn first_uncounted(
        &mut self,
        job: &Job<'_>,
        page: &ReadFeedResponse,
    ) -> Result<i64, Error> {
        let Some(counted_to) = &mut self.counted_to else { return Ok(i64::MIN) };
        let mut later_pages = job.feed(counted_to, &["match_ended"]);
        while let Some(later) = later_pages.receive().await? {
            if let Some(first) = positions(&later).min() {
                self.counted_to.take_if(|_| positions(page).any(|position| position >= first));
                return Ok(first);
            }
            *counted_to = later.cursor;
        }
        Ok(i64::MAX)
    }
}

fn positions(page: &ReadFeedResponse) -> impl Iterator<Item = i64> {
    let endings = positioned(page).map(|(position, _)| position);
    endings.chain(page.kept_results.iter().map(|kept| kept.position))
}
