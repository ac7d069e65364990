//! What a tree knows about one move.

use std::ops::Range;

use super::reward::Reward;

/// How much a prior counts against a mean reward.
const EXPLORATION: f32 = 2.0;
/// The most simulations that a move's results from later in the game can stand in for.
const LATER_WEIGHT: f32 = 30.0;
/// Those results are a moving average over at most this many.
const LATER_MEMORY: f32 = 4096.0;

pub(super) struct Branch<M> {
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
    later_count: f32,
    later_mean: f32,
}

impl<M> Branch<M> {
    pub(super) fn new(chosen: M, key: u32, prior: f32) -> Self {
        Self {
            chosen,
            key,
            replies: 0..0,
            visits: 0,
            prior,
            total: 0.0,
            rank: 0.0,
            later_count: 0.0,
            later_mean: 0.0,
        }
    }

    pub(super) fn credit(&mut self, reward: Reward) {
        self.visits += 1;
        self.total += f64::from(reward.total);
        self.rank += f64::from(reward.rank);
    }

    pub(super) fn credit_later(&mut self, reward: Reward, weight: f32) {
        self.later_count = (self.later_count + weight).min(LATER_MEMORY);
        self.later_mean += (reward.total - self.later_mean) * weight / self.later_count;
    }

    /// The mean reward of some moves together, or a half before any is tried.
    pub(super) fn mean_of(siblings: &[Self]) -> f32 {
        let (total, visits) =
            siblings.iter().fold((0.5, 1), |sum, next| (sum.0 + next.total, sum.1 + next.visits));
        (total / visits as f64) as f32
    }

    /// How much it deserves the next simulation. `usual` is the mean of it and its siblings, and
    /// `pressure` the square root of their visits.
    pub(super) fn urgency(&self, usual: f32, pressure: f32) -> f32 {
        let visits = self.visits as f32;
        let later = LATER_WEIGHT * self.later_count / (LATER_WEIGHT + self.later_count);
        let mean = (self.total as f32 + later * self.later_mean + usual) / (visits + later + 1.0);
        mean + EXPLORATION * self.prior * pressure / (visits + 1.0)
    }

    /// Orders moves from the best: by reward gathered, which takes both visits and a good mean.
    pub(super) fn before(&self, other: &Self) -> std::cmp::Ordering {
        other.total.total_cmp(&self.total)
    }

    /// The expected result; a half if it was never tried.
    pub(super) fn value(&self) -> f64 {
        if self.visits == 0 { 0.5 } else { self.rank / self.visits as f64 }
    }
}
