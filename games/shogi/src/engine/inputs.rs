//! The network's inputs: what one side sees of its pieces and of its king's safety.
//!
//! Each constant is the first index of a block. The weights hold only for this layout.

use teban_search::Features;

use super::control::Control;
use super::view::{CLASSES, OFFSETS, View, class};
use crate::bitboard::Bitboard;
use crate::{Color, Kind, Piece, Position, attacks};

/// An own piece, by class and square.
const PIECES: usize = 0;
/// A piece near the king, or any rook or bishop, by owner, class and offset.
const NEIGHBOURS: usize = PIECES + CLASSES * 81;
/// A hand's pieces of one kind, by owner, kind and number.
const HANDS: usize = NEIGHBOURS + 2 * CLASSES * OFFSETS;
/// A square beside the king, or an attacked one near it, by offset, occupant, attackers and
/// defenders.
const KING_ZONE: usize = HANDS + 2 * 8 * 8;
/// An attacked piece, by whose turn it is, class, cheapest attacker, attackers and defenders.
const THREATS: usize = KING_ZONE + OFFSETS * 27;
/// A rook, bishop or lance, by class and the number of its moves.
const MOBILITY: usize = THREATS + 2 * CLASSES * 3 * 2 * 3;
/// A kind that the opponent can safely drop with check, by whose turn it is and the king's flights.
const CHECKING_DROPS: usize = MOBILITY + CLASSES * 21;
/// The king's flights, by whose turn it is.
const FLIGHTS: usize = CHECKING_DROPS + 2 * 8 * 4;
/// Counts of squares.
const SPACE: usize = FLIGHTS + 2 * 9;
pub const INPUTS: usize = SPACE + 6;

struct Side<'a> {
    position: &'a Position,
    color: Color,
    view: View,
    own: &'a Control,
    other: &'a Control,
    /// 1 if it is this side's turn.
    turn: usize,
}

#[inline(always)]
pub fn inputs(position: &Position, features: &mut impl Features) {
    let mover = position.side_to_move();
    let controls = [Control::of(position, mover), Control::of(position, !mover)];
    for (color, turn) in [(mover, 1), (!mover, 0)] {
        let (view, own, other) = (View::of(position, color), &controls[1 - turn], &controls[turn]);
        let side = Side { position, color, view, own, other, turn };
        side.pieces(features);
        side.hands(features);
        side.king_safety(features);
        side.activity(features);
        features.end();
    }
}

impl Side<'_> {
    #[inline(always)]
    fn pieces(&self, features: &mut impl Features) {
        let Self { position, view, .. } = *self;
        let class_at = |square| position.kind_at(square).map_or(0, class);
        let ours = position.all_of(self.color);
        for square in ours.squares() {
            features.set(PIECES + class_at(square) * 81 + view.square(square));
        }
        for square in (position.occupied() & view.near(3) | position.majors()).squares() {
            let piece = usize::from(ours.has(square)) * CLASSES + class_at(square);
            features.set(NEIGHBOURS + piece * OFFSETS + view.offset(square));
        }
        for square in (ours & self.other.all()).squares() {
            let piece = self.turn * CLASSES + class_at(square);
            let attack =
                2 * (self.other.cheapest(square) - 1) + usize::from(self.other.twice.has(square));
            let defence =
                (self.own.count(square) + usize::from(self.own.by_king.has(square))).min(2);
            features.set(THREATS + (piece * 6 + attack) * 3 + defence);
        }
    }

    #[inline(always)]
    fn hands(&self, features: &mut impl Features) {
        for (owner, color) in [self.color, !self.color].into_iter().enumerate() {
            for kind in Kind::IN_HAND {
                let count = usize::from(self.position.hand(color).count(kind)).min(7);
                features.set(HANDS + (owner * 8 + kind as usize) * 8 + count);
            }
        }
    }

    #[inline(always)]
    fn king_safety(&self, features: &mut impl Features) {
        let Self { position, color, own, other, .. } = *self;
        let Some(king) = position.king(color) else { return };
        let (ours, occupied) = (position.all_of(color), position.occupied());
        for square in (own.by_king | self.view.near(2) & other.once).squares() {
            let occupant = usize::from(occupied.has(square)) + usize::from(ours.has(square));
            let contest = 9 * occupant + 3 * other.count(square) + own.count(square);
            features.set(KING_ZONE + self.view.offset(square) * 27 + contest);
        }
        let flights = (own.by_king & !ours & !other.all()).len() as usize;
        features.set(FLIGHTS + self.turn * 9 + flights);
        let safe = !occupied & !own.once & (other.all() | !own.by_king);
        for kind in Kind::IN_HAND {
            if position.hand(!color).count(kind) > 0
                && !(attacks::of(Piece { color, kind }, king, occupied) & safe).is_empty()
            {
                features.set(CHECKING_DROPS + (self.turn * 8 + kind as usize) * 4 + flights.min(3));
            }
        }
    }

    #[inline(always)]
    fn activity(&self, features: &mut impl Features) {
        let Self { position, color, own, other, .. } = *self;
        let (ours, occupied) = (position.all_of(color), position.occupied());
        for kind in [Kind::Lance, Kind::Bishop, Kind::Rook, Kind::Horse, Kind::Dragon] {
            for from in position.pieces(color, kind).squares() {
                let targets = attacks::of(Piece { color, kind }, from, occupied);
                let moves = targets & !ours & !other.by_minor & (own.twice | !other.once);
                features.set(MOBILITY + class(kind) * 21 + moves.len() as usize);
            }
        }
        let (camp, zone) = (Bitboard::far_ranks(!color, 3), Bitboard::far_ranks(color, 3));
        let open_files = !position.pieces(color, Kind::Pawn).files();
        let has_pawn = position.hand(color).count(Kind::Pawn) > 0;
        let sets = [
            own.once & zone,
            own.once & !zone & !camp,
            own.twice & !other.twice & other.once,
            camp & !occupied & !own.all(),
            ours & !own.all(),
            if has_pawn { open_files & zone } else { Bitboard::EMPTY },
        ];
        for (index, squares) in sets.into_iter().enumerate() {
            features.add(SPACE + index, squares.len() as f32 / 4.0);
        }
    }
}
