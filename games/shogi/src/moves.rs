use std::fmt;
use std::str::FromStr;

use crate::{Kind, ParseError, Square};

/// Where a moving piece comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A square.
    Board(Square),
    /// The mover's hand.
    Hand(Kind),
}

/// A move or a drop, legal or not. It prints and parses as in USI: `7g7f`, `8h2b+`, `P*5e`.
///
/// ```
/// use teban_shogi::{Kind, Move};
///
/// assert_eq!("P*5e".parse::<Move>()?, Move::drop(Kind::Pawn, "5e".parse()?));
/// assert_eq!(Move::board("8h".parse()?, "2b".parse()?, true).to_string(), "8h2b+");
/// # Ok::<(), teban_shogi::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    /// Where the piece comes from.
    pub from: Source,
    /// Where it goes.
    pub to: Square,
    /// Whether it promotes.
    pub promote: bool,
}

impl Move {
    /// A move on the board.
    pub fn board(from: Square, to: Square, promote: bool) -> Self {
        Self { from: Source::Board(from), to, promote }
    }

    /// A drop.
    pub fn drop(kind: Kind, to: Square) -> Self {
        Self { from: Source::Hand(kind), to, promote: false }
    }

    /// Its text, at a fraction of the cost of formatting it.
    pub(crate) fn usi(self) -> String {
        let mut text = String::with_capacity(6);
        match self.from {
            Source::Board(from) => text.extend(from.name()),
            Source::Hand(kind) => text.extend([kind.usi(), "*"]),
        }
        text.extend(self.to.name());
        text.extend(self.promote.then_some('+'));
        text
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.usi())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let read = || {
            let (plain, promote) =
                text.strip_suffix('+').map_or((text, false), |rest| (rest, true));
            let (from, to) = plain.split_at_checked(2)?;
            let from = match from.strip_suffix('*') {
                Some(kind) => Source::Hand(Kind::from_usi(kind)?),
                None => Source::Board(from.parse().ok()?),
            };
            Some(Self { from, to: to.parse().ok()?, promote })
        };
        read().ok_or_else(|| ParseError::new(text, "a USI move such as 7g7f, 8h2b+ or P*5e"))
    }
}
