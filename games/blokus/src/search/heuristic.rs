//! How promising a placement looks, before any search.

use std::sync::LazyLock;

use crate::bitboard::Bitboard;
use crate::cell::MAX_SIDE;
use crate::shape::SHAPES;
use crate::{Colour, Placement, Position};

// What each feature adds to a placement's merit. One more point of merit makes its prior e times
// as large.
const SQUARE: f32 = 1.2;
const NEW_CORNER: f32 = 0.45;
/// Added for a new corner that touches a rival's side, where that rival can never cover it.
const SHELTERED_CORNER: f32 = 0.3;
const RIVAL_CORNER_COVERED: f32 = 0.9;
const RIVAL_ROOM_COVERED: f32 = 0.3;
const OWN_CORNER_SPOILT: f32 = -0.25;
const STEP_FROM_CENTRE: f32 = -0.8;

/// A piece and its neighbours fit in a window of this many rows, a byte each.
const WINDOW: usize = 7;

/// A shape in a window whose bottom left is one cell below and left of the shape's box.
struct Footprint {
    squares: u64,
    sides: u64,
    corners: u64,
}

static FOOTPRINTS: LazyLock<Vec<Footprint>> = LazyLock::new(|| {
    let footprints = SHAPES.iter().map(|shape| {
        let squares: u64 = shape.cells.iter().map(|cell| 1 << (8 * cell.y + cell.x + 9)).sum();
        let up_and_down = squares << 8 | squares >> 8;
        let sides = (up_and_down | squares << 1 | squares >> 1) & !squares;
        let corners = (up_and_down << 1 | up_and_down >> 1) & !(squares | sides);
        Footprint { squares, sides, corners }
    });
    footprints.collect()
});

/// A set of cells with a margin, so that no window falls off an edge.
struct PaddedBoard([u32; MAX_SIDE + WINDOW]);

impl PaddedBoard {
    #[inline(always)]
    fn new(cells: Bitboard) -> Self {
        let mut rows = [0; MAX_SIDE + WINDOW];
        rows[1..].iter_mut().zip(cells.0).for_each(|(row, cells)| *row = cells << 1);
        Self(rows)
    }

    #[inline(always)]
    fn around(&self, placement: Placement) -> u64 {
        let [_, x, y] = placement.to_bytes();
        let rows = self.0[usize::from(y)..][..WINDOW].iter().rev();
        rows.fold(0, |window, row| window << 8 | u64::from((row >> x) as u8))
    }
}

/// The board as one colour sees it when it is to move.
pub(super) struct Heuristic {
    /// The cells that the colour may cover, and those of them through which it can join a piece.
    pub(super) free: Bitboard,
    pub(super) anchors: Bitboard,
    corners: PaddedBoard,
    /// Free cells that are not yet corners, and have a free neighbour.
    fresh: PaddedBoard,
    rival_sides: PaddedBoard,
    rival_corners: PaddedBoard,
    /// The cells next to rivals' corners, which their pieces would need.
    rival_room: PaddedBoard,
    /// Twice the centre's coordinate, while the colour is still on its way there.
    centre: Option<u8>,
}

impl Heuristic {
    #[inline(always)]
    pub(super) fn new(position: &Position, colour: Colour) -> Self {
        let variant = position.variant();
        let (seat, vacant) = (position.player(colour), position.vacant());
        let [mut rival_sides, mut rival_corners, mut rival_room] = [Bitboard::default(); 3];
        let is_rival = |&other: &Colour| {
            other != colour && variant.owner(other) != seat && position.player(other).is_some()
        };
        for rival in variant.colours().filter(is_rival) {
            let sides = position.cells_of(rival).edges();
            let free = vacant - sides;
            let corners = position.anchors(rival) & free;
            rival_sides = rival_sides | sides;
            rival_corners = rival_corners | corners;
            rival_room = rival_room | (corners.edges() & free);
        }
        let free = vacant - position.cells_of(colour).edges();
        let anchors = position.anchors(colour) & free;
        let opening = position.hand(colour).placed().count() < usize::from(variant.side() / 4);
        Self {
            free,
            anchors,
            corners: PaddedBoard::new(anchors),
            fresh: PaddedBoard::new((free & free.edges()) - anchors),
            rival_sides: PaddedBoard::new(rival_sides),
            rival_corners: PaddedBoard::new(rival_corners),
            rival_room: PaddedBoard::new(rival_room),
            centre: opening.then_some(variant.side() - 1),
        }
    }

    #[inline(always)]
    pub(super) fn merit(&self, placement: Placement) -> f32 {
        let [shape, ..] = placement.to_bytes();
        let Footprint { squares, sides, corners } = FOOTPRINTS[usize::from(shape)];
        let count = |cells: u64| cells.count_ones() as f32;
        let new_corners = corners & self.fresh.around(placement);
        SQUARE * count(squares)
            + NEW_CORNER * count(new_corners)
            + SHELTERED_CORNER * count(new_corners & self.rival_sides.around(placement))
            + RIVAL_CORNER_COVERED * count(squares & self.rival_corners.around(placement))
            + RIVAL_ROOM_COVERED * count(squares & self.rival_room.around(placement))
            + OWN_CORNER_SPOILT * count((squares | sides) & self.corners.around(placement))
            + self.centre.map_or(0.0, |centre| STEP_FROM_CENTRE * distance(placement, centre))
    }
}

/// From the centre to the nearest cell of a placement.
fn distance(placement: Placement, centre: u8) -> f32 {
    let square = |at: u8| u16::from((2 * at).abs_diff(centre)).pow(2);
    let nearest = placement.cells().map(|cell| square(cell.x) + square(cell.y)).min();
    f32::from(nearest.unwrap_or(0)).sqrt() / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn a_footprint_covers_the_cells_of_its_placement_up_to_every_edge() {
        let board = PaddedBoard::new(Position::new(Variant::Classic).vacant());
        for (text, corners) in [("a1", 1), ("t20", 1), ("p20,q20,r20,s20,t20", 1), ("j9,j10", 4)] {
            let placement: Placement = text.parse().unwrap();
            let footprint = &FOOTPRINTS[usize::from(placement.to_bytes()[0])];
            let own = PaddedBoard::new(placement.cells().collect());
            assert_eq!(own.around(placement), footprint.squares, "{text}");
            assert_eq!((board.around(placement) & footprint.corners).count_ones(), corners);
        }
    }
}
