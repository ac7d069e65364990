//! What a tree knows about one move.

use std::cmp::Ordering;
use std::ops::Range;

use super::reward::Reward;

#[derive(Clone)]
pub(super) struct Edge<M> {
    pub(super) chosen: M,
    /// Whether it is the last of its siblings in the tree, though more moves are legal.
    pub(super) hides_more: bool,
    pub(super) prior: f32,
    /// The replies, as indices into the tree; empty for a leaf.
    pub(super) replies: Range<u32>,
    pub(super) visits: u32,
    /// The mean over the visits, for the seat that makes the move.
    pub(super) mean: Reward,
}

impl<M> Edge<M> {
    pub(super) fn new(chosen: M, prior: f32) -> Self {
        let mean = Reward { rank: 0.5, total: 0.5 };
        Self { chosen, hides_more: false, prior, replies: 0..0, visits: 0, mean }
    }

    pub(super) fn update(&mut self, reward: Reward) {
        self.visits = self.visits.saturating_add(1);
        let share = 1.0 / self.visits as f32;
        self.mean.total += (reward.total - self.mean.total) * share;
        self.mean.rank += (reward.rank - self.mean.rank) * share;
    }

    /// Orders moves by their visits, and then by their mean reward.
    pub(super) fn cmp_best_first(&self, other: &Self) -> Ordering {
        other.visits.cmp(&self.visits).then(other.mean.total.total_cmp(&self.mean.total))
    }
}
