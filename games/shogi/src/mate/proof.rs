//! Depth-first proof-number search, for a mate within a number of plies or of any length. Each
//! function returns `None` once a limit is reached.
//!
//! A mate never depends on the path to a position. Nor does "no mate within n plies", so only the
//! search without a bound has to look for repetitions.

use teban_search::{Cpu, Node};

use super::budget::Budget;
use super::children::{self, Child, Costs};
use super::estimate::{self, Siege};
use super::finding::{ANY_LENGTH, Finding, HandCounts, INFINITE};
use super::key::Key;
use super::path::Path;
use super::table::MateTable;
use super::{MAX_PLIES, after, mate_in_one};
use crate::{Color, Move, Position};

pub struct Prover<'a> {
    pub attacker: Color,
    pub table: MateTable,
    pub budget: Budget<'a>,
    path: Path,
}

/// A position to search, and when to come back.
#[derive(Clone, Copy)]
struct Task {
    key: Key,
    plies: u16,
    /// Limits on the mover's costs of success and of failure.
    bounds: (u32, u32),
    /// Go on past the limits until a new position is searched. In a cycle, costs rise without any
    /// work, and would keep the search out for ever (Kishimoto, 2010).
    must_progress: bool,
}

impl<'a> Prover<'a> {
    pub fn new(attacker: Color, budget: Budget<'a>) -> Self {
        Self { attacker, table: MateTable::new(), budget, path: Path::new() }
    }

    pub fn key(&self, position: &Position) -> Key {
        Key::of(position, self.attacker)
    }

