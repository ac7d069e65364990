//! The features from which placements get their priors: the piece, and each cell that it covers,
//! lies beside or touches at a corner.
//!
//! Each constant is the first index of a block. The weights hold only for this layout.

use std::sync::LazyLock;

use teban_search::{Features, Model};

use super::reach::{DISTANCES, ROOMS, Reach, room};
use crate::cell::MAX_SIDE;
use crate::piece::PIECES;
use crate::shape::SHAPES;
use crate::{Cell, Colour, Placement, Position};

/// By the cell's distance from the colour and from its nearest rival.
const CONTEST: usize = 0;
/// By the cell's distance from the partner.
const PARTNER: usize = CONTEST + DISTANCES * DISTANCES;
/// By the cell's place, up to symmetry.
const PLACE: usize = PARTNER + DISTANCES;
/// By the room of the rival's anchor there, or for a corner by which cells beyond it are free.
const ROOM: usize = PLACE + 10 * 10;
/// The cell holds a piece of another colour.
const TAKEN: usize = ROOM + 3 * 32;
/// The features of one role. The corners all share a set.
const SET: usize = TAKEN + 1;
/// The features of one phase.
const PHASE: usize = 3 * SET + PIECES;
pub const MOVE_FEATURES: usize = 4 * PHASE;

/// The side of the board with a margin of one cell.
const PADDED: usize = MAX_SIDE + 2;
/// What a cell is to a piece: covered, beside it, or at a corner in one of four directions.
const ROLES: usize = 6;
const DIAGONALS: [(i8, i8); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// For each shape at the origin, its cells and their neighbours, as numbers that count by role,
/// row and column of the padded board.
static FOOTPRINTS: LazyLock<Vec<Vec<u16>>> = LazyLock::new(|| {
    let footprints = SHAPES.iter().map(|shape| {
        let has = |x: i8, y: i8| shape.cells.contains(&Cell { x: x as u8, y: y as u8 });
        let role = |x, y| match () {
            () if has(x, y) => Some(0),
            () if has(x - 1, y) || has(x + 1, y) || has(x, y - 1) || has(x, y + 1) => Some(1),
            () => Some(2 + DIAGONALS.iter().position(|&(dx, dy)| has(x - dx, y - dy))?),
        };
        let window = (0..7).flat_map(|y| (0..7).map(move |x| (x, y)));
        let number = |(x, y): (usize, usize)| {
            Some(((role(x as i8 - 1, y as i8 - 1)? * PADDED + y) * PADDED + x) as u16)
        };
        window.filter_map(number).collect()
    });
    footprints.collect()
});

/// The board as the colour to move sees it.
pub struct Outlook<'a> {
    position: &'a Position,
    colour: Colour,
    first: usize,
    own: Reach,
    partner: Reach,
    rivals: Reach,
    /// By row and column, one more than the most room of a rival's anchor.
    rival_rooms: [[u8; MAX_SIDE]; MAX_SIDE],
}

impl<'a> Outlook<'a> {
    #[inline(always)]
    pub fn of(position: &'a Position) -> Self {
        let colour = position.mover_or_first();
        let (own, mut rival_rooms) = (Reach::of(position, colour, |_, _| ()), [[0; _]; _]);
        let [mut partner, mut rivals] = [Reach::default(); 2];
        for other in position.variant().round_from(colour).skip(1) {
            if Some(other) == position.partner(colour) {
                partner = Reach::of(position, other, |_, _| ());
            } else {
                rivals = rivals.or(&Reach::of(
                    position,
                    other,
                    #[inline(always)]
                    |anchor, contacts| {
                        let most = &mut rival_rooms[usize::from(anchor.y)][usize::from(anchor.x)];
                        *most = u8::max(*most, 1 + room(contacts) as u8);
                    },
                ));
            }
        }
        let first = position.phase(colour) * PHASE;
        Self { position, colour, first, own, partner, rivals, rival_rooms }
    }

    pub fn move_features(&self, placement: Placement, features: &mut impl Features) {
        features.set(self.piece_feature(placement));
        footprint(placement).for_each(|number| self.cell_features(number, features));
        features.end();
    }

