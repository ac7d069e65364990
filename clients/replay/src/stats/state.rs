//! What a checkpoint of `stats` holds, and how one from before the present rating rule goes on.

use serde::{Deserialize, Serialize};
use teban_proto::log::v1::Event;

use super::Statistics;
use crate::{Error, Job};

/// Raise it when the referee comes to rate other matches, or rates them otherwise.
const RATING_RULE: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
pub struct State {
    #[serde(flatten)]
    pub statistics: Statistics,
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

    /// How many of a page's endings the figures other than the ratings hold already. Cursors cannot
    /// be compared, so it looks for the first ending after theirs.
    pub async fn already_counted(
        &mut self,
        job: &Job<'_>,
        endings: &[Event],
    ) -> Result<usize, Error> {
        let Some(counted_to) = &mut self.counted_to else { return Ok(0) };
        let mut pages = job.feed(counted_to, &["match_ended"]);
        while let Some(page) = pages.receive().await? {
            if let Some(first) = page.events.first() {
                let index = endings.iter().position(|ending| ending.match_id == first.match_id);
                self.counted_to.take_if(|_| index.is_some());
                return Ok(index.unwrap_or(endings.len()));
            }
            *counted_to = page.cursor;
        }
        Ok(endings.len())
    }
}
