//! Results and ratings. Memory grows with the players and the openings, not with the log.

mod ending;
mod erasures;
mod state;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
pub use teban_referee::Rating;

use self::ending::Ending;
use self::state::State;
use crate::checkpoint::Checkpoint;
use crate::pages::{Page, Pages};
use crate::{Error, Job, Location};

/// How long the job waits for an erasure that shows no progress, and how often it looks.
const ERASURE_TIMEOUT: Duration = Duration::from_secs(30);
const ERASURE_POLL_INTERVAL: Duration = Duration::from_millis(250);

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

/// Counts the finished matches and the kept results, with openings of `opening_moves` actions.
///
/// A result never changes, so the checkpoint is kept and the next run reads only the rest.
///
/// # Errors
///
/// `ERASURE_UNDER_WAY` if a result names a pseudonym whose erasure has stalled.
pub async fn stats(
    job: &Job<'_>,
    checkpoint: Option<&Location>,
    opening_moves: usize,
) -> Result<Statistics, Error> {
    let name = format!("stats with {opening_moves}-move openings");
    let mut checkpoint = Checkpoint::<State>::open(checkpoint, &name, job).await?;
    checkpoint.state.upgrade(&mut checkpoint.cursor);
    let mut pages = Pages::new(job, &checkpoint.cursor, &["match_ended"], opening_moves);
    let report = job.reporter();
    while let Some(page) = pages.next().await? {
        let endings = Ending::all_in(&page);
        let State { statistics, erasures, .. } = &mut checkpoint.state;
        let news = erasures.catch_up(job, statistics, &endings).await?;
        if let Some(pseudonym) = erasures.unfinished_in(&endings) {
            checkpoint.save().await?;
            wait_for_erasure(job, &mut checkpoint.state, pseudonym).await?;
            pages.seek(&checkpoint.cursor);
            continue;
        }
        if !news.changed_the_page {
            count(job, &mut checkpoint.state, &page, &endings).await?;
            checkpoint.advance(page.feed.cursor.clone()).await?;
            report(&page.feed);
        }
        // The pages that were sent ahead may be older than the notices.
        if news.has_erasures {
            pages.seek(&checkpoint.cursor);
        }
    }
    checkpoint.save().await?;
    Ok(checkpoint.state.statistics)
}

async fn count(
    job: &Job<'_>,
    state: &mut State,
    page: &Page,
    endings: &[Ending<'_>],
) -> Result<(), Error> {
    let first = state.first_uncounted(job, &page.feed).await?;
    for ending in endings {
        if let Some(result) = &ending.rated {
            let game = state.statistics.games.entry(ending.game.to_owned()).or_default();
            result.apply(&mut game.ratings);
            state.erasures.anchor(&ending.match_id, result);
        }
        if ending.position >= first {
            state.statistics.add(ending);
        }
    }
    let damaged =
        page.endings.iter().filter(|(position, found)| found.is_none() && *position >= first);
    state.statistics.mismatches += damaged.count() as u64;
    Ok(())
}

async fn wait_for_erasure(
    job: &Job<'_>,
    state: &mut State,
    pseudonym: String,
) -> Result<(), Error> {
    let mut last_progress = Instant::now();
    while state.erasures.is_under_way(&pseudonym) {
        if last_progress.elapsed() >= ERASURE_TIMEOUT {
            return Err(Error::ErasureUnderWay { pseudonym });
        }
        tokio::time::sleep(ERASURE_POLL_INTERVAL).await;
        if state.erasures.catch_up(job, &mut state.statistics, &[]).await?.has_erasures {
            last_progress = Instant::now();
        }
    }
    Ok(())
}

impl Statistics {
    fn add(&mut self, ending: &Ending) {
        self.matches += 1;
        let game = self.games.entry(ending.game.to_owned()).or_default();
        game.matches += 1;
        *game.outcomes.entry(ending.outcome.reason.clone()).or_default() += 1;

        let VariantStatistics { results, openings } =
            game.variants.entry(ending.variant.to_owned()).or_default();
        results.add(ending);
        let has_room =
            |opening: &&str| openings.len() < MAX_OPENINGS || openings.contains_key(*opening);
        if let Some(opening) = ending.opening.filter(has_room) {
            openings.entry(opening.to_owned()).or_default().add(ending);
        }
    }
}

impl Results {
    fn add(&mut self, ending: &Ending) {
        let (winners, seats) = (&ending.outcome.winners, ending.seats.max(self.wins.len()));
        self.matches += 1;
        self.no_winner += u64::from(winners.is_empty());
        self.wins.resize(seats, 0.0);
        if !ending.scores.is_empty() {
            self.scores.resize(seats, 0.0);
        }
        for (_, wins) in (0..).zip(&mut self.wins).filter(|(seat, _)| winners.contains(seat)) {
            *wins += 1.0 / winners.len() as f64;
        }
        self.add_scores(ending.scores);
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
    use super::*;

    #[test]
    fn a_game_without_scores_has_no_sums() {
        let mut results = Results::default();
        results.add(&Ending { seats: 2, ..Ending::default() });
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
