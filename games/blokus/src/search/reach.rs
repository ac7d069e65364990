//! How soon each colour can get to each cell, which is what the network and the priors look at.

use crate::bitboard::Bitboard;
use crate::contact::{Contacts, FreeCells, TABLES};
use crate::{Cell, Colour, Position};

/// A cell's distance from a colour. It is 0 for an anchor at which a piece fits, 1 and 2 for that
/// many steps from one, 3 for the rest of what one piece can cover, 4 and 5 for about what two and
/// three can, 6 for any other free cell, and 7 for one that the colour can never cover.
pub const DISTANCES: usize = 8;
/// The greatest distance of a cell that the next piece may cover.
pub const ONE_PIECE: usize = 3;
/// See [`room`].
pub const ROOMS: usize = 5 * 4;

/// For each distance but the last, the cells that are no further.
#[derive(Clone, Copy, Default)]
pub struct Reach(pub [Bitboard; DISTANCES - 1]);

impl Reach {
    /// Also visits each anchor at which a piece fits. A colour that cannot move reaches nothing.
    #[inline(always)]
    pub fn of(position: &Position, colour: Colour, mut visit: impl FnMut(Cell, &Contacts)) -> Self {
        let (tables, hand) = (&*TABLES, position.hand(colour));
        let free = position.vacant() - position.cells_of(colour).edges();
        let (in_hand, free_cells) = (tables.of_hand(hand), FreeCells::new(&free));
        let mut anchors = Bitboard::default();
        if position.player(colour).is_some() {
            for anchor in (position.anchors(colour) & free).cells() {
                let contacts = tables.fitting(in_hand, &free_cells, anchor);
                if !contacts.is_empty() {
                    anchors.insert(anchor);
                    visit(anchor, &contacts);
                }
            }
        }
        if anchors.len() == 0 {
            return Self::default();
        }
        let one = anchors.grown(&free);
        let two = one.grown(&free);
        let first = two.grown(&free);
        let second = first.with_corners(&free).grown(&free).grown(&free);
        let third = second.with_corners(&free).grown(&free).grown(&free);
        Self([anchors, one, two, first, second, third, free])
    }

    /// The reach of whichever of two colours is nearer to each cell.
    #[inline(always)]
    pub fn or(mut self, other: &Self) -> Self {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own = *own | other;
        }
        self
    }

    #[inline(always)]
    pub fn distance(&self, cell: Cell) -> usize {
        self.0.iter().map(|within| usize::from(!within.contains(cell))).sum()
    }

    /// The vacant cells at each distance.
    #[inline(always)]
    pub fn bands(&self, vacant: Bitboard) -> [Bitboard; DISTANCES] {
        let mut bands = [vacant; DISTANCES];
        for (distance, &within) in self.0.iter().enumerate() {
            bands[distance + 1] = vacant - within;
            bands[distance] = bands[distance] & within;
        }
        bands
    }
}

/// How much room an anchor has: the size of the largest piece that fits, and the number of ways.
#[inline(always)]
pub fn room(contacts: &Contacts) -> usize {
    let ways = [4, 16, 48].iter().filter(|&&least| contacts.len() >= least).count();
    4 * (TABLES.largest_size(contacts) - 1) + ways
}

impl Position {
    /// The other colour of the seat that owns this one, if it has two.
    #[inline(always)]
    pub(super) fn partner(&self, colour: Colour) -> Option<Colour> {
        (self.variant().seats().len() == 2 && self.variant().colours().len() == 4)
            .then_some(Colour(colour.0 ^ 2))
    }

    /// The stage of a colour's game, from 0 to 3.
    #[inline(always)]
    pub(super) fn phase(&self, colour: Colour) -> usize {
        let starts = if self.variant().colours().len() == 2 { [3, 6, 10] } else { [4, 8, 13] };
        starts.iter().filter(|&&start| self.hand(colour).placed_count() >= start).count()
    }

    /// The steps from a cell to the nearer side of the board, and to the nearer of top and bottom.
    #[inline(always)]
    pub(super) fn inset(&self, cell: Cell) -> [usize; 2] {
        [cell.x, cell.y].map(|at| at.min(self.variant().side() - 1 - at).into())
    }
}