    /// Fills in what [`move_features`](Self::move_features) would sum to. Placements overlap so
    /// much that it pays to weigh each cell once.
    #[inline(always)]
    pub fn weigh(&self, model: &Model, logits: &mut [(Placement, f32)]) {
        let mut cells = [f32::NAN; ROLES * PADDED * PADDED];
        for (placement, logit) in logits {
            let mut sum = model.priors[self.piece_feature(*placement)];
            for number in footprint(*placement) {
                if cells[number].is_nan() {
                    let mut features = model.logits(|logit| cells[number] = logit);
                    self.cell_features(number, &mut features);
                    features.end();
                }
                sum += cells[number];
            }
            *logit = sum;
        }
    }

    #[inline(always)]
    fn piece_feature(&self, placement: Placement) -> usize {
        self.first + 3 * SET + placement.piece().index()
    }

    #[inline(always)]
    fn cell_features(&self, number: usize, features: &mut impl Features) {
        let (role, y, x) = (number / (PADDED * PADDED), number / PADDED % PADDED, number % PADDED);
        let Some(cell) = self.on_board(x as i8 - 1, y as i8 - 1) else { return };
        let set = self.first + role.min(2) * SET;
        if !self.position.vacant().contains(cell) {
            let is_own = self.position.cells_of(self.colour).contains(cell);
            return features.add(set + TAKEN, f32::from(!is_own));
        }
        let (own, rival) = (self.own.distance(cell), self.rivals.distance(cell));
        features.set(set + CONTEST + own * DISTANCES + rival);
        if own == DISTANCES - 1 {
            return;
        }
        let [x, y] = self.position.inset(cell);
        features.set(set + PLACE + 10 * x.min(y) + x.max(y));
        features.set(set + PARTNER + self.partner.distance(cell));
        let room = match role.checked_sub(2) {
            None => self.rival_rooms[usize::from(cell.y)][usize::from(cell.x)].into(),
            Some(direction) => {
                let kind = if own == 0 { 2 } else { usize::from(rival == DISTANCES - 1) };
                32 * kind + self.free_beyond(cell, DIAGONALS[direction])
            }
        };
        const { assert!(ROOMS < 3 * 32) };
        features.set(set + ROOM + room);
    }

    /// A bit for each of the five nearest cells into which a piece could go on from a new corner.
    #[inline(always)]
    fn free_beyond(&self, corner: Cell, (dx, dy): (i8, i8)) -> usize {
        [(dx, 0), (0, dy), (dx, dy), (2 * dx, 0), (0, 2 * dy)].iter().fold(0, |bits, (x, y)| {
            let cell = self.on_board(corner.x as i8 + x, corner.y as i8 + y);
            2 * bits
                + usize::from(cell.is_some_and(|cell| self.own.0[DISTANCES - 2].contains(cell)))
        })
    }

    #[inline(always)]
    fn on_board(&self, x: i8, y: i8) -> Option<Cell> {
        let cell = Cell { x: x as u8, y: y as u8 };
        (cell.x.max(cell.y) < self.position.variant().side()).then_some(cell)
    }
}

#[inline(always)]
fn footprint(placement: Placement) -> impl Iterator<Item = usize> {
    let [shape, x, y] = placement.to_bytes().map(usize::from);
    FOOTPRINTS[shape].iter().map(move |&number| usize::from(number) + y * PADDED + x)
}

#[cfg(test)]
mod tests {
    use teban_search::Rng;

    use super::*;
    use crate::{Variant, tuning};

    #[test]
    fn the_search_weighs_a_placement_as_the_tuner_does() {
        for (seed, variant) in (0..).zip(Variant::ALL) {
            let (mut position, mut rng) = (Position::new(variant), Rng::with_seed(seed));
            while let Some(colour) = position.turn() {
                let (model, outlook) = (tuning::model(variant), Outlook::of(&position));
                let mut logits: Vec<_> =
                    position.placements(colour).into_iter().map(|mv| (mv, 0.0)).collect();
                outlook.weigh(model, &mut logits);
                for &(placement, weighed) in &logits {
                    let mut summed = f32::NAN;
                    outlook.move_features(placement, &mut model.logits(|logit| summed = logit));
                    assert!((summed - weighed).abs() < 1e-3, "{placement} in {position}");
                }
                position.play(rng.choice(logits).unwrap().0).unwrap();
            }
        }
    }
}
