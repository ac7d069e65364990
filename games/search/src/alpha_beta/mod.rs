//! Alpha-beta search for two sides that move in turn.

mod history;
mod moves;
mod picker;
mod root;
mod table;
mod tree;

use crate::{Analysis, Node, SearchLimits};
use root::{Options, Root};

/// The score of an immediate win. A later win scores one less for each ply.
const WIN: i32 = 30_000;
/// A score beyond this is a forced win or loss.
const MATE_BOUND: i32 = 29_000;
/// The score that maps to a 73 % chance of winning.
pub const SCORE_SCALE: f32 = 600.0;
const MAX_DEPTH: i32 = 48;
const MAX_PLY: usize = 120;

/// How a bot is kept below full strength.
#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    /// The greatest depth, if there is a limit.
    pub depth: Option<i32>,
    /// The most nodes.
    pub nodes: u64,
    /// The most that is added at random to the score of a move.
    pub noise: i32,
}

/// The result that the rules give a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has won.
    Won,
    /// It can win with an action that is not a move, such as a declaration.
    WinsByClaim,
    /// It has lost.
    Lost,
    /// It has this score, and needs no search. A draw is 0.
    Score(i32),
}

/// A position that alpha-beta can search. A side with no move has lost.
///
/// Scores are for the side to move, within ±20,000. A pawn, or its equivalent, is 100.
pub trait Duel: Node<Move: PartialEq> {
    /// What identifies a position. As a number it is a hash.
    type Key: Copy + Into<u64>;

    /// Its key.
    fn key(&self) -> Self::Key;

    /// The verdict of the rules, such as on a repetition, if there is one. `history` runs from the
    /// game's start to this position, and its last `plies` were played by the search.
    fn verdict(&self, history: &[Self::Key], plies: usize) -> Option<Verdict>;

    /// Its static evaluation.
    fn evaluate(&self) -> i32;

    /// Whether the side to move is in check, which makes the static evaluation unreliable.
    fn is_in_check(&self) -> bool;

    /// A move that mates at once. It may miss one, but a move that it gives must mate.
    fn mate_in_one(&self) -> Option<Self::Move>;

    /// The line of a mate that is proved within the limits, by a search that may go far deeper than
    /// alpha-beta. `history` is as for [`verdict`](Self::verdict).
    fn prove_mate(&self, history: &[Self::Key], limits: SearchLimits) -> Option<Vec<Self::Move>>;

    /// Adds the legal moves that quiescence should consider.
    fn push_captures(&self, moves: &mut Vec<Self::Move>);

    /// Visits every other legal move, with the logit of its being the best. `scratch` is empty.
    fn visit_quiets(&self, scratch: &mut Vec<Self::Move>, visit: impl FnMut(Self::Move, f32));

    /// The material that a move takes, which is 0 if and only if it is quiet.
    fn gain(&self, chosen: Self::Move) -> i32;

    /// The material that a move wins or loses once the captures on its square have ended.
    fn exchange(&self, chosen: Self::Move) -> i32;

    /// The move's index in the history table, which is the same in every position.
    fn move_index(&self, chosen: Self::Move) -> u16;

    /// The position after the side to move passes. It is not called in check.
    fn after_null_move(&self) -> Self;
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
        limits: SearchLimits,
        lines: usize,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        Root::new(self, limits, Options { lines: lines.max(1), depth: MAX_DEPTH, noise: 0 })
            .deepen(progress)
    }

    /// See [`Search::choose`](crate::Search::choose).
    pub fn choose(&self, handicap: Handicap, mut limits: SearchLimits) -> Option<String> {
        let (Handicap { nodes, noise, .. }, depth) =
            (handicap, handicap.depth.unwrap_or(MAX_DEPTH));
        limits.nodes = if self.position.count_moves() > 1 { limits.nodes.min(nodes) } else { 0 };
        let analysis =
            Root::new(self, limits, Options { lines: 1, depth, noise }).deepen(&mut |_| {});
        analysis.candidates.into_iter().next()?.line.into_iter().next()
    }
}

impl Verdict {
    fn score(self, ply: usize) -> i32 {
        match self {
            Self::Won => WIN - ply as i32,
            Self::WinsByClaim => WIN - ply as i32 - 1,
            Self::Lost => ply as i32 - WIN,
            Self::Score(score) => score,
        }
    }
}
