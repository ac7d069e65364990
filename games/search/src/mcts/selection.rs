//! Which move a simulation takes: PUCT, with exploration in units of the search's own deviation.
//! The search so behaves alike in an even game, where rewards vary much, and in a decided one.

use super::edge::Edge;

/// How much a prior counts against a mean reward.
const EXPLORATION: f32 = 7.0;
/// The deviation is a moving average over about this many rewards.
const WINDOW: f32 = 1_000.0;
const MIN_DEVIATION: f32 = 0.002;

/// The moving mean and variance of one seat's rewards.
#[derive(Clone, Copy, Default)]
pub(super) struct Spread {
    count: f32,
    mean: f32,
    variance: f32,
}

impl Spread {
    pub(super) fn add(&mut self, reward: f32) {
        self.count = (self.count + 1.0).min(WINDOW);
        let step = reward - self.mean;
        self.mean += step / self.count;
        self.variance += (step * (reward - self.mean) - self.variance) / self.count;
    }

    /// It starts high, since a few rewards say little.
    fn deviation(self) -> f32 {
        (self.variance + 0.01 / (self.count + 1.0).powi(2)).sqrt().max(MIN_DEVIATION)
    }
}

/// The index of the sibling to visit. They are in the order of their priors, and are first tried
/// in that order. An untried move is expected to be as good as the others' mean.
pub(super) fn select<M>(siblings: &[Edge<M>], spread: Spread) -> usize {
    let (mut tried, mut visits, mut total) = (0, 0.0, 0.0);
    for edge in siblings.iter().take_while(|edge| edge.visits > 0) {
        tried += 1;
        visits += edge.visits as f32;
        total += edge.visits as f32 * edge.mean.total;
    }
    if tried == 0 {
        return 0;
    }
    let exploration = EXPLORATION * spread.deviation() * visits.sqrt();
    let scores = siblings.iter().take(tried + 1).map(|edge| {
        let mean = if edge.visits > 0 { edge.mean.total } else { total / visits };
        mean + exploration * edge.prior / (edge.visits as f32 + 1.0)
    });
    let best = scores.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map_or(0, |(index, _)| index)
}
