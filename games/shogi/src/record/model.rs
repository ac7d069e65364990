//! A game as every format sees it.

use std::time::Duration;

use super::move_stack::MoveStack;
use super::notes::Notes;
use crate::{Color, Move, Position, Square};

/// One game with its variations. Every move in it is legal.
#[derive(Clone, Debug)]
pub(super) struct Tree {
    /// In file order, under their KIF keys. The start position is never among them.
    pub headers: Vec<(String, String)>,
    pub start: Position,
    /// The notes before the first move.
    pub notes: Notes,
    /// The main line, then the variations. The list is flat so that nothing has to recurse.
    pub lines: Vec<Vec<Entry>>,
    /// The main line's closing is not in the file. It was added so that a variation has an entry to
    /// replace.
    pub closing_is_placeholder: bool,
    /// What the reader left out or is unsure of, a sentence each.
    pub warnings: Vec<String>,
    /// A short form of `warnings`: the one that changes the game, and a count of the others.
    pub brief_warnings: Vec<String>,
    /// This game's own part of the file, readable by itself.
    pub source: String,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub act: Act,
    /// Boxed, since the games with the most entries have no times.
    pub time: Option<Box<Time>>,
    pub notes: Notes,
    /// The indices in [`Tree::lines`] of the lines that replace this entry. None is empty.
    pub variations: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Act {
    Move(Move),
    /// Only ever the last of its line.
    Close(Closing),
}

impl Act {
    pub fn as_move(&self) -> Option<Move> {
        match *self {
            Self::Move(mv) => Some(mv),
            Self::Close(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Time {
    pub spent: Duration,
    /// The mover's running total, if the file gives it.
    pub total: Option<Duration>,
}

/// An ending as the file states it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Closing {
    Resign {
        loser: Color,
    },
    Mate {
        loser: Color,
    },
    TimeUp {
        loser: Color,
    },
    Foul {
        loser: Color,
    },
    Forfeit {
        loser: Color,
    },
    Disconnection {
        loser: Color,
    },
    Declaration {
        winner: Color,
    },
    Repetition,
    Impasse,
    Draw,
    MoveLimit,
    Interrupted,
    Sealed,
    NoMate,
    /// A word that is not known, as written.
    Other(String),
}

impl Closing {
    pub fn winner(&self) -> Option<Color> {
        match *self {
            Self::Resign { loser }
            | Self::Mate { loser }
            | Self::TimeUp { loser }
            | Self::Foul { loser }
            | Self::Forfeit { loser }
            | Self::Disconnection { loser } => Some(!loser),
            Self::Declaration { winner } => Some(winner),
            _ => None,
        }
    }
}

/// An entry and where it stands.
pub(super) struct Visit<'a> {
    pub entry: &'a Entry,
    /// Its line's index in [`Tree::lines`], and its own index in that line.
    pub place: (usize, usize),
    /// How many moves lead to it from the start.
    pub depth: usize,
    /// The position before it.
    pub position: &'a Position,
    /// Where the move before it went.
    pub previous: Option<Square>,
}

impl Tree {
    pub fn main_line(&self) -> &[Entry] {
        &self.lines[0]
    }

    pub fn main_moves(&self) -> impl Iterator<Item = Move> {
        self.main_line().iter().filter_map(|entry| entry.act.as_move())
    }

    /// The main line's stated ending.
    pub fn closing(&self) -> Option<&Closing> {
        match &self.main_line().last()?.act {
            Act::Close(closing) if !self.closing_is_placeholder => Some(closing),
            _ => None,
        }
    }

    /// The keys under which a side's name may stand: in an even game, and in a handicap game.
    pub fn name_keys(color: Color) -> [&'static str; 2] {
        [["先手", "下手"], ["後手", "上手"]][color as usize]
    }

    /// The first value under a key that is not empty.
    pub fn header(&self, key: &str) -> Option<&str> {
        self.headers.iter().find(|pair| pair.0 == key && !pair.1.is_empty()).map(|pair| &*pair.1)
    }

    pub fn name(&self, color: Color) -> Option<&str> {
        Self::name_keys(color).into_iter().find_map(|key| self.header(key))
    }

    /// The opening notes and those of every entry.
    pub fn all_notes(&self) -> impl Iterator<Item = &Notes> {
        [&self.notes].into_iter().chain(self.lines.iter().flatten().map(|entry| &entry.notes))
    }

    /// Visits every entry in KIF's order: a whole line, then its variations from the last fork
    /// to the first.
    pub fn walk(&self, mut visit: impl FnMut(Visit)) {
        let mut stack = MoveStack::new(self.start.clone());
        let mut waiting = vec![(0, 0)];
        while let Some((line, first_depth)) = waiting.pop() {
            stack.rewind(first_depth);
            for (index, entry) in self.lines[line].iter().enumerate() {
                let (depth, position, previous) = (stack.len(), stack.position(), stack.previous());
                visit(Visit { entry, place: (line, index), depth, position, previous });
                waiting.extend(entry.variations.iter().rev().map(|&line| (line, depth)));
                if let Act::Move(mv) = entry.act {
                    stack.push(mv);
                }
            }
        }
    }
}
