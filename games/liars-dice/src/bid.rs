//! Bids, and the text of an action.

use std::fmt;

use serde::{Deserialize, Serialize};
use teban_game::Violation;

pub const FACES: u8 = 6;
pub const LIAR: &str = "liar";

/// A claim that at least `count` dice show `face`. A higher bid has more dice, or as many of a
/// higher face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bid {
    pub count: u8,
    pub face: u8,
}

impl Bid {
    /// The bids that beat `last` on a table with so many dice, lowest first.
    pub fn above(last: Option<Self>, dice: u8) -> impl Iterator<Item = Self> {
        let all = (1..=dice).flat_map(|count| (1..=FACES).map(move |face| Self { count, face }));
        all.filter(move |&bid| Some(bid) > last)
    }

    /// How many of these dice show its face.
    pub fn found_in<'a>(self, dice: impl IntoIterator<Item = &'a u8>) -> usize {
        dice.into_iter().filter(|&&face| face == self.face).count()
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.count, self.face)
    }
}

#[derive(Clone, Copy)]
pub enum Move {
    Bid(Bid),
    Liar,
}

impl Move {
    /// Reads `3x4`, `3 4` or `liar`, in any letter case.
    pub fn read(text: &str) -> Result<Self, Violation> {
        let text = text.trim().to_lowercase();
        let bid = || {
            let (count, face) = text.split_once(['x', '×']).or_else(|| text.split_once(' '))?;
            let bid = Bid { count: count.trim().parse().ok()?, face: face.trim().parse().ok()? };
            (bid.count > 0 && (1..=FACES).contains(&bid.face)).then_some(Self::Bid(bid))
        };
        let help = "a move is a bid such as 3x4, for three fours, or liar";
        (text == LIAR)
            .then_some(Self::Liar)
            .or_else(bid)
            .ok_or_else(|| Violation::malformed("MALFORMED_ACTION", help))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bid(bid) => bid.fmt(f),
            Self::Liar => f.write_str(LIAR),
        }
    }
}
