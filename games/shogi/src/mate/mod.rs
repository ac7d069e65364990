//! The mate solver.
//!
//! It first looks for a mate of any length, reports it, and then shortens it. Each of its ways to
//! work can take for ever on some positions, so they take turns, with twice the nodes in each
//! round. Each function returns `None` once a limit is reached.

mod budget;
mod children;
mod composer;
mod estimate;
mod finding;
mod in_one;
mod key;
mod line;
mod path;
mod proof;
mod refuge;
mod table;
#[cfg(test)]
mod tests;

use teban_search::{Mate, MateProgress, MatingLine, SearchLimits};

use crate::{Move, Position};
use budget::Budget;
use composer::Composer;
use finding::{ANY_LENGTH, Finding};
pub use in_one::mate_in_one;
use proof::Prover;

/// This limits the depth of recursion.
const MAX_PLIES: u16 = 999;
/// The nodes of a turn in the first round.
const FIRST_TURN: u64 = 1 << 12;
/// The search for a first mate gets this many turns in each round.
const FIRST_MATE_TURNS: u64 = 4;

pub fn solve(
    position: &Position,
    limits: SearchLimits,
    progress: &mut dyn FnMut(&MateProgress),
) -> Mate {
    let mut solver = Solver::new(position, Budget::new(limits, progress));
    let is_impossible = solver.run() == Some(false);
    solver.prover.budget.report();
    let otherwise = if is_impossible { Mate::Impossible } else { Mate::BudgetSpent };
    solver.prover.budget.status.found.map_or(otherwise, Mate::Found)
}

/// The shortest mate that is found within the limits.
pub fn prove(position: &Position, limits: SearchLimits) -> Option<Vec<Move>> {
    let mut unheard = |_: &MateProgress| ();
    let mut solver = Solver::new(position, Budget::new(limits, &mut unheard));
    solver.run();
    Some(solver.line).filter(|line| !line.is_empty())
}

struct Solver<'a> {
    root: &'a Position,
    prover: Prover<'a>,
    /// The shortest mate so far; empty until there is one.
    line: Vec<Move>,
    turn: u64,
}

impl<'a> Solver<'a> {
    fn new(root: &'a Position, budget: Budget<'a>) -> Self {
        Self {
            root,
            prover: Prover::new(root.side_to_move(), budget),
            line: Vec::new(),
            turn: FIRST_TURN,
        }
    }

    /// Whether there is a mate.
    fn run(&mut self) -> Option<bool> {
        if !self.find()? {
            return Some(false);
        }
        self.turn = FIRST_TURN;
        while !self.found()?.is_shortest {
            self.deepen()?;
            self.found()?.is_shortest = self.shorten()?;
            self.count_as_composers_do()?;
            self.turn = self.turn.saturating_mul(2);
        }
        Some(true)
    }

    /// Looks for a first mate, and says whether there is one.
    fn find(&mut self) -> Option<bool> {
        while self.line.is_empty() {
            match self.prover.attempt(self.root, ANY_LENGTH, FIRST_MATE_TURNS * self.turn)? {
                Finding::Mate { plies, .. } => self.adopt(plies)?,
                Finding::NoMate { .. } => return Some(false),
                _ if !self.deepen()?
                    || refuge::exists(&mut self.prover, self.root, self.turn / 4)? =>
                {
                    return Some(false);
                }
                _ => self.turn = self.turn.saturating_mul(2),
            }
        }
        Some(true)
    }

    /// Rules out mates of rising lengths, until one is found. It is false if there is none at all.
    fn deepen(&mut self) -> Option<bool> {
        let end = self.prover.budget.nodes().saturating_add(self.turn);
        loop {
            let plies = (self.prover.budget.status.ruled_out as u16 + 1) | 1;
            if usize::from(plies) == self.line.len() || plies > MAX_PLIES {
                return Some(true);
            }
            match self.prover.attempt(
                self.root,
                plies,
                end.saturating_sub(self.prover.budget.nodes()),
            )? {
                Finding::NoMate { plies: ANY_LENGTH, .. } => return Some(false),
                Finding::NoMate { .. } => self.prover.budget.status.ruled_out = plies.into(),
                Finding::Mate { plies, .. } => self.adopt(plies)?,
                _ => return Some(true),
            }
        }
    }

    /// Looks for a quicker mate from each position of the line, the last first. It is true if none
    /// has one, for then the line is the shortest mate against the longest defence.
    fn shorten(&mut self) -> Option<bool> {
        let (mut left, mut open) = (3, 0);
        while usize::from(left) <= self.line.len() {
            let before = &self.line[..self.line.len() - usize::from(left)];
            let position =
                before.iter().fold(self.root.clone(), |position, &chosen| after(&position, chosen));
            // Once one position is too hard, the earlier ones are harder still.
            match self.prover.attempt(&position, left - 2, self.turn / (1 + open))? {
                Finding::NoMate { .. } => left += 2,
                Finding::Mate { .. } => {
                    let old = self.line.clone();
                    self.adopt(old.len() as u16)?;
                    // A table that forgets much may lead to the same line again.
                    (left, open) = if self.line == old { (left + 2, open + 1) } else { (3, 0) };
                }
                _ => (left, open) = (left + 2, open + 1),
            }
        }
        if open == 0 {
            self.prover.budget.status.ruled_out = self.line.len().saturating_sub(2) as u32;
        }
        Some(open == 0)
    }

    fn count_as_composers_do(&mut self) -> Option<()> {
        let (root, mut composer) = (self.root, Composer::new(FIRST_TURN.max(self.turn / 16)));
        let nodes = if self.found()?.is_shortest { u64::MAX } else { 4 * self.turn };
        while let Some(plies) = (self.found()?.composer_plies as u16).checked_sub(2)
            && self.prover.within(nodes, |prover| composer.is_mate_within(prover, root, plies))?
                == Some(true)
        {
            self.found()?.composer_plies = plies.into();
            self.prover.budget.report();
        }
        Some(())
    }

    /// Takes the line of a mate within `plies` as the answer so far, and reports it if it is shorter.
    fn adopt(&mut self, plies: u16) -> Option<()> {
        let line = line::main_line(&mut self.prover, self.root, plies)?;
        let is_news = line.len() != self.line.len();
        let composer_plies =
            self.found().map_or(u32::MAX, |found| found.composer_plies).min(line.len() as u32);
        let texts = line.iter().map(Move::to_string).collect();
        self.prover.budget.status.found =
            Some(MatingLine { line: texts, composer_plies, is_shortest: false });
        self.line = line;
        if is_news {
            self.prover.budget.report();
        }
        Some(())
    }

    fn found(&mut self) -> Option<&mut MatingLine> {
        self.prover.budget.status.found.as_mut()
    }
}

fn after(position: &Position, chosen: Move) -> Position {
    let mut next = position.clone();
    next.perform_unchecked(chosen);
    next
}
