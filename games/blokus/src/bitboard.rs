use std::array;
use std::iter;
use std::ops::{BitAnd, BitOr, Sub};

use crate::cell::{Cell, MAX_SIDE};

/// A set of cells, one 32-bit lane a row. Shifts cannot wrap, and the compiler vectorises them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bitboard(pub(crate) [u32; MAX_SIDE]);

impl Bitboard {
    /// Every cell of a board.
    pub(crate) fn square(side: u8) -> Self {
        Self(array::from_fn(|y| if y < usize::from(side) { (1 << side) - 1 } else { 0 }))
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.y)] >> cell.x & 1 == 1
    }

    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell.y)] |= 1 << cell.x;
    }

    /// The cells that share an edge with one of these. Some may be off the board.
    #[inline(always)]
    pub(crate) fn edges(&self) -> Self {
        self.sideways() | self.up_and_down()
    }

    /// The cells diagonal to one of these. Some may be off the board.
    #[inline(always)]
    pub(crate) fn diagonals(&self) -> Self {
        self.up_and_down().sideways()
    }

    /// These cells, and those of `free` that share an edge with one.
    #[inline(always)]
    pub(crate) fn grown(self, free: &Self) -> Self {
        self | (self.edges() & *free)
    }

    /// These cells, and those of `free` that share an edge or a corner with one.
    #[inline(always)]
    pub(crate) fn with_corners(self, free: &Self) -> Self {
        self | ((self.edges() | self.diagonals()) & *free)
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> u32 {
        let pairs = self.0.as_chunks().0.iter();
        pairs.map(|&[low, high]| (u64::from(high) << 32 | u64::from(low)).count_ones()).sum()
    }

    /// The cells in canonical order.
    #[inline(always)]
    pub(crate) fn cells(mut self) -> impl Iterator<Item = Cell> {
        // A mask of the rows in use keeps unpredictable branches out of the loop.
        let mut rows = (0..MAX_SIDE).fold(0, |rows, y| rows | u32::from(self.0[y] != 0) << y);
        iter::from_fn(move || {
            let y = rows.trailing_zeros();
            let row = self.0.get_mut(y as usize)?;
            let x = row.trailing_zeros();
            *row &= *row - 1;
            rows &= rows - u32::from(*row == 0);
            Some(Cell { x: x as u8, y: y as u8 })
        })
    }

    #[inline(always)]
    fn sideways(&self) -> Self {
        Self(array::from_fn(|y| self.0[y] << 1 | self.0[y] >> 1))
    }

    #[inline(always)]
    fn up_and_down(&self) -> Self {
        let mut padded = [0; MAX_SIDE + 2];
        padded[1..=MAX_SIDE].copy_from_slice(&self.0);
        Self(array::from_fn(|y| padded[y] | padded[y + 2]))
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl Sub for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & !other.0[y]))
    }
}

impl FromIterator<Cell> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}
