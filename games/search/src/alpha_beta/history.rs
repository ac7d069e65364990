//! Which quiet moves have caused cutoffs: anywhere, and after each of the last two moves.

use super::MAX_PLY;

/// Scores lie between this and its negative.
const MAX_SCORE: i32 = 1 << 13;
const SLOT_BITS: u32 = 18;
/// The start of a stretch that no move has.
const NULL_MOVE: usize = 3 << (SLOT_BITS - 1);

pub struct History {
    /// Each context has a stretch of scores, by move index. The stretches overlap, since few of
    /// their moves are ever tried.
    scores: Vec<i16>,
    /// Where the stretch of each move of the current path begins, from two plies before the root.
    path: [usize; MAX_PLY + 3],
}

impl History {
    pub fn new() -> Self {
        Self { scores: vec![0; 1 << SLOT_BITS], path: [0; MAX_PLY + 3] }
    }

    /// Notes the move that is being searched at a ply.
    pub fn enter(&mut self, ply: usize, index: u16) {
        let hash = (u32::from(index) + 1).wrapping_mul(0x9e37_79b9);
        self.path[ply + 2] = (hash >> (32 - SLOT_BITS)) as usize;
    }

    pub fn enter_null_move(&mut self, ply: usize) {
        self.path[ply + 2] = NULL_MOVE;
    }

    pub fn follows_null_move(&self, ply: usize) -> bool {
        self.path[ply + 1] == NULL_MOVE
    }

    pub fn score(&self, ply: usize, index: u16) -> i32 {
        self.slots(ply, index).map(|slot| i32::from(self.scores[slot])).iter().sum()
    }

    /// Rewards a move that caused a cutoff, or punishes one that was tried before it.
    pub fn update(&mut self, ply: usize, index: u16, depth: i32, is_best: bool) {
        let bonus = (300 * depth - 150).min(MAX_SCORE / 4);
        let change = if is_best { bonus } else { -bonus / 2 };
        for slot in self.slots(ply, index) {
            let score = &mut self.scores[slot];
            *score += (change - i32::from(*score) * change.abs() / MAX_SCORE) as i16;
        }
    }

    fn slots(&self, ply: usize, index: u16) -> [usize; 3] {
        [0, self.path[ply], self.path[ply + 1]]
            .map(|start| (start + usize::from(index)) % (1 << SLOT_BITS))
    }
}