    /// The attacker's checks, or all the defender's moves.
    #[inline(always)]
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::with_capacity(32);
        if position.side_to_move() == self.attacker {
            position.push_checks(&mut moves);
        } else {
            position.generate(&mut moves);
        }
        moves
    }

    /// Decides whether there is a mate within `plies`. For a mate of any length it may end with
    /// [`Finding::Repeats`], if the lines grow too long.
    pub fn decide(&mut self, position: &Position, plies: u16) -> Option<Finding> {
        let key = self.key(position);
        loop {
            self.budget.count_node()?;
            let task = Task { key, plies, bounds: (INFINITE, INFINITE), must_progress: false };
            match self.search(position, task)? {
                Finding::Open { .. } => {}
                settled => return Some(settled),
            }
        }
    }

    /// The same with at most `nodes` nodes, after which the answer is [`Finding::Open`].
    pub fn attempt(&mut self, position: &Position, plies: u16, nodes: u64) -> Option<Finding> {
        let open = Finding::Open { proof: 1, disproof: 1 };
        Some(self.within(nodes, |prover| prover.decide(position, plies))?.unwrap_or(open))
    }

    /// Does some work with at most `nodes` nodes. The inner `None` says that they were too few.
    pub fn within<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<Option<T>> {
        let outer = self.budget.narrow(nodes);
        let result = work(self);
        self.budget.restore(outer);
        (result.is_some() || !self.budget.is_spent()).then_some(result)
    }

    fn search(&mut self, position: &Position, task: Task) -> Option<Finding> {
        let (start, depth) = (self.budget.nodes(), self.path.depth() + 1);
        let known = self.table.get(task.key, task.plies, depth);
        if !matches!(known.finding, Finding::Open { .. }) {
            return Some(known.finding);
        }
        let must_progress = task.must_progress && known.depth.is_some();
        self.path.push(task.key);
        let finding = Cpu::best().run(
            #[inline(always)]
            || match known.depth.is_none().then(|| self.at_a_glance(position, task)).flatten() {
                None => self.search_moves(position, Task { must_progress, ..task }),
                settled => settled,
            },
        );
        self.path.pop();
        let finding = match finding? {
            // The loop closes here, so it is there on every path.
            Finding::Repeats { depth: to } if to >= depth => {
                Finding::NoMate { plies: ANY_LENGTH, max_hand: task.key.hand }
            }
            Finding::Repeats { depth } => {
                self.path.add_loop(task.key, depth);
                Finding::Repeats { depth }
            }
            finding => finding,
        };
        self.table.put(task.key, task.plies, depth, finding, self.budget.nodes() - start);
        Some(finding)
    }

    #[inline(always)]
    fn at_a_glance(&self, position: &Position, task: Task) -> Option<Finding> {
        if self.path.depth() > MAX_PLIES {
            return Some(Finding::Repeats { depth: 0 });
        } else if position.side_to_move() != self.attacker {
            return (task.plies == 0).then(|| mated_or_not(position));
        }
        let mate = mate_in_one(position)?;
        Some(Finding::mated(&after(position, mate), [].into_iter()).through(
            position,
            mate,
            self.attacker,
        ))
    }

    #[inline(always)]
    fn search_moves(&mut self, position: &Position, mut task: Task) -> Option<Finding> {
        let attacks = position.side_to_move() == self.attacker;
        let plies = if task.plies == ANY_LENGTH { ANY_LENGTH } else { task.plies - 1 };
        let mut waiting = self.moves(position);
        if !attacks {
            // Drops come last, and the cheapest piece is the likeliest to save the king.
            waiting.reverse();
        }
        if task.plies > 1 {
            self.table
                .prefetch(waiting.iter().map(|&chosen| task.key.after(position, chosen, attacks)));
        }
        let mut children = Vec::with_capacity(waiting.len());
        self.add_children(position, &mut task, &mut waiting, &mut children)?;
        loop {
            let Costs { best, success, runner_up, failure, others } = Costs::of(&children, attacks);
            if success == 0 || failure == 0 {
                return Some(self.conclude(position, &children));
            } else if task.must_progress {
                task.bounds = (task.bounds.0.max(success + 1), task.bounds.1.max(failure + 1));
            } else if success >= task.bounds.0 || failure >= task.bounds.1 {
                let (proof, disproof) =
                    if attacks { (success, failure) } else { (failure, success) };
                return Some(Finding::Open { proof, disproof });
            }
            // Staying a little past the runner-up saves much switching between the two.
            let until = task.bounds.0.min(runner_up + runner_up / 4 + 1);
            let Child { chosen, key, .. } = children[best];
            let next = Task { key, plies, bounds: (task.bounds.1 - others, until), ..task };
            self.budget.count_node()?;
            children[best].finding = self.search(&after(position, chosen), next)?;
            task.must_progress = false;
            if children[best].finding.costs(attacks).1 == 0 && !waiting.is_empty() {
                self.add_children(position, &mut task, &mut waiting, &mut children)?;
            }
        }
    }

    /// Looks up each waiting move whose group has no open child.
    #[inline(always)]
    fn add_children(
        &mut self,
        position: &Position,
        task: &mut Task,
        waiting: &mut Vec<Move>,
        children: &mut Vec<Child>,
    ) -> Option<()> {
        let attacks = position.side_to_move() == self.attacker;
        let (depth, mut kept, mut siege) = (self.path.depth() + 1, 0, None);
        for index in 0..waiting.len() {
            let (chosen, group) =
                (waiting[index], children::group(position, waiting[index], attacks));
            let leads = |child: &Child| {
                child.group == group && matches!(child.finding, Finding::Open { .. })
            };
            if group.is_some() && children.iter().any(leads) {
                waiting[kept] = chosen;
                kept += 1;
                continue;
            }
            self.budget.count_node()?;
            let key = task.key.after(position, chosen, attacks);
            let is_unbounded = task.plies == ANY_LENGTH;
            let finding = if task.plies == 1 {
                mated_or_not(&after(position, chosen))
            } else {
                let known = self.table.get(key, task.plies - u16::from(!is_unbounded), depth);
                let repeats = || {
                    self.path
                        .repeated(key)
                        .or_else(|| known.is_looping.then(|| self.path.known_loop(key))?)
                };
                match known.finding {
                    Finding::Open { .. } if is_unbounded && let Some(depth) = repeats() => {
                        Finding::Repeats { depth }
                    }
                    Finding::Open { proof, disproof } if known.depth.is_none() => {
                        let guess = match attacks {
                            true => siege
                                .get_or_insert_with(|| Siege::of(position))
                                .as_ref()?
                                .of_check(position, chosen),
                            false => estimate::of_defence(position, chosen),
                        };
                        Finding::Open { proof: proof.max(guess.0), disproof: disproof.max(guess.1) }
                    }
                    open @ Finding::Open { .. } => {
                        task.must_progress |= is_unbounded && known.depth < Some(depth);
                        open
                    }
                    settled => settled,
                }
            };
            children.push(Child { chosen, key, group, finding });
            if finding.costs(attacks).0 == 0 && !matches!(finding, Finding::Repeats { .. }) {
                break;
            }
        }
        waiting.truncate(kept);
        Some(())
    }

    /// The finding for a position in which one move succeeds, or all fail.
    fn conclude(&self, position: &Position, children: &[Child]) -> Finding {
        let attacks = position.side_to_move() == self.attacker;
        let findings = children
            .iter()
            .map(|child| child.finding.through(position, child.chosen, self.attacker));
        let loop_depth = |finding: &Finding| match *finding {
            Finding::Repeats { depth } => depth,
            _ => u16::MAX,
        };
        let successes = findings.clone().filter(|finding| finding.costs(attacks).0 == 0);
        match successes.max_by_key(loop_depth) {
            Some(success) => success,
            None if !attacks => Finding::mated(position, findings),
            None => match findings.clone().min_by_key(loop_depth) {
                Some(repeats @ Finding::Repeats { .. }) => repeats,
                _ => Finding::escaped(position, findings),
            },
        }
    }
}

/// The finding for a defender to move, with no plies left.
#[inline(always)]
fn mated_or_not(position: &Position) -> Finding {
    if position.king_can_step() {
        return Finding::NoMate { plies: 0, max_hand: HandCounts::ANY };
    }
    let mut replies = Vec::new();
    position.push_moves(&mut replies);
    match replies.first() {
        None => Finding::mated(position, [].into_iter()),
        Some(&reply) => {
            Finding::NoMate { plies: 0, max_hand: HandCounts::ANY.allowing(position, reply) }
        }
    }
}
