//! Glicko-2, with each match a rating period of its own.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};
use teban_proto::log::v1::{KeptResult, RatingChange, RatingStatus};

use crate::{Match, Seat};

/// The deviation above which a rating is provisional.
const MAX_SETTLED_DEVIATION: f64 = 110.0;

/// A player's strength at one game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    /// It begins at 1500.
    pub rating: f64,
    /// How uncertain that is; it begins at 350.
    pub deviation: f64,
    /// How erratic the player's results are.
    pub volatility: f64,
    /// The matches rated.
    pub matches: u64,
}

impl Default for Rating {
    fn default() -> Self {
        let Glicko2Rating { rating, deviation, volatility } = Glicko2Rating::default();
        Self { rating, deviation, volatility, matches: 0 }
    }
}

impl Rating {
    /// Whether it rests on too few matches to be relied on.
    pub fn is_provisional(&self) -> bool {
        self.deviation > MAX_SETTLED_DEVIATION
    }

    fn glicko(self) -> Glicko2Rating {
        let Self { rating, deviation, volatility, .. } = self;
        Glicko2Rating { rating, deviation, volatility }
    }
}

/// How the players of a rated match finished.
#[derive(Clone, Debug, PartialEq)]
pub struct RatedResult {
    /// For each seat, who is rated for it and a number of which higher is better.
    seats: Vec<(String, f64)>,
}

impl Match {
    /// Whether it is rated, or why not.
    pub fn rating_status(&self) -> RatingStatus {
        self.eligibility.status()
    }

    /// Its result, if it is rated and over. Winners come first and withdrawn seats last. Scores rank
    /// the rest, unless the match was stopped part way.
    pub fn rated_result(&self) -> Option<RatedResult> {
        let ending = self.ending().filter(|_| self.rating_status() == RatingStatus::Rated)?;
        let winners = ending.outcome.as_ref().map_or(&[][..], |outcome| &outcome.winners);
        let is_by_score = ending.board_outcome.is_some() && !winners.is_empty();
        let rank_key = |seat: Seat| match ending.scores.get(seat.index()) {
            _ if winners.contains(&seat.0) => f64::INFINITY,
            _ if self.withdrawn().contains(&seat) => f64::NEG_INFINITY,
            Some(&score) if is_by_score => score,
            _ => 0.0,
        };
        let seats = self.eligibility.contestants().zip((0..).map(Seat).map(rank_key));
        Some(RatedResult { seats: seats.collect() })
    }

    /// What outlives it, if it is rated and over. The log has the position, the id and the game.
    pub fn kept_result(&self) -> Option<KeptResult> {
        let (RatedResult { seats }, ending) = (self.rated_result()?, self.ending()?);
        let ahead = |(_, own): &(_, f64)| {
            seats.iter().filter(|(_, other)| other.total_cmp(own).is_gt()).count() as i32
        };
        Some(KeptResult {
            variant: self.created().setup.clone().unwrap_or_default().variant,
            end_time: Some(prost_types::Timestamp { nanos: 0, ..self.time().into() }),
            outcome: ending.outcome.clone(),
            scores: ending.scores.clone(),
            player_ids: seats.iter().map(|(player, _)| player.clone()).collect(),
            seats_ahead: seats.iter().map(ahead).collect(),
            ..KeptResult::default()
        })
    }
}

impl From<&KeptResult> for RatedResult {
    fn from(kept: &KeptResult) -> Self {
        let keys = kept.seats_ahead.iter().map(|&ahead| -f64::from(ahead));
        Self { seats: kept.player_ids.iter().cloned().zip(keys).collect() }
    }
}

impl RatedResult {
    /// Gives one player's seats to another id.
    pub fn rename(&mut self, player_id: &str, new_id: &str) {
        let ids = self.seats.iter_mut().map(|(id, _)| id);
        ids.filter(|id| *id == player_id).for_each(|id| new_id.clone_into(id));
    }

    /// Who is rated for each seat.
    pub fn players(&self) -> impl Iterator<Item = &str> {
        self.seats.iter().map(|(player, _)| player.as_str())
    }

    /// Rates it as a game between each pair of seats that different players hold. `ratings` are
    /// those of its game, by player id.
    pub fn apply(&self, ratings: &mut BTreeMap<String, Rating>) -> Vec<RatingChange> {
        let before = |player: &str| ratings.get(player).copied().unwrap_or_default();
        let mut games: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for (player, own_key) in &self.seats {
            for (opponent, key) in self.seats.iter().filter(|(opponent, _)| opponent != player) {
                let outcome = match own_key.total_cmp(key) {
                    Ordering::Greater => Outcomes::WIN,
                    Ordering::Equal => Outcomes::DRAW,
                    Ordering::Less => Outcomes::LOSS,
                };
                games.entry(player).or_default().push((before(opponent).glicko(), outcome));
            }
        }
        let rate = |(player, games): (&str, Vec<_>)| {
            let old = ratings.entry(player.to_owned()).or_default();
            let Glicko2Rating { rating, deviation, volatility } =
                glicko2_rating_period(&old.glicko(), &games, &Glicko2Config::new());
            let before = old.rating;
            *old = Rating { rating, deviation, volatility, matches: old.matches + 1 };
            RatingChange { player_id: player.to_owned(), before, after: rating }
        };
        games.into_iter().map(rate).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glickmans_worked_example_comes_out() {
        let start = [
            ("me", 1500.0, 200.0, 60.0),
            ("a", 1400.0, 30.0, 50.0),
            ("b", 1550.0, 100.0, 70.0),
            ("c", 1700.0, 300.0, 80.0),
        ];
        let rated = |(name, rating, deviation, _): (&str, _, _, _)| {
            (name.to_owned(), Rating { rating, deviation, ..Rating::default() })
        };
        let mut ratings = start.map(rated).into();
        let seats = start.map(|(name, _, _, score)| (name.to_owned(), score)).into();
        let change = RatedResult { seats }.apply(&mut ratings).pop().unwrap();
        let Rating { rating, deviation, matches, .. } = ratings["me"];
        assert!(
            (rating - 1464.06).abs() < 0.02 && (deviation - 151.52).abs() < 0.02,
            "{rating} {deviation}"
        );
        assert_eq!((matches, change.before, change.after), (1, 1500.0, rating));
    }
}
