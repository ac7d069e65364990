//! Monte Carlo tree search for two to four seats, guided by the game's priors and playouts.

mod edge;
mod reward;
#[cfg(test)]
mod tests;
mod tree;

use teban_game::Seat;

use self::tree::Tree;
use crate::{Analysis, Node, Rng, SearchLimits};

/// The simulations between two calls of [`SearchLimits::stop`].
const SIMULATIONS_PER_POLL: u64 = 8;
/// Progress is first reported after this many simulations, and then at each doubling.
const FIRST_REPORT: u64 = 256;
/// The maximum number of edges in a tree, which then takes about 30 MB.
const MAX_EDGES: usize = 1 << 19;

/// The priors, playouts and scores that [`monte_carlo`] needs from a game.
pub trait Guided: Node {
    /// Every [`key`](Self::key) is below this.
    const KEYS: usize;
    /// A lead in score that counts as clear. It earns half of the reward for margin.
    const CLEAR_LEAD: f32;

    /// The seat to move, which may be the one that just moved; `None` when the game is over.
    fn mover(&self) -> Option<Seat>;

    /// Adds every legal move with a positive weight: how likely it is to be the best.
    fn push_priors(&self, priors: &mut Vec<(Self::Move, f32)>);

    /// A number for a move of the side to move, the same whenever that side makes it.
    fn key(&self, chosen: Self::Move) -> u32;

    /// Plays to the end, quickly and plausibly, and adds each move's key to `keys`.
    fn play_out(&mut self, rng: &mut Rng, keys: &mut Vec<u32>);

    /// The number of seats, from 2 to [`MAX_SEATS`](crate::MAX_SEATS), with those that have withdrawn.
    fn seats(&self) -> usize;

    /// A seat's score, the higher the better; `None` if it has withdrawn.
    fn final_score(&self, seat: Seat) -> Option<f32>;
}

/// Does the work of [`Search::analyze`](crate::Search::analyze). A node is one simulation.
pub fn monte_carlo<G: Guided>(
    position: &G,
    limits: SearchLimits,
    lines: usize,
    progress: &mut dyn FnMut(&Analysis),
) -> Analysis {
    if position.mover().is_none() {
        return Analysis::default();
    }
    let mut tree = Tree::new(position, lines.max(1), MAX_EDGES);
    let mut rng = Rng::with_seed(limits.seed);
    for done in 0..limits.nodes {
        if done.is_multiple_of(SIMULATIONS_PER_POLL) && (limits.stop)() {
            break;
        }
        if done >= FIRST_REPORT && done.is_power_of_two() {
            progress(&tree.analysis());
        }
        tree.simulate(&mut rng);
    }
    tree.analysis()
}
