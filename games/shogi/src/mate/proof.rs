//! Depth-first proof-number search for a mate within a given number of plies. Each function returns
//! `None` once a limit is reached.

use teban_search::{MateProgress, Node, SearchLimits};

use super::after;
use super::finding::{Finding, HandCounts, INFINITE};
use super::table::{Key, MateTable};
use crate::{Color, Move, Position, Source};

const NODES_PER_POLL: u64 = 1 << 10;
const NODES_PER_REPORT: u64 = 1 << 18;

pub struct Prover<'a> {
    pub attacker: Color,
    pub table: MateTable,
    pub status: MateProgress,
    limits: SearchLimits<'a>,
    progress: &'a mut dyn FnMut(MateProgress),
    replies: Vec<Move>,
}

impl<'a> Prover<'a> {
    pub fn new(
        attacker: Color,
        limits: SearchLimits<'a>,
        progress: &'a mut dyn FnMut(MateProgress),
    ) -> Self {
        let (table, status) = (MateTable::new(), MateProgress::default());
        Self { attacker, table, status, limits, progress, replies: Vec::new() }
    }

    pub fn report(&mut self) {
        (self.progress)(self.status);
    }

    pub fn count_node(&mut self) -> Option<()> {
        let nodes = self.status.nodes;
        if nodes >= self.limits.nodes
            || (nodes.is_multiple_of(NODES_PER_POLL) && (self.limits.stop)())
        {
            return None;
        }
        self.status.nodes += 1;
        if self.status.nodes.is_multiple_of(NODES_PER_REPORT) {
            self.report();
        }
        Some(())
    }

    /// The attacker's checks, or all the defender's moves.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::with_capacity(32);
        if position.side_to_move() == self.attacker {
            position.push_checks(&mut moves);
        } else {
            position.push_moves(&mut moves);
        }
        moves
    }

    /// Decides whether there is a mate within `plies`.
    pub fn decide(&mut self, position: &Position, plies: u16) -> Option<Finding> {
        self.count_node()?;
        match self.probe(position, plies) {
            Finding::Open { .. } => self.search(position, plies, (INFINITE, INFINITE)),
            settled => Some(settled),
        }
    }

    /// What is known of a position without a search, from the table or from its legal moves.
    pub fn probe(&mut self, position: &Position, plies: u16) -> Finding {
        let key = || Key::of(position, self.attacker);
        if let Some(known) = (plies > 0).then(|| self.table.get(key(), plies)).flatten() {
            return known;
        }
        if position.side_to_move() == self.attacker {
            return Finding::Open { proof: 1, disproof: 1 };
        }
        if plies == 0 && position.king_can_step() {
            return Finding::NoMate { plies, max_hand: HandCounts::ANY };
        }
        self.replies.clear();
        position.push_moves(&mut self.replies);
        match self.replies.first() {
            None => Finding::mated(position, std::iter::empty()),
            Some(&reply) if plies == 0 => {
                Finding::NoMate { plies, max_hand: HandCounts::ANY.allowing(position, reply) }
            }
            Some(_) => {
                let drops = self.replies.iter().filter(|&&reply| is_drop(reply)).count();
                let proof = (self.replies.len() - drops + drops.min(1)) as u32;
                Finding::Open { proof, disproof: 1 }
            }
        }
    }

    /// Searches an open position until it is solved, or the mover's cost of success or of failure
    /// reaches its bound.
    fn search(&mut self, position: &Position, plies: u16, bounds: (u32, u32)) -> Option<Finding> {
        let (attacks, start) = (position.side_to_move() == self.attacker, self.status.nodes);
        let moves = self.moves(position);
        let mut children = Vec::with_capacity(moves.len());
        for chosen in moves {
            self.count_node()?;
            let finding = match self.probe(&after(position, chosen), plies - 1) {
                Finding::Open { proof: 1, disproof: 1 } if !attacks => estimate(position, chosen),
                finding => finding,
            };
            children.push((chosen, finding));
            if finding.costs(attacks).0 == 0 {
                break;
            }
        }
        let finding = loop {
            let Costs { best, success, runner_up, failure } = Costs::of(&children, attacks);
            let attacker = self.attacker;
            let back =
                |&(chosen, child): &(Move, Finding)| child.through(position, chosen, attacker);
            if success == 0 {
                break back(&children[best]);
            } else if failure == 0 && attacks {
                break Finding::escaped(position, children.iter().map(back));
            } else if failure == 0 {
                break Finding::mated(position, children.iter().map(back));
            } else if success >= bounds.0 || failure >= bounds.1 {
                let (proof, disproof) =
                    if attacks { (success, failure) } else { (failure, success) };
                break Finding::Open { proof, disproof };
            }
            // Staying a little past the runner-up saves much switching between the two.
            let until = bounds.0.min(runner_up + runner_up / 2 + 2);
            let spare = bounds.1 - failure + children[best].1.costs(attacks).1;
            let child = after(position, children[best].0);
            self.count_node()?;
            children[best].1 = match self.table.get(Key::of(&child, attacker), plies - 1) {
                None | Some(Finding::Open { .. }) => {
                    self.search(&child, plies - 1, (spare, until))?
                }
                Some(settled) => settled,
            };
        };
        self.table.put(Key::of(position, self.attacker), plies, finding, self.status.nodes - start);
        Some(finding)
    }
}

/// The mover's costs over all its moves.
struct Costs {
    best: usize,
    success: u32,
    runner_up: u32,
    failure: u32,
}

impl Costs {
    fn of(children: &[(Move, Finding)], attacks: bool) -> Self {
        let mut costs = Self { best: 0, success: INFINITE, runner_up: INFINITE, failure: 0 };
        let mut interposition = 0;
        for (index, &(chosen, finding)) in children.iter().enumerate() {
            let (success, failure) = finding.costs(attacks);
            costs.runner_up = costs.runner_up.min(success.max(costs.success));
            if success < costs.success {
                (costs.best, costs.success) = (index, success);
            }
            // One proof usually refutes all interpositions, so only the hardest counts.
            if !attacks && is_drop(chosen) {
                interposition = interposition.max(failure);
            } else {
                costs.failure = costs.failure.saturating_add(failure);
            }
        }
        costs.failure = costs.failure.saturating_add(interposition).min(INFINITE - 1);
        costs
    }
}

/// The costs of an unexplored reply: a capture is likeliest to escape, and an interposition least.
fn estimate(position: &Position, reply: Move) -> Finding {
    let (proof, disproof) = match reply.from {
        _ if position.piece_at(reply.to).is_some() => (2, 1),
        Source::Board(from) if position.king(position.side_to_move()) == Some(from) => (1, 2),
        _ => (1, 4),
    };
    Finding::Open { proof, disproof }
}

fn is_drop(chosen: Move) -> bool {
    matches!(chosen.from, Source::Hand(_))
}
