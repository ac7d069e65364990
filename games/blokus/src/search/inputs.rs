//! The network's inputs: what each colour can still reach and place, and who contests it.
//!
//! Each constant is the first index of a block. The weights hold only for this layout.

use teban_search::Features;

use super::reach::{DISTANCES, ONE_PIECE, ROOMS, Reach, room};
use crate::contact::{Contacts, FreeCells, TABLES};
use crate::piece::PIECES;
use crate::{Cell, Colour, Position, Scoring};

/// The colour's own distances that are counted. Further cells say little.
const NEAR: usize = 6;
const PHASES: usize = 4;

/// The number of cells, by whom they are compared with, phase, own distance and that one's distance.
const TERRITORY: usize = 0;
/// An anchor, by its room and its distance from the nearest rival.
const ANCHORS: usize = TERRITORY + 3 * PHASES * NEAR * DISTANCES;
/// An anchor, by its place up to symmetry, and whether a rival can cover it next.
const PLACES: usize = ANCHORS + ROOMS * DISTANCES;
/// A piece in hand, by whether it fits nowhere, somewhere, or where no rival can come next.
const HAND: usize = PLACES + 2 * 10 * 10;
/// The number of pieces placed, by whether the colour is blocked and whether there is a bonus.
const PLACED: usize = HAND + 3 * PIECES;
pub const INPUTS: usize = PLACED + 4 * (PIECES + 1);

/// A colour has at most eight anchors for each piece, and nearly always under 40 in all.
const MAX_ANCHORS: usize = 64;

/// What a colour can do next.
struct Prospects {
    reach: Reach,
    anchors: [(Cell, u8); MAX_ANCHORS],
    anchor_count: usize,
    fitting: Contacts,
}

#[inline(always)]
pub fn inputs(position: &Position, features: &mut impl Features) {
    let variant = position.variant();
    let mut all = [const { None }; 4];
    for (slot, colour) in all.iter_mut().zip(variant.round_from(position.mover_or_first())) {
        *slot = Some((colour, Prospects::of(position, colour)));
    }
    let sides = variant.colours().len();
    for (side, (colour, own)) in all.iter().flatten().enumerate() {
        let later = |turns: usize| {
            all[(side + turns) % sides].as_ref().map_or(&own.reach, |other| &other.1.reach)
        };
        let (colour, mut rivals) = (*colour, later(1).or(later(sides - 1)));
        let basic = usize::from(position.rules.scoring == Scoring::Basic);
        let status = 2 * basic + usize::from(own.anchor_count == 0);
        features.set(PLACED + status * (PIECES + 1) + position.hand(colour).placed_count());
        if own.anchor_count > 0 {
            own.territory(position, colour, 0, &rivals, features);
            if position.partner(colour).is_some() {
                own.territory(position, colour, 1, later(2), features);
            } else if sides == 4 {
                own.territory(position, colour, 2, later(2), features);
                rivals = rivals.or(later(2));
            }
            own.anchors_and_hand(position, colour, &rivals, features);
        }
        features.end();
    }
}

impl Prospects {
    #[inline(always)]
    fn of(position: &Position, colour: Colour) -> Self {
        let (mut anchors, mut anchor_count) = ([(Cell::default(), 0); MAX_ANCHORS], 0);
        let mut fitting = Contacts::default();
        let reach = Reach::of(
            position,
            colour,
            #[inline(always)]
            |anchor, contacts| {
                fitting.extend(contacts);
                if let Some(slot) = anchors.get_mut(anchor_count) {
                    *slot = (anchor, room(contacts) as u8);
                    anchor_count += 1;
                }
            },
        );
        Self { reach, anchors, anchor_count, fitting }
    }

    #[inline(always)]
    fn territory(
        &self,
        position: &Position,
        colour: Colour,
        relation: usize,
        other: &Reach,
        features: &mut impl Features,
    ) {
        let first = TERRITORY + (relation * PHASES + position.phase(colour)) * NEAR * DISTANCES;
        let (ours, theirs) = (self.reach.bands(position.vacant()), other.bands(position.vacant()));
        for (own, &ours) in ours[..NEAR].iter().enumerate() {
            for (their, &theirs) in theirs.iter().enumerate() {
                features.add(first + own * DISTANCES + their, (ours & theirs).len() as f32 / 8.0);
            }
        }
    }

    #[inline(always)]
    fn anchors_and_hand(
        &self,
        position: &Position,
        colour: Colour,
        rivals: &Reach,
        features: &mut impl Features,
    ) {
        let (tables, mut safe) = (&*TABLES, Contacts::default());
        let private = FreeCells::new(&(self.reach.0[DISTANCES - 2] - rivals.0[ONE_PIECE]));
        for &(anchor, room) in &self.anchors[..self.anchor_count] {
            let (distance, [x, y]) = (rivals.distance(anchor), position.inset(anchor));
            features.set(ANCHORS + usize::from(room) * DISTANCES + distance);
            features
                .set(PLACES + 100 * usize::from(distance > ONE_PIECE) + 10 * x.min(y) + x.max(y));
            safe.extend(&tables.fitting(self.fitting, &private, anchor));
        }
        for piece in position.hand(colour).pieces() {
            let fits = |contacts| usize::from(tables.has_piece(contacts, piece));
            features.set(HAND + 3 * piece.index() + fits(&self.fitting) + fits(&safe));
        }
    }
}
