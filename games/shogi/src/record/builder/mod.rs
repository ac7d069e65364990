//! The part that all readers share. It judges each move and writes the error messages.

mod branch;

use teban_game::{RecordError, Violation};

use super::model::{Act, Closing, Entry, Time, Tree};
use super::move_stack::MoveStack;
use super::notes::Notes;
use super::{limits, ruling, unquoted};
use crate::{Color, Move, Position, Square};

const MAX_WARNINGS: usize = 50;

/// Grows a [`Tree`] one line at a time, in the order of [`Tree::walk`].
pub(super) struct Builder {
    tree: Tree,
    stack: MoveStack,
    /// The line being read, after its ancestors.
    open: Vec<OpenLine>,
    /// An illegal move, which is an error only if another move follows it.
    foul: Option<RecordError>,
    /// The number of warnings past the limit.
    more_warnings: usize,
    /// The entries of all lines.
    entry_count: usize,
    /// The moves that were played again to place variations.
    replays: usize,
    /// Whether the main line has been read to its end.
    is_past_main_line: bool,
}

#[derive(Clone, Copy)]
struct OpenLine {
    index: usize,
    first_depth: usize,
}

impl Builder {
    pub fn new(start: Position) -> Self {
        let tree = Tree {
            headers: Vec::new(),
            start: start.clone(),
            notes: Notes::default(),
            lines: vec![Vec::with_capacity(128)],
            closing_is_placeholder: false,
            warnings: Vec::new(),
            brief_warnings: Vec::new(),
            source: String::new(),
        };
        let open = vec![OpenLine { index: 0, first_depth: 0 }];
        Self {
            tree,
            stack: MoveStack::new(start),
            open,
            foul: None,
            more_warnings: 0,
            entry_count: 0,
            replays: 0,
            is_past_main_line: false,
        }
    }

    /// The position after the legal moves of the line being read.
    pub fn position(&self) -> &Position {
        self.stack.position()
    }

    /// Where the last legal move went.
    pub fn previous(&self) -> Option<Square> {
        self.stack.previous()
    }

    /// How many moves lead here from the start, an illegal last one included.
    pub fn depth(&self) -> usize {
        self.stack.len() + usize::from(self.foul.is_some())
    }

    /// The same without an illegal last move.
    pub fn legal_depth(&self) -> usize {
        self.stack.len()
    }

    /// The side that a closing word refers to: the side to move, counting an illegal last move.
    pub fn turn(&self) -> Color {
        let side = self.position().side_to_move();
        if self.foul.is_some() { !side } else { side }
    }

    /// Whether the last move written was illegal.
    pub fn is_after_foul(&self) -> bool {
        self.foul.is_some()
    }

    /// The ending of the line being read.
    pub fn closing(&self) -> Option<&Closing> {
        match &self.entries().last()?.act {
            Act::Close(closing) => Some(closing),
            Act::Move(_) => None,
        }
    }

    /// Whether the line being read has its ending.
    pub fn is_closed(&self) -> bool {
        self.closing().is_some()
    }

    pub fn header(&mut self, key: &str, value: &str) -> Result<(), RecordError> {
        self.tree.headers.push((key.trim().to_owned(), value.trim().to_owned()));
        limits::HEADERS.check(None, self.tree.headers.len())
    }

    pub fn warn(&mut self, warning: String) {
        if self.tree.warnings.len() < MAX_WARNINGS {
            self.tree.warnings.push(warning);
        } else {
            self.more_warnings += 1;
        }
    }

    /// Adds the move written as `text`, which the reader parsed as `resolved`. A malformed or
    /// ambiguous move fails at once; an illegal one fails when another move follows it.
    pub fn play(
        &mut self,
        line: Option<u32>,
        text: &str,
        resolved: Result<Move, Violation>,
    ) -> Result<(), RecordError> {
        if let Some(foul) = self.foul.take() {
            return Err(foul);
        }
        if self.is_closed() {
            let late = Violation::malformed("MALFORMED_RECORD", "it comes after the game's ending");
            return Err(self.move_error(line, text, late));
        }
        match resolved.and_then(|mv| Ok(self.position().validate(mv).map(|()| mv)?)) {
            Ok(mv) => {
                limits::DEPTH.check(line, self.stack.len() + 1)?;
                limits::ENTRIES.check(line, self.entry_count + 1)?;
                self.stack.push(mv);
                self.push(Act::Move(mv));
            }
            Err(fault) if fault.malformed || fault.reason == "AMBIGUOUS_MOVE" => {
                return Err(self.move_error(line, text, fault));
            }
            Err(fault) => self.foul = Some(self.move_error(line, text, fault)),
        }
        Ok(())
    }

