//! Results and ratings. Memory grows with the players and the openings, not with the log.

mod state;

use std::collections::BTreeMap;
use std::path::Path;
use std::pin::pin;

use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
pub use teban_referee::Rating;

use self::state::State;
use crate::checkpoint::Checkpoint;
use crate::finished::{self, Finished};
use crate::{Error, Job};

/// A variant's openings beyond these are counted only in its total.
const MAX_OPENINGS: usize = 20_000;

/// What the finished matches show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    /// The finished matches counted: all but the aborted and the expired.
    pub matches: u64,
    /// Finished matches that are left out, as their events have a gap.
    pub mismatches: u64,
    /// By the game's id.
    pub games: BTreeMap<String, GameStatistics>,
}

/// The statistics of one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameStatistics {
    /// Its finished matches.
    pub matches: u64,
    /// How many ended for each reason.
    pub outcomes: BTreeMap<String, u64>,
    /// By the variant's id.
    pub variants: BTreeMap<String, VariantStatistics>,
    /// By player id.
    pub ratings: BTreeMap<String, Rating>,
}

/// The statistics of one variant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VariantStatistics {
    /// All its matches.
    pub results: Results,
    /// By their first actions.
    pub openings: BTreeMap<String, Results>,
}

/// The totals of a set of matches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// The number of matches.
    pub matches: u64,
    /// Those that were drawn or left unfinished.
    pub no_winner: u64,
    /// Wins by seat. A win shared by n seats gives each 1/n.
    pub wins: Vec<f64>,
    /// Total score by seat. It is empty if none of the matches has scores.
    pub scores: Vec<f64>,
}

/// Counts the finished matches, with openings of `opening_moves` actions.
///
/// A finished match never changes, so the checkpoint is kept and the next run reads only the rest.
pub async fn stats(
    job: &Job<'_>,
    checkpoint: Option<&Path>,
    opening_moves: usize,
) -> Result<Statistics, Error> {
    let name = format!("stats with {opening_moves}-move openings");
    let mut checkpoint = Checkpoint::<State>::open(checkpoint, &name, job)?;
    checkpoint.state.upgrade(&mut checkpoint.cursor);
    let (mut pages, report) = (job.feed(&checkpoint.cursor, &["match_ended"]), job.reporter());
    while let Some(page) = pages.receive().await? {
        let counted = checkpoint.state.already_counted(job, &page.events).await?;
        let statistics = &mut checkpoint.state.statistics;
        let mut ended = pin!(finished::ending_in(job.client, &page.events).enumerate());
        while let Some((index, next)) = ended.next().await {
            let next = next?;
            next.iter().for_each(|match_| statistics.rate(match_));
            match next {
                _ if index < counted => {}
                Some(match_) if match_.has_no_result() => {}
                Some(match_) => statistics.add(&match_, opening_moves),
                None => statistics.mismatches += 1,
            }
        }
        checkpoint.advance(page.cursor.clone())?;
        report(&page);
    }
    checkpoint.save()?;
    Ok(checkpoint.state.statistics)
}

impl Statistics {
    fn rate(&mut self, finished: &Finished) {
        if let Some(result) = finished.match_.rated_result() {
            let game = self.games.entry(finished.match_.game().to_owned()).or_default();
            result.apply(&mut game.ratings);
        }
    }

    fn add(&mut self, finished: &Finished, opening_moves: usize) {
        self.matches += 1;
        let game = self.games.entry(finished.match_.game().to_owned()).or_default();
        game.matches += 1;
        *game.outcomes.entry(finished.reason().to_owned()).or_default() += 1;

        let VariantStatistics { results, openings } =
            game.variants.entry(finished.variant().to_owned()).or_default();
        results.add(finished);
        let has_room =
            |opening: &String| openings.len() < MAX_OPENINGS || openings.contains_key(opening);
        if let Some(opening) = finished.opening(opening_moves).filter(has_room) {
            openings.entry(opening).or_default().add(finished);
        }
    }
}

impl Results {
    fn add(&mut self, finished: &Finished) {
        let (winners, seats) =
            (finished.winners(), finished.match_.created().seats.len().max(self.wins.len()));
        self.matches += 1;
        self.no_winner += u64::from(winners.is_empty());
        self.wins.resize(seats, 0.0);
        if !finished.ending.scores.is_empty() {
            self.scores.resize(seats, 0.0);
        }
        for (_, wins) in (0..).zip(&mut self.wins).filter(|(seat, _)| winners.contains(seat)) {
            *wins += 1.0 / winners.len() as f64;
        }
        self.add_scores(&finished.ending.scores);
    }

    /// The sums stay finite. JSON would save any other as null, which no later run could read.
    fn add_scores(&mut self, scores: &[f64]) {
        let pairs = self.scores.iter_mut().zip(scores);
        for (sum, score) in pairs.filter(|(_, score)| score.is_finite()) {
            *sum = (*sum + score).clamp(f64::MIN, f64::MAX);
        }
    }
}

#[cfg(test)]
mod tests {
    use teban_proto::log::v1::event::Kind;
    use teban_proto::log::v1::{Event, MatchCreated};
    use teban_referee::Match;

    use super::*;

    #[test]
    fn a_game_without_scores_has_no_sums() {
        let seats = vec![Default::default(); 2];
        let created = Some(Kind::MatchCreated(MatchCreated { seats, ..Default::default() }));
        let match_id = "00000000-0000-4000-8000-000000000000".to_owned();
        let first = Event { match_id, version: 1, kind: created, ..Default::default() };
        let match_ = Match::begin(&first).unwrap();
        let mut results = Results::default();
        results.add(&Finished {
            match_,
            ending: Default::default(),
            end_time: None,
            actions: vec![],
        });
        assert_eq!((results.wins.len(), results.scores.len()), (2, 0));
    }

    #[test]
    fn no_score_makes_the_sums_unreadable() {
        let mut results = Results { scores: vec![1.0; 4], ..Results::default() };
        for _ in 0..2 {
            results.add_scores(&[f64::NAN, f64::INFINITY, f64::MAX, f64::MIN]);
        }
        let read: Results =
            serde_json::from_str(&serde_json::to_string(&results).unwrap()).unwrap();
        assert_eq!(read.scores, [1.0, 1.0, f64::MAX, f64::MIN]);
    }
}
