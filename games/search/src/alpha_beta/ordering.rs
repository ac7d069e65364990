//! Which moves to try first.

use std::cmp::Reverse;

use super::{Duel, MAX_PLY};

/// History scores lie between this and its negative.
const MAX_HISTORY: i32 = 1 << 14;

/// The killer moves and the history heuristic.
pub struct MoveOrdering<M> {
    killers: Vec<[Option<M>; 2]>,
    history: Vec<i16>,
}

impl<M: Copy + PartialEq> MoveOrdering<M> {
    pub fn new() -> Self {
        Self { killers: vec![[None; 2]; MAX_PLY], history: vec![0; 1 << 16] }
    }

    /// Puts the transposition table's move first, then winning captures, killers, and the rest by
    /// their history scores.
    pub fn sort(&self, node: &impl Duel<Move = M>, moves: &mut [M], first: Option<M>, ply: usize) {
        moves.sort_by_cached_key(|&chosen| {
            Reverse(match node.gain(chosen) {
                _ if first == Some(chosen) => i32::MAX,
                gain @ 1.. => 2 * MAX_HISTORY + gain,
                _ if self.killers[ply].contains(&Some(chosen)) => 2 * MAX_HISTORY,
                gain => gain + i32::from(self.history[usize::from(node.move_index(chosen))]),
            })
        });
    }

    /// Raises the history score of the last move tried, which caused a cutoff, and lowers those of
    /// the others.
    pub fn on_cutoff(&mut self, node: &impl Duel<Move = M>, tried: &[M], depth: i32, ply: usize) {
        let Some((&best, others)) = tried.split_last().filter(|last| node.gain(*last.0) <= 0)
        else {
            return;
        };
        if self.killers[ply][0] != Some(best) {
            self.killers[ply] = [Some(best), self.killers[ply][0]];
        }
        let bonus = (16 * depth * depth).min(MAX_HISTORY / 8);
        for (chosen, change) in others.iter().map(|&other| (other, -bonus)).chain([(best, bonus)]) {
            let score = &mut self.history[usize::from(node.move_index(chosen))];
            *score += (change - i32::from(*score) * bonus / MAX_HISTORY) as i16;
        }
    }
}
