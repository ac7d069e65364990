//! A result, whether its match is still in the log or has been removed.

use teban_proto::game::v1::Outcome;
use teban_proto::log::v1::KeptResult;
use teban_referee::RatedResult;

use crate::finished::Finished;
use crate::pages::Page;

#[derive(Default)]
pub struct Ending<'a> {
    pub position: i64,
    pub match_id: String,
    pub game: &'a str,
    pub variant: &'a str,
    pub outcome: Outcome,
    pub scores: &'a [f64],
    pub seats: usize,
    pub opening: Option<&'a str>,
    pub rated: Option<RatedResult>,
}

impl<'a> Ending<'a> {
    /// The results of a page, in the order in which the server rated them.
    pub fn all_in(page: &'a Page) -> Vec<Self> {
        let finished = page.endings.iter().filter_map(|(position, finished)| {
            let finished = finished.as_ref().filter(|finished| !finished.has_no_result())?;
            Some(Self::of_match(*position, finished))
        });
        let kept = page.feed.kept_results.iter().map(Self::of_kept);
        let mut endings: Vec<_> = finished.chain(kept).collect();
        endings.sort_by_key(|ending| ending.position);
        endings
    }

    fn of_match(position: i64, finished: &'a Finished) -> Self {
        Self {
            position,
            match_id: finished.match_.id().to_string(),
            game: finished.match_.game(),
            variant: finished.variant(),
            outcome: finished.ending.outcome.clone().unwrap_or_default(),
            scores: &finished.ending.scores,
            seats: finished.match_.created().seats.len(),
            opening: finished.opening.as_deref(),
            rated: finished.match_.rated_result(),
        }
    }

    fn of_kept(kept: &'a KeptResult) -> Self {
        Self {
            position: kept.position,
            match_id: kept.match_id.clone(),
            game: &kept.game,
            variant: &kept.variant,
            outcome: kept.outcome.clone().unwrap_or_default(),
            scores: &kept.scores,
            seats: kept.player_ids.len(),
            opening: None,
            rated: Some(kept.into()),
        }
    }
}
