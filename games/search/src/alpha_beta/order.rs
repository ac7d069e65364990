//! Which moves to try first.

use std::cmp::Reverse;

use super::{Duel, MAX_PLY};

/// Quiet moves rank between this and its negative, by their record.
const QUIET: i32 = 1 << 14;

/// What has refuted other moves so far.
pub struct Order<M> {
    killers: Vec<[Option<M>; 2]>,
    records: Vec<i16>,
}

impl<M: Copy + PartialEq> Order<M> {
    pub fn new() -> Self {
        Self { killers: vec![[None; 2]; MAX_PLY], records: vec![0; 1 << 16] }
    }

    /// The table's move, then gains, killers and the rest by their record.
    pub fn sort(&self, node: &impl Duel<Move = M>, moves: &mut [M], first: Option<M>, ply: usize) {
        moves.sort_by_cached_key(|&chosen| {
            Reverse(match node.gain(chosen) {
                _ if first == Some(chosen) => i32::MAX,
                gain @ 1.. => 2 * QUIET + gain,
                _ if self.killers[ply].contains(&Some(chosen)) => 2 * QUIET,
                gain => gain + i32::from(self.records[usize::from(node.move_index(chosen))]),
            })
        });
    }

    /// Credits the last of the moves tried, which refuted the position, and debits the others.
    pub fn learn(&mut self, node: &impl Duel<Move = M>, tried: &[M], depth: i32, ply: usize) {
        let Some((&best, others)) = tried.split_last().filter(|last| node.gain(*last.0) <= 0)
        else {
            return;
        };
        if self.killers[ply][0] != Some(best) {
            self.killers[ply] = [Some(best), self.killers[ply][0]];
        }
        let credit = (16 * depth * depth).min(QUIET / 8);
        for (chosen, change) in others.iter().map(|&other| (other, -credit)).chain([(best, credit)])
        {
            let record = &mut self.records[usize::from(node.move_index(chosen))];
            *record += (change - i32::from(*record) * credit / QUIET) as i16;
        }
    }
}
