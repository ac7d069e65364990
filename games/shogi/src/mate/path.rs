//! The positions from the root to the one that is being searched, and what depends on them.

use std::collections::HashMap;

use super::key::Key;

const FILTER: usize = 1 << 12;
const MAX_LOOPS: usize = 1 << 18;

pub struct Path {
    /// Each position, with a hash of the whole path up to it.
    steps: Vec<(Key, u64)>,
    /// How many of the boards fall into each slot. It saves most searches of the path.
    filter: Vec<u16>,
    /// By the hash of a path, the depth to which the defender can return from its end.
    loops: HashMap<u64, u16>,
}

impl Path {
    pub fn new() -> Self {
        Self { steps: Vec::new(), filter: vec![0; FILTER], loops: HashMap::new() }
    }

    /// The depth of the last position. That of the root is 1.
    pub fn depth(&self) -> u16 {
        self.steps.len() as u16
    }

    pub fn push(&mut self, key: Key) {
        self.steps.push((key, self.hash_with(key)));
        self.filter[key.board as usize % FILTER] += 1;
    }

    pub fn pop(&mut self) {
        if let Some((key, _)) = self.steps.pop() {
            self.filter[key.board as usize % FILTER] -= 1;
        }
    }

    /// The depth of a position with the same board, in which the attacker held as much or more.
    /// A shortest mate never comes back to one.
    #[inline(always)]
    pub fn repeated(&self, key: Key) -> Option<u16> {
        let is_as_good =
            |(old, _): &(Key, u64)| old.board == key.board && old.hand.covers(key.hand);
        (self.filter[key.board as usize % FILTER] > 0).then_some(())?;
        Some(self.steps.iter().rposition(is_as_good)? as u16 + 1)
    }

    /// Notes that a position that comes next can be made to return to a depth.
    pub fn add_loop(&mut self, key: Key, depth: u16) {
        if self.loops.len() == MAX_LOOPS {
            self.loops.clear();
        }
        self.loops.insert(self.hash_with(key), depth);
    }

    pub fn known_loop(&self, key: Key) -> Option<u16> {
        self.loops.get(&self.hash_with(key)).copied()
    }

    fn hash_with(&self, key: Key) -> u64 {
        let before = self.steps.last().map_or(0, |step| step.1);
        (before.rotate_left(23) ^ key.board ^ key.hand.bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}
