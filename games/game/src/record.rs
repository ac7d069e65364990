use std::fmt;
use std::time::Duration;

use crate::{Line, Outcome, Violation};

/// The size of the largest record file that is read.
pub const MAX_RECORD_BYTES: usize = 4_000_000;

/// What a record file holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecordFile {
    /// The format that it was found to have, named by its usual file extension.
    pub format: String,
    /// Its games, at least one.
    pub records: Vec<Record>,
}

impl RecordFile {
    /// The games of a file in a format.
    pub fn new(format: &str, records: Vec<Record>) -> Self {
        Self { format: format.to_owned(), records }
    }
}

/// One game of a record file, its main line judged and found legal.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The main line.
    pub line: Line,
    /// The result as the file states it, which may differ from the board's.
    pub stated_outcome: Option<Outcome>,
    /// The players' names by seat, empty where the file has none.
    pub player_names: Vec<String>,
    /// The day of the game as `YYYY-MM-DD`, if the file gives a readable one.
    pub date: Option<String>,
    /// What was left out or looks wrong, a sentence each.
    pub warnings: Vec<String>,
    /// This game alone as a readable file, with its comments and variations. Line ends and
    /// encoding are normalised, so that the same game saved twice gives the same text.
    ///
    /// An import's match id is derived from it, so it must not be empty, and a file must give the
    /// same text in every release.
    pub source: String,
}

/// Why a record file cannot be read.
///
/// ```
/// use teban_game::{RecordError, Violation};
///
/// let error = RecordError::new(Some(4), Violation::new("OVERLAP", "move 3: h7 is taken"));
/// assert_eq!(error.to_string(), "line 4: move 3: h7 is taken (OVERLAP)");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct RecordError {
    /// The line at fault, from 1; `None` if the fault is the whole file's.
    pub line: Option<u32>,
    /// The cause. Its message gives the move's number and its text as written, where a move is
    /// at fault.
    pub violation: Violation,
}

impl RecordError {
    /// A fault of one line, or with `None` of the whole file.
    pub fn new(line: Option<u32>, violation: Violation) -> Self {
        Self { line, violation }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.violation),
            None => self.violation.fmt(f),
        }
    }
}

/// A match to be written as a record.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Export {
    /// One of the game's record formats; empty asks for the source's, or else the default.
    pub format: String,
    /// The steps played.
    pub line: Line,
    /// How the match ended, if it has.
    pub outcome: Option<Outcome>,
    /// The players' names by seat.
    pub player_names: Vec<String>,
    /// The day of the match as `YYYY-MM-DD`.
    pub date: Option<String>,
    /// The clocks, if the match had any.
    pub time_control: Option<TimeControl>,
    /// How long the turn of each step took, pauses and outages left out. Empty if that is unknown.
    pub step_times: Vec<Duration>,
    /// The [`Record::source`] of an imported match. It is written in place of the other fields,
    /// so that names, comments and variations come back.
    pub source: Option<String>,
}

/// How much time each seat has. A limit of some days for each move is given as a byoyomi of that
/// length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeControl {
    /// The time that each seat starts with.
    pub main: Duration,
    /// Added after each move that is made in main time.
    pub increment: Duration,
    /// Allowed for each move once the main time is spent.
    pub byoyomi: Duration,
    /// The periods of byoyomi.
    pub periods: u32,
}

/// A written record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The format, named by its file extension.
    pub format: String,
    /// The file's bytes.
    pub content: Vec<u8>,
    /// What the format could not hold, a sentence each.
    pub warnings: Vec<String>,
}

impl Written {
    /// A file in a format, and what it could not hold.
    pub fn new(format: &str, content: Vec<u8>, warnings: Vec<String>) -> Self {
        Self { format: format.to_owned(), content, warnings }
    }
}
