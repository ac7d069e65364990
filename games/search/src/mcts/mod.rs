//! Monte Carlo tree search for two to four seats, guided by the game's priors and estimates.

mod edge;
mod reward;
mod selection;
#[cfg(test)]
mod tests;
mod tree;

use teban_game::Seat;

pub use self::reward::Estimate;
use self::tree::Tree;
use crate::{Analysis, Node, Rng, SearchLimits};

/// The simulations between two calls of [`SearchLimits::stop`].
const SIMULATIONS_PER_POLL: u64 = 16;
/// Progress is first reported after this many simulations, and then at each doubling.
const FIRST_REPORT: u64 = 256;
/// The maximum number of edges in a tree, which then takes about 30 MB.
const MAX_EDGES: usize = 1 << 20;

/// What [`MonteCarlo`] needs from a game.
pub trait Guided: Node {
    /// The seat to move, which may be the one that just moved; `None` when the game is over.
    fn mover(&self) -> Option<Seat>;

    /// Adds moves, each with the logit of its being the best. Below the root it may leave out poor
    /// moves, but not all. A position must always give the same list.
    fn push_priors(&self, is_root: bool, logits: &mut Vec<(Self::Move, f32)>);

    /// The final scores that it expects.
    fn estimate(&self) -> Estimate;
}

/// A tree search from a position. A node of its budget is one simulation.
pub struct MonteCarlo<'a, G> {
    /// The position.
    pub position: &'a G,
    /// The scale of the Gumbel noise on the logits of the first moves. At 1, a search of no nodes
    /// draws a move by its prior.
    pub noise: f32,
}

impl<G: Guided> MonteCarlo<'_, G> {
    /// See [`Search::analyze`](crate::Search::analyze).
    pub fn analyze(
        &self,
        limits: SearchLimits,
        lines: usize,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        if self.position.mover().is_none() {
            return Analysis::default();
        }
        let mut rng = Rng::with_seed(limits.seed);
        let noise = || -self.noise * (-rng.f32().max(f32::MIN_POSITIVE).ln()).ln();
        let mut tree = Tree::new(self.position, lines.max(1), MAX_EDGES, noise);
        for done in 0..limits.nodes {
            if done.is_multiple_of(SIMULATIONS_PER_POLL) && (limits.stop)() {
                break;
            }
            if done >= FIRST_REPORT && done.is_power_of_two() {
                progress(&tree.analysis());
            }
            tree.simulate();
        }
        tree.analysis()
    }
}
