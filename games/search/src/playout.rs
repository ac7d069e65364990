use std::ops::Range;

use crate::{Rng, Search};

/// The most seats that a searchable game can have.
pub const MAX_SEATS: usize = 4;

/// How one playout ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playout {
    /// The final score of each seat.
    pub scores: [f64; MAX_SEATS],
    /// Which seats won or share the win; none in a draw.
    pub winners: [bool; MAX_SEATS],
}

/// The sum of many playouts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// How many were played.
    pub playouts: u64,
    /// How many had no winner.
    pub draws: u64,
    /// Wins by seat. A win shared by n seats gives each 1/n.
    pub wins: [f64; MAX_SEATS],
    /// Total score by seat.
    pub scores: [f64; MAX_SEATS],
}

impl Tally {
    /// Plays the playouts with the given numbers. Each depends only on `seed` and its number, so
    /// the work can be split in any way.
    pub fn play(search: &dyn Search, seed: u64, numbers: Range<u64>) -> Self {
        let base = Rng::with_seed(seed).u64(..);
        let mut tally = Self::default();
        for number in numbers {
            let mut rng = Rng::with_seed(base.wrapping_add(number)).fork();
            tally.add(&Self::of(&search.playout(&mut rng)));
        }
        tally
    }

    /// Adds another tally to this one.
    pub fn add(&mut self, other: &Self) {
        self.playouts += other.playouts;
        self.draws += other.draws;
        for seat in 0..MAX_SEATS {
            self.wins[seat] += other.wins[seat];
            self.scores[seat] += other.scores[seat];
        }
    }

    fn of(playout: &Playout) -> Self {
        let winners = playout.winners.iter().filter(|&&won| won).count();
        Self {
            playouts: 1,
            draws: u64::from(winners == 0),
            wins: playout.winners.map(|won| if won { 1.0 / winners as f64 } else { 0.0 }),
            scores: playout.scores,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Analysis, SearchLimits};

    /// Two seats each toss a coin, and heads wins.
    struct Coins;

    impl Search for Coins {
        fn divide(&self, _depth: u32) -> Vec<(String, u64)> {
            Vec::new()
        }

        fn playout(&self, rng: &mut Rng) -> Playout {
            let winners = [rng.bool(), rng.bool(), false, false];
            Playout { scores: winners.map(f64::from), winners }
        }

        fn analyze(&self, _: SearchLimits, _: usize, _: &mut dyn FnMut(&Analysis)) -> Analysis {
            Analysis::default()
        }

        fn choose(&self, _level: u8, _: SearchLimits) -> Option<String> {
            None
        }
    }

    #[test]
    fn splitting_the_work_does_not_change_the_tally() {
        let mut halves = Tally::play(&Coins, 7, 0..400);
        halves.add(&Tally::play(&Coins, 7, 400..1000));
        assert_eq!(halves, Tally::play(&Coins, 7, 0..1000));
        assert_ne!(halves, Tally::play(&Coins, 8, 0..1000));
    }

    #[test]
    fn wins_and_draws_add_up_to_the_playouts() {
        let tally = Tally::play(&Coins, 1, 0..1000);
        assert_eq!(tally.wins.iter().sum::<f64>() + tally.draws as f64, 1000.0);
        assert!((200..300).contains(&tally.draws), "{tally:?}");
    }
}
