//! The transposition table.

use super::MATE_BOUND;

const INITIAL_ENTRIES: usize = 1 << 12;
const MAX_ENTRIES: usize = 1 << 20;

/// What a search of a position found: its score lies in `lower..=upper`.
#[derive(Clone, Copy)]
pub struct Entry<M> {
    pub depth: i16,
    pub lower: i16,
    pub upper: i16,
    /// The static evaluation, unless the side to move is in check.
    pub eval: Option<i16>,
    pub best: Option<M>,
}

/// The table grows as it fills, so that a short search does not spend its time clearing it.
pub struct TranspositionTable<M> {
    slots: Vec<Option<(u64, Entry<M>)>>,
    puts: usize,
}

impl<M: Copy> TranspositionTable<M> {
    pub fn new() -> Self {
        Self { slots: vec![None; INITIAL_ENTRIES], puts: 0 }
    }

    pub fn get(&self, key: u64, ply: usize) -> Option<Entry<M>> {
        let (_, entry) = self.slots[self.slot(key)].filter(|slot| slot.0 == key)?;
        Some(entry.shifted(-(ply as i16)))
    }

    pub fn put(&mut self, key: u64, ply: usize, entry: Entry<M>) {
        self.puts += 1;
        if self.puts == self.slots.len() && self.puts < MAX_ENTRIES {
            let smaller = std::mem::replace(&mut self.slots, vec![None; 4 * self.puts]);
            smaller.into_iter().flatten().for_each(|(key, entry)| self.store(key, entry));
        }
        self.store(key, entry.shifted(ply as i16));
    }

    /// Quiescence is cheap to repeat, so its entries never replace those of a deeper search.
    fn store(&mut self, key: u64, entry: Entry<M>) {
        let slot = self.slot(key);
        if entry.depth > 0 || self.slots[slot].is_none_or(|(_, old)| old.depth <= 1) {
            self.slots[slot] = Some((key, entry));
        }
    }

    fn slot(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }
}

impl<M> Entry<M> {
    /// The bound that puts the score outside a window, if there is one.
    pub fn outside(&self, alpha: i32, beta: i32) -> Option<i32> {
        let (lower, upper) = (self.lower.into(), self.upper.into());
        (lower >= beta).then_some(lower).or((upper <= alpha).then_some(upper))
    }

    /// Converts mate scores, which the search counts from the root and the table from the position.
    fn shifted(self, plies: i16) -> Self {
        let shift = |score: i16| {
            if i32::from(score).abs() > MATE_BOUND { score + plies * score.signum() } else { score }
        };
        Self { lower: shift(self.lower), upper: shift(self.upper), ..self }
    }
}
