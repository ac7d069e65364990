//! Finds the line that a variation belongs to.

use teban_game::RecordError;

use super::{Builder, OpenLine};
use crate::record::limits::{self, MAX_NESTING};
use crate::record::malformed;
use crate::record::model::{Act, Closing};
use crate::{Move, Position, Square};

/// Tries a variation from a position and the last move's square. It gives how many of its moves
/// are legal, and whether that is all of them.
pub type Trial<'a> = &'a dyn Fn(Position, Option<Square>) -> (usize, bool);

impl Builder {
    /// Begins an alternative to the entry that `depth` moves lead to, in the line read last or
    /// its nearest ancestor that holds one. So read a whole line, then its forks from the last
    /// to the first.
    pub fn branch(&mut self, line: Option<u32>, depth: usize) -> Result<(), RecordError> {
        self.end_line();
        let parents = self.parents(line, depth)?;
        self.branch_from(line, parents[0], depth)
    }

    /// As [`Self::branch`], for a format that does not say whose variation it is. Some programs
    /// write the first fork first, so the parent is the nearest line in which the moves are legal.
    pub fn branch_where_legal(
        &mut self,
        line: Option<u32>,
        depth: usize,
        trial: Trial,
    ) -> Result<(), RecordError> {
        self.end_line();
        let parents = self.parents(line, depth)?;
        let mut best = (0, parents[0]);
        for &level in parents.iter().filter(|_| parents.len() > 1) {
            let (shared, moves) = self.path(level, depth);
            let mut position = self.stack.position_after(shared);
            moves.iter().for_each(|&mv| _ = position.perform_unchecked(mv));
            let (legal, all_legal) = trial(position, self.move_before(level, depth));
            self.count_replays(line, moves.len() + legal + 1)?;
            if all_legal || legal > best.0 {
                best = (legal, level);
            }
            if all_legal {
                break;
            }
        }
        self.branch_from(line, best.1, depth)
    }

    /// The levels of the open lines that a variation could belong to, the nearest first. A line
    /// that ends just there comes after those that have an entry to replace.
    fn parents(&self, line: Option<u32>, depth: usize) -> Result<Vec<usize>, RecordError> {
        let (mut holding, mut ending) = (Vec::new(), Vec::new());
        for (level, open) in self.open.iter().enumerate().rev() {
            if level > 0 && open.first_depth >= depth {
                continue;
            }
            let (entries, offset) = (&self.tree.lines[open.index], depth - open.first_depth);
            let is_closed = entries.last().is_some_and(|last| matches!(last.act, Act::Close(_)));
            if offset < entries.len() {
                holding.push(level);
            } else if offset == entries.len() && !is_closed {
                ending.push(level);
            }
        }
        holding.append(&mut ending);
        if holding.is_empty() {
            return Err(malformed(line, "the variation begins after the end of its line"));
        }
        Ok(holding)
    }

    /// The path to a depth in an open line: how many moves it shares with the stack, and the moves
    /// after those.
    fn path(&self, level: usize, depth: usize) -> (usize, Vec<Move>) {
        let OpenLine { index, first_depth } = self.open[level];
        let left_at = self.open.get(level + 1).map_or(self.stack.len(), |child| child.first_depth);
        let shared = depth.min(left_at);
        let entries = &self.tree.lines[index][shared - first_depth..depth - first_depth];
        (shared, entries.iter().filter_map(|entry| entry.act.as_move()).collect())
    }

    fn move_before(&self, level: usize, depth: usize) -> Option<Square> {
        let OpenLine { index, first_depth } = self.open[level];
        Some(self.tree.lines[index][..depth - first_depth].last()?.act.as_move()?.to)
    }

    fn branch_from(
        &mut self,
        line: Option<u32>,
        level: usize,
        depth: usize,
    ) -> Result<(), RecordError> {
        if level >= MAX_NESTING {
            return Err(limits::nested_too_deep(line));
        }
        limits::ENTRIES.check(line, self.entry_count + 1)?;
        limits::VARIATIONS.check(line, self.tree.lines.len())?;
        let (shared, moves) = self.path(level, depth);
        self.count_replays(line, moves.len())?;
        self.stack.rewind(shared);
        moves.into_iter().for_each(|mv| self.stack.push(mv));
        for closed in self.open.drain(level + 1..) {
            // An opening book has very many lines, and spare capacity would double their size.
            self.tree.lines[closed.index].shrink_to_fit();
        }
        // With no entry to replace, the variation just continues its line. The main line is the
        // game itself and must not grow, so it gets a placeholder to replace.
        if depth - self.current().first_depth == self.entries().len() {
            if level > 0 {
                return Ok(());
            }
            self.tree.closing_is_placeholder = true;
            self.push(Act::Close(Closing::Interrupted));
        }
        self.open.push(OpenLine { index: self.tree.lines.len(), first_depth: depth });
        self.tree.lines.push(Vec::new());
        Ok(())
    }

    fn count_replays(&mut self, line: Option<u32>, moves: usize) -> Result<(), RecordError> {
        self.replays += moves;
        limits::REPLAYS.check(line, self.replays)
    }
}
