use std::fmt;
use std::ops::Not;

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Sente, 先手: moves first in an even game, and holds seat 0.
    Black,
    /// Gote, 後手: gives the handicap, and holds seat 1.
    White,
}

impl Color {
    /// Both sides, in seat order.
    pub const ALL: [Self; 2] = [Self::Black, Self::White];
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["black", "white"][*self as usize])
    }
}

/// What a piece is, promotion included. It prints as its English name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Kind {
    Pawn,
    Lance,
    Knight,
    Silver,
    Bishop,
    Rook,
    Gold,
    King,
    Tokin,
    PromotedLance,
    PromotedKnight,
    PromotedSilver,
    Horse,
    Dragon,
}

/// How far a promoted kind is from its unpromoted one in [`Kind::ALL`].
const PROMOTION: usize = 8;

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 14] = {
        use Kind::*;
        [
            Pawn,
            Lance,
            Knight,
            Silver,
            Bishop,
            Rook,
            Gold,
            King,
            Tokin,
            PromotedLance,
            PromotedKnight,
            PromotedSilver,
            Horse,
            Dragon,
        ]
    };

    /// The kinds that a hand can hold, in the order in which they are written.
    pub const IN_HAND: [Self; 7] =
        [Self::Rook, Self::Bishop, Self::Gold, Self::Silver, Self::Knight, Self::Lance, Self::Pawn];

    /// What it promotes to, if it can.
    pub fn promoted(self) -> Option<Self> {
        Self::ALL.get(self as usize + PROMOTION).copied()
    }

    /// What it is once captured.
    pub fn unpromoted(self) -> Self {
        Self::ALL[self as usize % PROMOTION]
    }

    /// Whether it has been promoted.
    pub fn is_promoted(self) -> bool {
        self as usize >= PROMOTION
    }

    /// Its name in USI, such as `P` or `+R`.
    pub fn usi(self) -> &'static str {
        ["P", "L", "N", "S", "B", "R", "G", "K", "+P", "+L", "+N", "+S", "+B", "+R"][self as usize]
    }

    /// The kind with this name in USI, in either letter case.
    pub fn from_usi(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.usi().eq_ignore_ascii_case(name))
    }

    /// How many of its unpromoted kind a set has.
    pub fn count_in_set(self) -> u8 {
        [18, 4, 4, 4, 2, 2, 4, 2][self.unpromoted() as usize]
    }

    /// The number of far ranks from which it could never move.
    pub(crate) fn dead_ranks(self) -> u8 {
        match self {
            Self::Pawn | Self::Lance => 1,
            Self::Knight => 2,
            _ => 0,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ["pawn", "lance", "knight", "silver", "bishop", "rook", "gold", "king"];
        match self {
            Self::Tokin => f.write_str("tokin"),
            Self::Horse => f.write_str("horse"),
            Self::Dragon => f.write_str("dragon"),
            _ if self.is_promoted() => write!(f, "promoted {}", self.unpromoted()),
            _ => f.write_str(names[*self as usize]),
        }
    }
}

/// A piece on the board. It prints as in SFEN: upper case for black, `+` if promoted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub kind: Kind,
}

impl Piece {
    pub(crate) fn sfen(self) -> &'static str {
        let white = ["p", "l", "n", "s", "b", "r", "g", "k", "+p", "+l", "+n", "+s", "+b", "+r"];
        match self.color {
            Color::Black => self.kind.usi(),
            Color::White => white[self.kind as usize],
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.sfen())
    }
}
