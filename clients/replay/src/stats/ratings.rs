//! Glicko-2, with each match a rating period of its own.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};
use teban_referee::Seat;

use crate::finished::Finished;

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

/// Who is rated for a seat: the bot that finished it, or else its player.
pub fn name(seat: &teban_proto::log::v1::Seat) -> String {
    match seat.bot_level {
        0 => seat.player_id.clone(),
        level => format!("teban:bot-{level}"),
    }
}

/// A number for each seat, where higher is better. Winners come first and withdrawn seats last.
/// Scores rank the rest, unless the match was stopped part way.
pub fn rank_keys(finished: &Finished) -> Vec<f64> {
    let Finished { match_, ending, .. } = finished;
    let is_by_score = ending.board_outcome.is_some() && !finished.winners().is_empty();
    let rank_key = |seat: Seat| match ending.scores.get(seat.0 as usize) {
        _ if finished.winners().contains(&seat.0) => f64::INFINITY,
        _ if match_.withdrawn().contains(&seat) => f64::NEG_INFINITY,
        Some(&score) if is_by_score => score,
        _ => 0.0,
    };
    (0..).map(Seat).take(match_.seats().len()).map(rank_key).collect()
}

/// Rates a match as a game between each pair of seats that different players hold.
pub fn rate(ratings: &mut BTreeMap<String, Rating>, players: &[&str], rank_keys: &[f64]) {
    let before = |player: &str| {
        ratings.get(player).map_or_else(Glicko2Rating::default, |known| {
            let Rating { rating, deviation, volatility, .. } = *known;
            Glicko2Rating { rating, deviation, volatility }
        })
    };
    let seated = || players.iter().copied().enumerate().filter(|(_, player)| !player.is_empty());
    let mut games: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (seat, player) in seated() {
        for (other, opponent) in seated().filter(|&(_, opponent)| opponent != player) {
            let outcome = match rank_keys[seat].total_cmp(&rank_keys[other]) {
                Ordering::Greater => Outcomes::WIN,
                Ordering::Equal => Outcomes::DRAW,
                Ordering::Less => Outcomes::LOSS,
            };
            games.entry(player).or_default().push((before(opponent), outcome));
        }
    }
    let after = |(player, games): (&str, Vec<_>)| {
        let Glicko2Rating { rating, deviation, volatility } =
            glicko2_rating_period(&before(player), &games, &Glicko2Config::new());
        let matches = ratings.get(player).map_or(0, |rating| rating.matches) + 1;
        (player.to_owned(), Rating { rating, deviation, volatility, matches })
    };
    let after: Vec<_> = games.into_iter().map(after).collect();
    ratings.extend(after);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glickmans_worked_example_comes_out() {
        let start = [
            ("me", 1500.0, 200.0),
            ("a", 1400.0, 30.0),
            ("b", 1550.0, 100.0),
            ("c", 1700.0, 300.0),
        ];
        let rated = |(name, rating, deviation): (&str, _, _)| {
            (name.to_owned(), Rating { rating, deviation, volatility: 0.06, matches: 0 })
        };
        let mut ratings = start.map(rated).into();
        rate(&mut ratings, &["me", "a", "b", "c"], &[60.0, 50.0, 70.0, 80.0]);
        let Rating { rating, deviation, matches, .. } = ratings["me"];
        assert!(
            (rating - 1464.06).abs() < 0.02 && (deviation - 151.52).abs() < 0.02,
            "{rating} {deviation}"
        );
        assert_eq!(matches, 1);
    }

    #[test]
    fn a_match_against_oneself_or_with_no_player_ids_rates_nobody() {
        let mut ratings = BTreeMap::new();
        rate(&mut ratings, &["me", "me"], &[1.0, 0.0]);
        rate(&mut ratings, &["", ""], &[1.0, 0.0]);
        assert!(ratings.is_empty());
    }
}
