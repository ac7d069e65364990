//! The proof that checks which can go on for ever never mate.
//!
//! A refuge is a set of positions, the attacker to move, in which every check has an answer that
//! leads back into the set or to a position already proved safe for ever. No path enters into it.

use std::collections::{HashMap, VecDeque};

use super::after;
use super::finding::{FOREVER, Finding};
use super::proof::Prover;
use super::table::Key;
use crate::Position;

const MAX_MEMBERS: usize = 1 << 17;
const MAX_LINKS: usize = 1 << 22;

struct Member {
    position: Position,
    key: Key,
    /// Some check has no answer but to fallen members, so this one is mated too.
    fallen: bool,
    waiting: bool,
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

/// Whether a refuge that holds the position is found in about so many nodes.
pub fn exists(prover: &mut Prover, position: &Position, nodes: u64) -> Option<bool> {
    Some(build(prover, position, nodes / 2, false)? || build(prover, position, nodes / 2, true)?)
}

fn build(prover: &mut Prover, position: &Position, nodes: u64, greedy: bool) -> Option<bool> {
    let limit = prover.status.nodes.saturating_add(nodes);
    let mut refuge = Refuge { greedy, ..Refuge::default() };
    refuge.admit(position.clone(), Key::of(position, prover.attacker));
    while let Some(index) = refuge.unchecked.pop_front() {
        refuge.check(prover, index)?;
        let too_large = refuge.members.len() > MAX_MEMBERS || refuge.links > MAX_LINKS;
        if refuge.members[0].fallen || too_large || prover.status.nodes > limit {
            return Some(false);
        }
    }
    Some(true)
}

impl Refuge {
    fn admit(&mut self, position: Position, key: Key) -> u32 {
        let index = self.members.len() as u32;
        let dependants = Vec::new();
        self.members.push(Member { position, key, fallen: false, waiting: true, dependants });
        self.by_board.entry(key.board).or_default().push(index);
        self.unchecked.push_back(index);
        index
    }

    /// Finds an answer to each of a member's checks, or else has its dependants look again.
    fn check(&mut self, prover: &mut Prover, index: u32) -> Option<()> {
        self.members[index as usize].waiting = false;
        let position = self.members[index as usize].position.clone();
        for check in prover.moves(&position) {
            if !self.answer(prover, &after(&position, check), index)? {
                self.fall(index);
                break;
            }
        }
        Some(())
    }

    fn fall(&mut self, index: u32) {
        self.members[index as usize].fallen = true;
        for dependant in std::mem::take(&mut self.members[index as usize].dependants) {
            let member = &mut self.members[dependant as usize];
            if !member.fallen && !std::mem::replace(&mut member.waiting, true) {
                self.unchecked.push_front(dependant);
            }
        }
    }

    /// Whether a check has an answer: at best a known one, and otherwise the likeliest new member.
    fn answer(&mut self, prover: &mut Prover, checked: &Position, asker: u32) -> Option<bool> {
        let mut options = Vec::new();
        for reply in prover.moves(checked) {
            prover.count_node()?;
            let position = after(checked, reply);
            let key = Key::of(&position, prover.attacker);
            let safe_for = prover.table.safe_for(key);
            if safe_for == FOREVER {
                return Some(true);
            }
            if let Some(host) =
                self.find(key, |member| !member.fallen && member.key.hand.covers(key.hand))
            {
                self.link(host, asker);
                return Some(true);
            }
            let mated = matches!(prover.table.get(key, FOREVER), Some(Finding::Mate { .. }));
            if !mated
                && self
                    .find(key, |member| member.fallen && key.hand.covers(member.key.hand))
                    .is_none()
            {
                options.push((safe_for, position, key));
            }
        }
        let promise = |(safe_for, position, _): &(u16, Position, Key)| {
            let (risk, pieces) =
                (u32::from(FOREVER - safe_for), position.all_of(prover.attacker).len());
            if self.greedy { (pieces, risk) } else { (risk, pieces) }
        };
        let Some((_, position, key)) = options.into_iter().min_by_key(promise) else {
            return Some(false);
        };
        let host = self.admit(position, key);
        self.link(host, asker);
        Some(true)
    }

    fn find(&self, key: Key, suits: impl Fn(&Member) -> bool) -> Option<u32> {
        self.by_board.get(&key.board)?.iter().copied().find(|&at| suits(&self.members[at as usize]))
    }

    fn link(&mut self, host: u32, dependant: u32) {
        self.members[host as usize].dependants.push(dependant);
        self.links += 1;
    }
}
