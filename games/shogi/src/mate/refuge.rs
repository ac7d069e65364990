//! The proof that checks which can go on for ever never mate.
//!
//! A refuge is a set of positions, with the attacker to move, in which every check has an answer
//! that leads back into the set or to a position that is proved to have no mate. This does not
//! depend on the path to a position.

use std::collections::{HashMap, VecDeque};

use super::after;
use super::finding::ANY_LENGTH;
use super::key::Key;
use super::proof::Prover;
use crate::Position;

const MAX_MEMBERS: usize = 1 << 17;
const MAX_LINKS: usize = 1 << 22;

struct Member {
    position: Position,
    key: Key,
    /// Some check can only be answered by going to a refuted member, so this one is refuted too.
    refuted: bool,
    queued: bool,
    /// The members that answer a check by coming here.
    dependants: Vec<u32>,
}

#[derive(Default)]
struct Refuge {
    members: Vec<Member>,
    by_board: HashMap<u64, Vec<u32>>,
    unchecked: VecDeque<u32>,
    links: usize,
    /// Whether the defender prefers a capture, so that checks run out, to the answer that is
    /// known to last longest. Each way finds refuges that the other misses.
    greedy: bool,
}

/// Whether a refuge that holds the position is found in about `nodes` nodes.
pub fn exists(prover: &mut Prover, position: &Position, nodes: u64) -> Option<bool> {
    Some(build(prover, position, nodes / 2, false)? || build(prover, position, nodes / 2, true)?)
}

fn build(prover: &mut Prover, position: &Position, nodes: u64, greedy: bool) -> Option<bool> {
    let limit = prover.budget.nodes().saturating_add(nodes);
    let mut refuge = Refuge { greedy, ..Refuge::default() };
    refuge.insert(position.clone(), prover.key(position));
    while let Some(index) = refuge.unchecked.pop_front() {
        refuge.check(prover, index)?;
        let too_large = refuge.members.len() > MAX_MEMBERS || refuge.links > MAX_LINKS;
        if refuge.members[0].refuted || too_large || prover.budget.nodes() > limit {
            return Some(false);
        }
    }
    Some(true)
}

impl Refuge {
    fn insert(&mut self, position: Position, key: Key) -> u32 {
        let index = self.members.len() as u32;
        let dependants = Vec::new();
        self.members.push(Member { position, key, refuted: false, queued: true, dependants });
        self.by_board.entry(key.board).or_default().push(index);
        self.unchecked.push_back(index);
        index
    }

    /// Finds an answer to each of a member's checks, or else has its dependants look again.
    fn check(&mut self, prover: &mut Prover, index: u32) -> Option<()> {
        self.members[index as usize].queued = false;
        let position = self.members[index as usize].position.clone();
        for check in prover.moves(&position) {
            if !self.answer(prover, &after(&position, check), index)? {
                self.refute(index);
                break;
            }
        }
        Some(())
    }

    fn refute(&mut self, index: u32) {
        self.members[index as usize].refuted = true;
        for dependant in std::mem::take(&mut self.members[index as usize].dependants) {
            let member = &mut self.members[dependant as usize];
            if !member.refuted && !std::mem::replace(&mut member.queued, true) {
                self.unchecked.push_front(dependant);
            }
        }
    }

    /// Whether a check has an answer: at best a known one, and otherwise the likeliest new member.
    fn answer(&mut self, prover: &mut Prover, checked: &Position, dependant: u32) -> Option<bool> {
        let mut options = Vec::new();
        for reply in prover.moves(checked) {
            prover.budget.count_node()?;
            let position = after(checked, reply);
            let key = prover.key(&position);
            let no_mate_within = prover.table.no_mate_within(key);
            if no_mate_within == ANY_LENGTH {
                return Some(true);
            }
            let holds = |member: &Member| !member.refuted && member.key.hand.covers(key.hand);
            if let Some(target) = self.find(key, holds) {
                self.link(target, dependant);
                return Some(true);
            }
            let mated = prover.table.mate_length(key).is_some();
            let fails = |member: &Member| member.refuted && key.hand.covers(member.key.hand);
            if !mated && self.find(key, fails).is_none() {
                options.push((no_mate_within, position, key));
            }
        }
        let priority = |(no_mate_within, position, _): &(u16, Position, Key)| {
            let (risk, pieces) =
                (u32::from(ANY_LENGTH - no_mate_within), position.all_of(prover.attacker).len());
            if self.greedy { (pieces, risk) } else { (risk, pieces) }
        };
        let Some((_, position, key)) = options.into_iter().min_by_key(priority) else {
            return Some(false);
        };
        let target = self.insert(position, key);
        self.link(target, dependant);
        Some(true)
    }

    fn find(&self, key: Key, predicate: impl Fn(&Member) -> bool) -> Option<u32> {
        let indices = self.by_board.get(&key.board)?;
        indices.iter().copied().find(|&at| predicate(&self.members[at as usize]))
    }

    fn link(&mut self, target: u32, dependant: u32) {
        self.members[target as usize].dependants.push(dependant);
        self.links += 1;
    }
}
