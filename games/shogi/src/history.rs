//! The keys of a game's positions, and the rule on repetition.

use crate::{Color, Ending, Outcome, Position};

/// A position's 63-bit hash, and in the lowest bit whether it is a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionKey(pub u64);

impl PositionKey {
    pub fn of(position: &Position) -> Self {
        Self(hash(position.words()) << 1 | u64::from(position.is_in_check()))
    }

    pub fn is_check(self) -> bool {
        self.0 & 1 == 1
    }
}

impl From<PositionKey> for u64 {
    fn from(key: PositionKey) -> Self {
        key.0
    }
}

fn hash(words: impl Iterator<Item = u128>) -> u64 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    let mix = |hash: u128, word: u128| (hash ^ word).wrapping_mul(ODD).rotate_left(67);
    mix(words.fold(ODD, mix), 0) as u64
}

/// How many plies ago the last position occurred before, the latest first.
pub fn recurrences(history: &[PositionKey]) -> impl Iterator<Item = usize> {
    let earlier = history.iter().rev().enumerate().step_by(2).skip(1);
    earlier.filter(|&(_, key)| Some(key) == history.last()).map(|(plies, _)| plies)
}

/// The outcome if the last `plies` end the game by repetition, with `mover` to move.
pub fn judge_cycle(history: &[PositionKey], plies: usize, mover: Color) -> Outcome {
    // The positions after each move of the cycle: the last mover's, then the other's.
    let always_checked =
        |skip| history.iter().rev().take(plies).skip(skip).step_by(2).all(|key| key.is_check());
    match (always_checked(0), always_checked(1)) {
        (true, false) => Outcome { ending: Ending::PerpetualCheck, winner: Some(mover) },
        (false, true) => Outcome { ending: Ending::PerpetualCheck, winner: Some(!mover) },
        _ => Outcome { ending: Ending::Repetition, winner: None },
    }
}