    /// States the ending of the line being read. Of two endings the first counts.
    pub fn close(&mut self, line: Option<u32>, closing: Closing) {
        match self.entries().last().map(|entry| &entry.act) {
            Some(Act::Close(first)) if *first == closing => {}
            Some(Act::Close(_)) => {
                let place = line.map(|line| format!(", on line {line},")).unwrap_or_default();
                self.warn(format!(
                    "A second ending{place} differs from the first and is left out."
                ));
            }
            _ => self.push(Act::Close(closing)),
        }
    }

    /// States the ending of the line being read, in place of any that it has.
    pub fn overrule(&mut self, closing: Closing) {
        match self.entries_mut().last_mut() {
            Some(Entry { act: Act::Close(stated), .. }) => *stated = closing,
            _ => self.push(Act::Close(closing)),
        }
    }

    /// Gives the last entry its time.
    pub fn time(&mut self, time: Time) {
        if (self.foul.is_none() || self.is_closed())
            && let Some(entry) = self.entries_mut().last_mut()
        {
            entry.time = Some(Box::new(time));
        }
    }

    /// Comments on the position reached. The text may have several lines.
    pub fn comment(&mut self, text: &str) {
        self.notes().add_comment(text);
    }

    pub fn bookmark(&mut self, name: &str) {
        self.notes().add_bookmark(name);
    }

    /// The game, given its own part of the file.
    pub fn finish(mut self, source: &str) -> Tree {
        self.end_line();
        let Tree { warnings, brief_warnings, .. } = &mut self.tree;
        let left_out = |count| (count > 0).then(|| format!("More warnings are left out: {count}."));
        brief_warnings.extend(left_out(warnings.len() + self.more_warnings - brief_warnings.len()));
        warnings.extend(left_out(self.more_warnings));
        self.tree.source = [source.trim_matches('\n'), "\n"].concat();
        self.tree
    }

    fn end_line(&mut self) {
        if !std::mem::replace(&mut self.is_past_main_line, true)
            && let Some(ruling) = ruling::of(&self.tree, self.position(), self.turn())
        {
            self.overrule(ruling);
        }
        if let Some(foul) = self.foul.take() {
            let problem = format!("last move is illegal and is left out: {foul}.");
            if self.open.len() > 1 {
                self.warn(format!("A variation's {problem}"));
            } else {
                // This warning changes the game, so it is exempt from the limit.
                self.tree.warnings.push(format!("The {problem}"));
                self.tree.brief_warnings.push(format!("The {problem}"));
            }
        }
        if self.open.len() > 1 && self.entries().is_empty() {
            self.open.pop();
            self.tree.lines.pop();
        }
    }

    fn push(&mut self, act: Act) {
        if let [.., parent, child] = self.open[..]
            && self.entries().is_empty()
        {
            let replaced =
                &mut self.tree.lines[parent.index][child.first_depth - parent.first_depth];
            replaced.variations.push(child.index);
        }
        let entry = Entry { act, time: None, notes: Notes::default(), variations: Vec::new() };
        self.entries_mut().push(entry);
        self.entry_count += 1;
    }

    /// The notes on the position reached.
    pub fn notes(&mut self) -> &mut Notes {
        let (index, count) = match self.open[..] {
            [.., parent, child] if self.entries().is_empty() => {
                (parent.index, child.first_depth - parent.first_depth)
            }
            _ => (self.current().index, self.entries().len()),
        };
        match self.tree.lines[index][..count].last_mut() {
            Some(entry) => &mut entry.notes,
            None => &mut self.tree.notes,
        }
    }

    fn move_error(&self, line: Option<u32>, text: &str, mut violation: Violation) -> RecordError {
        let number = self.position().ply();
        let written = unquoted(text);
        violation.message = format!("move {number}, {written}: {}", violation.message);
        if violation.malformed {
            violation.reason = "MALFORMED_RECORD".to_owned();
        }
        RecordError::new(line, violation)
    }

    fn current(&self) -> OpenLine {
        self.open[self.open.len() - 1]
    }

    fn entries(&self) -> &[Entry] {
        &self.tree.lines[self.current().index]
    }

    fn entries_mut(&mut self) -> &mut Vec<Entry> {
        let index = self.current().index;
        &mut self.tree.lines[index]
    }
}
