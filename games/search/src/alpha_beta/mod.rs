//! Alpha-beta search for two sides that move in turn.

mod order;
mod root;
mod table;
mod tree;

use crate::{Analysis, Effort, Node, TOP_LEVEL};
use root::{Plan, Root};

/// A win on the spot. Each ply until a win takes one off.
const WIN: i32 = 30_000;
/// Scores beyond this are forced ends.
const DECISIVE: i32 = 29_000;
const MAX_DEPTH: i32 = 48;
const MAX_PLY: usize = 120;

/// For each level: its depth, its nodes, and the most by which it misjudges a move.
const LEVELS: [(i32, u64, i32); TOP_LEVEL as usize] =
    [(1, 2_000, 700), (2, 10_000, 250), (4, 40_000, 80), (7, 200_000, 20), (MAX_DEPTH, 800_000, 4)];

/// What the rules make of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has won.
    Won,
    /// It wins with an action that is not a move.
    Claims,
    /// It has lost.
    Lost,
    /// It is worth this score, with no need to look further. A draw is 0.
    Worth(i32),
}

/// A position that alpha-beta can search. A side with no move has lost.
///
/// Scores are for the side to move, within ±20,000; 100 is the smallest piece or its like.
pub trait Duel: Node<Move: PartialEq> {
    /// What identifies a position. As a number it is a hash.
    type Key: Copy + Into<u64>;

    /// Its key.
    fn key(&self) -> Self::Key;

    /// Judges it by its past, if that settles it. `history` runs from the game's start to this
    /// position, and the last `plies` of it are the search's own.
    fn verdict(&self, history: &[Self::Key], plies: usize) -> Option<Verdict>;

    /// Its score at a glance.
    fn evaluate(&self) -> i32;

    /// Whether the side to move has a threat to answer at once, so that the score means little.
    fn is_threatened(&self) -> bool;

    /// Adds the legal moves that quiescence should consider.
    fn push_captures(&self, moves: &mut Vec<Self::Move>);

    /// About how much a move wins at once: 0 if it is quiet, and less if it seems to lose.
    fn gain(&self, chosen: Self::Move) -> i32;

    /// A number under 65,536 that a move shares with the same move in other positions.
    fn move_index(&self, chosen: Self::Move) -> u16;

    /// The position if the side to move, which is not threatened, could pass.
    fn passed(&self) -> Self;
}

/// Alpha-beta from a position of an unfinished game.
pub struct AlphaBeta<'a, D: Duel> {
    /// The position.
    pub position: D,
    /// The key of every position of the game, this one last.
    pub history: &'a [D::Key],
}

impl<D: Duel> AlphaBeta<'_, D> {
    /// See [`Search::analyze`](crate::Search::analyze).
    pub fn analyze(
        &self,
        effort: Effort,
        lines: usize,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        Root::new(self, effort, Plan { lines: lines.max(1), depth: MAX_DEPTH, noise: 0 })
            .deepen(progress)
    }

    /// See [`Search::choose`](crate::Search::choose).
    pub fn choose(&self, level: u8, mut effort: Effort) -> Option<String> {
        let (depth, nodes, noise) = LEVELS[usize::from(level.clamp(1, TOP_LEVEL)) - 1];
        effort.nodes = if self.position.count_moves() > 1 { effort.nodes.min(nodes) } else { 0 };
        let analysis = Root::new(self, effort, Plan { lines: 1, depth, noise }).deepen(&mut |_| {});
        analysis.candidates.into_iter().next()?.line.into_iter().next()
    }
}

impl Verdict {
    fn score(self, ply: usize) -> i32 {
        match self {
            Self::Won => WIN - ply as i32,
            Self::Claims => WIN - ply as i32 - 1,
            Self::Lost => ply as i32 - WIN,
            Self::Worth(score) => score,
        }
    }
}
