//! The board as one side sees it: from its own camp, and mirrored so that a king is on files 1 to 5.

use crate::bitboard::Bitboard;
use crate::{Color, Kind, Position, Square};

/// The kinds, with all that move as a gold taken together, but for the gold itself.
pub const CLASSES: usize = 11;
/// The places of one square beside another: up to four files and ranks away, either way.
pub const OFFSETS: usize = 81;

/// By the square of a king, where each other square lies from it. Far squares share the rim.
static OFFSET: [[u8; 81]; 81] = {
    const fn steps(from: usize, to: usize) -> usize {
        let steps = (to + 4).saturating_sub(from);
        if steps > 8 { 8 } else { steps }
    }
    let (mut table, mut index) = ([[0; 81]; 81], 0);
    while index < 81 * 81 {
        let (from, to) = (index / 81, index % 81);
        table[from][to] = (9 * steps(from / 9, to / 9) + steps(from % 9, to % 9)) as u8;
        index += 1;
    }
    table
};

/// The squares as they are, mirrored, turned round, and both.
static ORIENTED: [[u8; 81]; 4] = {
    let (mut table, mut index) = ([[0; 81]; 4], 0);
    while index < 81 {
        let (plain, mirrored) = (index as u8, (72 - index / 9 * 9 + index % 9) as u8);
        (table[0][index], table[1][index]) = (plain, mirrored);
        (table[2][index], table[3][index]) = (80 - plain, 80 - mirrored);
        index += 1;
    }
    table
};

/// The squares within two steps of a square, and within three.
static NEAR: [[Bitboard; 2]; 81] = {
    let (mut table, mut index) = ([[Bitboard::EMPTY; 2]; 81], 0_usize);
    while index < 81 * 81 * 2 {
        let (from, to, radius) = (index / 162, index / 2 % 81, index % 2 + 2);
        if (from / 9).abs_diff(to / 9) <= radius && (from % 9).abs_diff(to % 9) <= radius {
            table[from][index % 2].0 |= 1 << to;
        }
        index += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub struct View {
    king: Square,
    oriented: &'static [u8; 81],
    offsets: &'static [u8; 81],
}

impl View {
    /// The view from a side's king. A side without one looks from where it would have started.
    #[inline(always)]
    pub fn of(position: &Position, color: Color) -> Self {
        let king = position.king(color).unwrap_or(Square::from_index([44, 36][color as usize]));
        let turned = 2 * color as usize;
        let oriented = &ORIENTED[turned + usize::from(ORIENTED[turned][king.index()] >= 45)];
        Self { king, oriented, offsets: &OFFSET[usize::from(oriented[king.index()])] }
    }

    #[inline(always)]
    pub fn square(self, square: Square) -> usize {
        self.oriented[square.index()].into()
    }

    /// Where a square lies from the king.
    #[inline(always)]
    pub fn offset(self, square: Square) -> usize {
        self.offsets[self.square(square)].into()
    }

    /// The squares within two or three steps of the king.
    #[inline(always)]
    pub fn near(self, steps: usize) -> Bitboard {
        NEAR[self.king.index()][steps - 2]
    }
}

#[inline(always)]
pub fn class(kind: Kind) -> usize {
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8, 8, 9, 10][kind as usize]
}
