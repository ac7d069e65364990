//! A bot that is given one seat's picture, and so cannot see the other cups.

use serde::Deserialize;
use teban_game::{Picture, Seat};
use teban_search::{MAX_LEVEL, Policy, Rng};

use crate::LiarsDice;
use crate::bid::{Bid, FACES, Move};

/// A careless move is any one of this many lowest moves.
const CARELESS_CHOICES: usize = 8;

/// What it reads of a picture's detail.
#[derive(Deserialize)]
struct Knowledge {
    dice: Vec<u8>,
    cup: Vec<u8>,
    bid: Option<Bid>,
}

impl Policy for LiarsDice {
    /// Plays the move that is most likely to be right. A lower level is careless more often.
    fn choose(&self, _: Seat, picture: &Picture, level: u8, rng: &mut Rng) -> Option<String> {
        let known: Knowledge = serde_json::from_value(picture.detail.clone().into()).ok()?;
        let total = known.dice.iter().try_fold(0u8, |total, &dice| total.checked_add(dice))?;
        let unseen = usize::from(total).checked_sub(known.cup.len())?;
        let truth = |bid: Bid| {
            at_least(usize::from(bid.count).saturating_sub(bid.found_in(&known.cup)), unseen)
        };
        let challenge = known.bid.map(|bid| (Move::Liar, 1.0 - truth(bid)));
        let bids = Bid::above(known.bid, total).map(|bid| (Move::Bid(bid), truth(bid)));
        let mut moves: Vec<_> = challenge.into_iter().chain(bids).collect();
        if rng.u8(..MAX_LEVEL) >= level {
            moves.truncate(CARELESS_CHOICES);
            return Some(rng.choice(moves)?.0.to_string());
        }
        // A little noise keeps its bids from giving its cup away.
        moves.iter_mut().for_each(|(_, odds)| *odds += rng.f64() * 0.1);
        Some(moves.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?.0.to_string())
    }
}

/// The probability that at least `needed` of so many dice show a given face.
fn at_least(needed: usize, dice: usize) -> f64 {
    let hit = 1.0 / f64::from(FACES);
    let (mut exactly, mut fewer) = ((1.0 - hit).powi(dice as i32), 0.0);
    for hits in 0..needed.min(dice + 1) {
        fewer += exactly;
        exactly *= (dice - hits) as f64 / (hits + 1) as f64 * hit / (1.0 - hit);
    }
    1.0 - fewer
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_are_binomial() {
        for (needed, dice, odds) in
            [(0, 3, 1.0), (1, 2, 11.0 / 36.0), (2, 2, 1.0 / 36.0), (3, 2, 0.0)]
        {
            assert!((at_least(needed, dice) - odds).abs() < 1e-12, "{needed} of {dice}");
        }
    }
}
