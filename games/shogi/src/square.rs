use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Color, ParseError};

/// One of the 81 squares. It prints as in USI: `7g` is file 7, rank 7.
///
/// ```
/// let square: teban_shogi::Square = "2c".parse()?;
/// assert_eq!((square.file(), square.rank()), (2, 3));
/// assert!(square.is_in_zone_of(teban_shogi::Color::Black));
/// # Ok::<(), teban_shogi::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, each from 1 to 9. Black sees 1a at the top right.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        match (file, rank) {
            (1..=9, 1..=9) => Some(Self((file - 1) * 9 + rank - 1)),
            _ => None,
        }
    }

    /// Every square, by file and then by rank.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..81).map(Self)
    }

    /// Its file, from 1 to 9.
    pub const fn file(self) -> u8 {
        self.0 / 9 + 1
    }

    /// Its rank, from 1 (a) to 9 (i).
    pub const fn rank(self) -> u8 {
        self.0 % 9 + 1
    }

    /// Its rank counted from the side that `color` moves towards.
    pub const fn rank_for(self, color: Color) -> u8 {
        match color {
            Color::Black => self.rank(),
            Color::White => 10 - self.rank(),
        }
    }

    /// Whether `color` may promote here.
    pub const fn is_in_zone_of(self, color: Color) -> bool {
        self.rank_for(color) <= 3
    }

    pub(crate) fn name(self) -> [char; 2] {
        [b'0' + self.file(), b'a' + self.rank() - 1].map(char::from)
    }

    pub(crate) const fn from_index(index: u8) -> Self {
        Self(index)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().into_iter().try_for_each(|letter| f.write_char(letter))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let square = match *text.as_bytes() {
            [file, rank] => {
                Self::new(file.wrapping_sub(b'0'), rank.to_ascii_lowercase().wrapping_sub(b'a' - 1))
            }
            _ => None,
        };
        square.ok_or_else(|| ParseError::new(text, "a square such as 7g"))
    }
}
