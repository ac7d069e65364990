//! The mate solver's transposition table, with linear probing. It grows up to a limit, and then
//! forgets the entries that took the least work.

use super::finding::{ANY_LENGTH, Finding, HandCounts};
use super::key::Key;

const INITIAL_SLOTS: usize = 1 << 11;
const MAX_SLOTS: usize = 1 << 21;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Mate,
    NoMate,
    Open,
    /// Open, and found to repeat on some path.
    Looping,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Entry {
    /// The hand is the least for a mate, the most for no mate, and otherwise the exact one.
    key: Key,
    state: State,
    plies: u16,
    /// The least depth at which an open position was reached.
    depth: u16,
    work: u16,
    proof: u32,
    disproof: u32,
}

impl Entry {
    /// Whether it says all that another entry of its board does.
    fn replaces(&self, other: &Self) -> bool {
        let (hand, old) = (self.key.hand, other.key.hand);
        match (self.state, other.state) {
            (State::Mate, State::NoMate) | (State::NoMate, State::Mate) => false,
            (State::Mate, _) => self.plies <= other.plies && old.covers(hand),
            (State::NoMate, _) => self.plies >= other.plies && hand.covers(old),
            (_, State::Open | State::Looping) => hand == old && self.plies == other.plies,
            _ => false,
        }
    }
}

/// What the table says about a position.
#[derive(Clone, Copy)]
pub struct Known {
    pub finding: Finding,
    /// The least depth at which it was searched; `None` if it never was.
    pub depth: Option<u16>,
    pub is_looping: bool,
}

pub struct MateTable {
    slots: Vec<Option<Entry>>,
    filled: usize,
}

impl MateTable {
    pub fn new() -> Self {
        Self { slots: vec![None; INITIAL_SLOTS], filled: 0 }
    }

    /// What is known about a mate within `plies`. Of several mates it gives the shortest. An open
    /// position is at least as hard to prove as with a larger hand, and to disprove as with a smaller.
    #[inline(always)]
    pub fn get(&self, key: Key, plies: u16, depth: u16) -> Known {
        let (mut proof, mut disproof, mut mate) = (0, 0, None::<&Entry>);
        let mut known =
            Known { finding: Finding::Open { proof, disproof }, depth: None, is_looping: false };
        for entry in self.entries(key) {
            let (has_more, has_less) =
                (key.hand.covers(entry.key.hand), entry.key.hand.covers(key.hand));
            match entry.state {
                State::Mate if has_more && entry.plies <= mate.map_or(plies, |mate| mate.plies) => {
                    mate = Some(entry);
                }
                State::NoMate if has_less && entry.plies >= plies => {
                    let finding = Finding::NoMate { plies: entry.plies, max_hand: entry.key.hand };
                    return Known { finding, ..known };
                }
                State::Open | State::Looping if entry.plies == plies => {
                    let is_same = has_more && has_less;
                    if is_same {
                        (known.depth, known.is_looping) =
                            (Some(entry.depth), entry.state == State::Looping);
                    }
                    // The numbers of a position nearer the root may include this one's own.
                    if is_same || entry.depth >= depth {
                        proof = proof.max(entry.proof * u32::from(has_less));
                        disproof = disproof.max(entry.disproof * u32::from(has_more));
                    }
                }
                _ => {}
            }
        }
        known.finding = mate.map_or(Finding::Open { proof, disproof }, |mate| Finding::Mate {
            plies: mate.plies,
            min_hand: mate.key.hand,
        });
        known
    }

    /// Reads the first slot of each key. These reads wait for memory together, and the lookups
    /// that follow would wait one by one.
    #[inline(always)]
    pub fn prefetch(&self, keys: impl Iterator<Item = Key>) {
        std::hint::black_box(keys.filter(|&key| self.slots[self.home(key)].is_some()).count());
    }

    /// The length of the shortest mate that is known.
    pub fn mate_length(&self, key: Key) -> Option<u16> {
        match self.get(key, ANY_LENGTH, 0).finding {
            Finding::Mate { plies, .. } => Some(plies),
            _ => None,
        }
    }

    /// The greatest number of plies within which a position is known to have no mate.
    pub fn no_mate_within(&self, key: Key) -> u16 {
        let holds =
            |entry: &&Entry| entry.state == State::NoMate && entry.key.hand.covers(key.hand);
        self.entries(key).filter(holds).map(|entry| entry.plies).max().unwrap_or(0)
    }

    pub fn put(&mut self, key: Key, plies: u16, depth: u16, finding: Finding, nodes: u64) {
        let with = |hand: HandCounts| Key { hand, ..key };
        let (key, state, plies, proof, disproof) = match finding {
            Finding::Mate { plies, min_hand } => (with(min_hand), State::Mate, plies, 0, 0),
            Finding::NoMate { plies, max_hand } => (with(max_hand), State::NoMate, plies, 0, 0),
            Finding::Open { proof, disproof } => (key, State::Open, plies, proof, disproof),
            Finding::Repeats { .. } => (key, State::Looping, plies, 1, 1),
        };
        // A mate is needed again for the main line, and costs more to find again than it seems to.
        let work = (nodes << (3 * u8::from(state == State::Mate))).try_into().unwrap_or(u16::MAX);
        if self.filled > self.slots.len() / if self.slots.len() < MAX_SLOTS { 4 } else { 2 } {
            self.make_room();
        }
        let mut entry = Entry { key, state, plies, depth, work, proof, disproof };
        let mut index = self.home(key);
        while let Some(old) = &self.slots[index] {
            if old.key.board == key.board && entry.replaces(old) {
                entry.work = entry.work.saturating_add(old.work);
                entry.depth = entry.depth.min(old.depth);
                if state == State::Open {
                    entry.state = old.state;
                }
                break;
            }
            index = self.next(index);
        }
        self.filled += usize::from(self.slots[index].replace(entry).is_none());
    }

    fn make_room(&mut self) {
        if self.slots.len() < MAX_SLOTS {
            let larger = vec![None; 4 * self.slots.len()];
            let old = std::mem::replace(&mut self.slots, larger);
            return old.into_iter().flatten().for_each(|entry| self.append(entry));
        }
        let mut sample: Vec<_> =
            self.slots.iter().flatten().take(4096).map(|entry| entry.work).collect();
        let middle = sample.len() / 2;
        let median = *sample.select_nth_unstable(middle).1;
        // From an empty slot on, no entry is moved before one that lies between it and its home.
        let start = self.slots.iter().position(Option::is_none).unwrap_or(0);
        for index in (start..self.slots.len()).chain(0..start) {
            match self.slots[index].take() {
                Some(entry) if entry.work > median => self.append(entry),
                Some(_) => self.filled -= 1,
                None => {}
            }
        }
    }

    fn append(&mut self, entry: Entry) {
        let mut index = self.home(entry.key);
        while self.slots[index].is_some() {
            index = self.next(index);
        }
        self.slots[index] = Some(entry);
    }

    #[inline(always)]
    fn entries(&self, key: Key) -> impl Iterator<Item = &Entry> {
        let indices = std::iter::successors(Some(self.home(key)), |&index| Some(self.next(index)));
        let run = indices.map_while(|index| self.slots[index].as_ref());
        run.filter(move |entry| entry.key.board == key.board)
    }

    #[inline(always)]
    fn home(&self, key: Key) -> usize {
        (key.board >> 32) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    fn next(&self, index: usize) -> usize {
        (index + 1) & (self.slots.len() - 1)
    }
}
