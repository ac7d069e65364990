//! What a position is worth to each seat.

use std::array;

use crate::MAX_SEATS;

/// The share of a reward that depends on the score margin. It keeps a bot playing well once the
/// ranks are decided.
const MARGIN_SHARE: f32 = 0.2;
/// The logistic curve of this slope is close to the normal distribution's.
const LOGISTIC_SLOPE: f32 = 1.7;

/// The final scores that are expected from a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The number of seats, from 2 to [`MAX_SEATS`], with those that have withdrawn.
    pub seats: usize,
    /// By seat, the higher the better; `None` for one that has withdrawn.
    pub scores: [Option<f32>; MAX_SEATS],
    /// The standard error of a difference between two scores. It is 0 once the game is over.
    pub error: f32,
    /// A lead in score that counts as clear. It earns half of the reward for margin.
    pub clear_lead: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Reward {
    /// The share of the other seats that are expected to be beaten. A tie counts half.
    pub(super) rank: f32,
    /// What the search maximises: mostly `rank`, and partly the lead over the best rival.
    pub(super) total: f32,
}

impl Estimate {
    pub(super) fn rewards(&self) -> [Reward; MAX_SEATS] {
        let Self { seats, scores, error, clear_lead } = *self;
        let slope = LOGISTIC_SLOPE / error.max(f32::EPSILON);
        array::from_fn(|seat| {
            let Some(own) = scores[seat].filter(|_| seat < seats) else { return Reward::default() };
            let rivals = (0..seats).filter(|&rival| rival != seat).map(|rival| scores[rival]);
            let chance = |score: f32| 1.0 / (1.0 + ((score - own) * slope).exp());
            let beaten: f32 = rivals.clone().map(|rival| rival.map_or(1.0, chance)).sum();
            let rank = beaten / (seats - 1) as f32;
            let lead = rivals.flatten().reduce(f32::max).map_or(0.0, |best| own - best);
            let margin = 0.5 + 0.5 * lead / (lead.abs() + clear_lead);
            Reward { rank, total: rank + MARGIN_SHARE * (margin - rank) }
        })
    }
}
