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

    fn store(&mut self, key: u64, entry: Entry<M>) {
        let slot = self.slot(key);
        self.slots[slot] = Some((key, entry));
    }

    fn slot(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }
}

impl<M> Entry<M> {
    /// Converts mate scores, which the search counts from the root and the table from the position.
    fn shifted(self, plies: i16) -> Self {
        let shift = |score: i16| {
            if i32::from(score).abs() > MATE_BOUND { score + plies * score.signum() } else { score }
        };
        Self { lower: shift(self.lower), upper: shift(self.upper), ..self }
    }
}
