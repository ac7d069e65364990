//! The mate solver's transposition table. It grows up to a limit, and then replaces the entries
//! that took the least work.

use super::finding::{Finding, HandCounts};
use crate::{Color, Position, history};

const WAYS: usize = 8;
const MAX_BUCKETS: usize = 1 << 18;

/// A position, split so that those that differ only in the hands can be compared.
#[derive(Clone, Copy)]
pub struct Key {
    pub board: u64,
    pub hand: HandCounts,
}

impl Key {
    pub fn of(position: &Position, attacker: Color) -> Self {
        let words = position.board_words().chain([position.side_to_move() as u128]);
        Self { board: history::hash(words), hand: HandCounts::of(position.hand(attacker)) }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    key: Key,
    /// The plies that an open finding is about.
    plies: u16,
    work: u16,
    finding: Finding,
}

impl Entry {
    /// Whether it says all that another entry of its board does.
    fn replaces(&self, other: &Self) -> bool {
        use Finding::{Mate, NoMate, Open};
        match (self.finding, other.finding) {
            (Mate { plies, min_hand }, Mate { plies: old, min_hand: hand }) => {
                plies <= old && hand.covers(min_hand)
            }
            (NoMate { plies, max_hand }, NoMate { plies: old, max_hand: hand }) => {
                plies >= old && max_hand.covers(hand)
            }
            (_, Open { .. }) => self.key.hand == other.key.hand && self.plies == other.plies,
            _ => false,
        }
    }
}

pub struct MateTable {
    buckets: Vec<[Option<Entry>; WAYS]>,
    filled: usize,
}

impl MateTable {
    pub fn new() -> Self {
        Self { buckets: vec![[None; WAYS]; 256], filled: 0 }
    }

    /// What is known about a mate within `plies`.
    pub fn get(&self, key: Key, plies: u16) -> Option<Finding> {
        let mut open = None;
        for entry in self.entries(key) {
            match entry.finding {
                found @ Finding::Mate { plies: known, min_hand }
                    if known <= plies && key.hand.covers(min_hand) =>
                {
                    return Some(found);
                }
                found @ Finding::NoMate { plies: known, max_hand }
                    if known >= plies && max_hand.covers(key.hand) =>
                {
                    return Some(found);
                }
                found @ Finding::Open { .. }
                    if entry.plies == plies && entry.key.hand == key.hand =>
                {
                    open = Some(found);
                }
                _ => {}
            }
        }
        open
    }

    /// The greatest number of plies within which a position is known to have no mate.
    pub fn no_mate_within(&self, key: Key) -> u16 {
        let plies = self.entries(key).map(|entry| match entry.finding {
            Finding::NoMate { plies, max_hand } if max_hand.covers(key.hand) => plies,
            _ => 0,
        });
        plies.max().unwrap_or(0)
    }

    pub fn put(&mut self, key: Key, plies: u16, finding: Finding, nodes: u64) {
        if self.filled > self.buckets.len() * WAYS / 4 && self.buckets.len() < MAX_BUCKETS {
            let buckets = vec![[None; WAYS]; self.buckets.len() * 4];
            let old = std::mem::replace(self, Self { buckets, filled: 0 });
            old.buckets.iter().flatten().flatten().for_each(|&entry| self.insert(entry));
        }
        self.insert(Entry { key, plies, work: nodes.try_into().unwrap_or(u16::MAX), finding });
    }

    fn insert(&mut self, mut entry: Entry) {
        let index = self.index(entry.key);
        let bucket = &mut self.buckets[index];
        for slot in bucket.iter_mut() {
            let stale = |old: &mut Entry| old.key.board == entry.key.board && entry.replaces(old);
            if let Some(old) = slot.take_if(stale) {
                entry.work = entry.work.saturating_add(old.work);
                self.filled -= 1;
            }
        }
        if let Some(slot) = bucket.iter_mut().min_by_key(|slot| slot.map(|old| old.work)) {
            self.filled += usize::from(slot.replace(entry).is_none());
        }
    }

    fn entries(&self, key: Key) -> impl Iterator<Item = &Entry> {
        let bucket = &self.buckets[self.index(key)];
        bucket.iter().flatten().filter(move |entry| entry.key.board == key.board)
    }

    fn index(&self, key: Key) -> usize {
        (key.board >> 32) as usize & (self.buckets.len() - 1)
    }
}
