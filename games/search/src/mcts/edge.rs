//! What a tree knows about one move.

use std::ops::Range;

use super::reward::Reward;

/// How much a prior counts against a mean reward.
const EXPLORATION: f32 = 2.0;
/// The maximum weight of a move's RAVE mean, in simulations.
const RAVE_WEIGHT: f32 = 30.0;
/// The RAVE mean is a moving average over at most this many results.
const RAVE_WINDOW: f32 = 4096.0;

pub(super) struct Edge<M> {
    pub(super) chosen: M,
    pub(super) key: u32,
    /// The replies, as indices into the tree; empty for a leaf.
    pub(super) replies: Range<u32>,
    pub(super) visits: u64,
    prior: f32,
    /// Sums over the visits, for the seat that makes the move.
    total: f64,
    rank: f64,
    /// Simulations in which the same side made this move later on (RAVE), and their mean reward.
    rave_count: f32,
    rave_mean: f32,
}

impl<M> Edge<M> {
    pub(super) fn new(chosen: M, key: u32, prior: f32) -> Self {
        Self {
            chosen,
            key,
            replies: 0..0,
            visits: 0,
            prior,
            total: 0.0,
            rank: 0.0,
            rave_count: 0.0,
            rave_mean: 0.0,
        }
    }

    pub(super) fn update(&mut self, reward: Reward) {
        self.visits += 1;
        self.total += f64::from(reward.total);
        self.rank += f64::from(reward.rank);
    }

    pub(super) fn update_rave(&mut self, reward: Reward, weight: f32) {
        self.rave_count = (self.rave_count + weight).min(RAVE_WINDOW);
        self.rave_mean += (reward.total - self.rave_mean) * weight / self.rave_count;
    }

    /// The mean reward of some moves together, or a half before any is tried.
    pub(super) fn mean_of(siblings: &[Self]) -> f32 {
        let (total, visits) =
            siblings.iter().fold((0.5, 1), |sum, next| (sum.0 + next.total, sum.1 + next.visits));
        (total / visits as f64) as f32
    }

    /// Its PUCT score, by which a move is selected. `baseline` is the mean reward of it and its
    /// siblings, and `sqrt_visits` is the square root of their visits.
    pub(super) fn puct(&self, baseline: f32, sqrt_visits: f32) -> f32 {
        let visits = self.visits as f32;
        let rave = RAVE_WEIGHT * self.rave_count / (RAVE_WEIGHT + self.rave_count);
        let mean = (self.total as f32 + rave * self.rave_mean + baseline) / (visits + rave + 1.0);
        mean + EXPLORATION * self.prior * sqrt_visits / (visits + 1.0)
    }

    /// Orders moves by total reward, which reflects both their visits and their mean.
    pub(super) fn cmp_best_first(&self, other: &Self) -> std::cmp::Ordering {
        other.total.total_cmp(&self.total)
    }

    /// The expected result; a half if it was never tried.
    pub(super) fn value(&self) -> f64 {
        if self.visits == 0 { 0.5 } else { self.rank / self.visits as f64 }
    }
}
