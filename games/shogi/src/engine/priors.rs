//! The features from which quiet moves get their priors.
//!
//! Each kind of move has its own set: one for each class of piece that moves, promotes or is
//! dropped. Each constant is the first index of a block in a set.

use teban_search::Features;

use super::control::Control;
use super::view::{CLASSES, OFFSETS, View, class};
use crate::bitboard::Bitboard;
use crate::{Kind, Move, Piece, Position, Source, attacks};

const TO: usize = 0;
const TO_BY_OWN_KING: usize = TO + 81;
const TO_BY_OTHER_KING: usize = TO_BY_OWN_KING + OFFSETS;
/// By the cheapest attacker, the attackers, the defenders, and whether the mover is in check.
const TO_SAFETY: usize = TO_BY_OTHER_KING + OFFSETS;
/// The pieces that the move attacks, by whether its square is safe.
const TARGETS: usize = TO_SAFETY + 4 * 2 * 3 * 2;
/// Whether the move defends an attacked piece, or a square beside its king that is attacked.
const DEFENCE: usize = TARGETS + 32 * 3;
const FROM: usize = DEFENCE + 4;
const FROM_BY_OWN_KING: usize = FROM + 81;
/// By the cheapest attacker, and whether the piece was defended.
const FROM_SAFETY: usize = FROM_BY_OWN_KING + OFFSETS;
const SET: usize = FROM_SAFETY + 4 * 2;
pub const MOVE_FEATURES: usize = 3 * CLASSES * SET;

#[inline(always)]
pub fn move_features(position: &Position, moves: &[Move], features: &mut impl Features) {
    let (color, occupied) = (position.side_to_move(), position.occupied());
    let (own, other) = (Control::of(position, color), Control::of(position, !color));
    let (view, their_view) = (View::of(position, color), View::of(position, !color));
    let (king, theirs) = (position.pieces(!color, Kind::King), position.all_of(!color));
    let pieces = theirs ^ position.pieces(!color, Kind::Pawn);
    let targets = [king, theirs & position.majors(), pieces & !king, theirs & !other.all()];
    let endangered = [position.all_of(color) & other.once & !own.once, own.by_king & other.once];
    let in_check = usize::from(!(position.pieces(color, Kind::King) & other.once).is_empty());
    for &chosen in moves {
        let (to, kind) = (chosen.to, position.kind_after(chosen));
        let is_drop = matches!(chosen.from, Source::Hand(_));
        let set = (class(kind) * 3 + usize::from(chosen.promote) + 2 * usize::from(is_drop)) * SET;
        features.set(set + TO + view.square(to));
        features.set(set + TO_BY_OWN_KING + view.offset(to));
        features.set(set + TO_BY_OTHER_KING + their_view.offset(to));

        let defenders = own.count(to) + usize::from(own.by_king.has(to));
        let defenders = defenders.saturating_sub(usize::from(!is_drop)).min(2);
        let (cheapest, twice) = (other.cheapest(to), usize::from(other.twice.has(to)));
        features.set(set + TO_SAFETY + ((cheapest * 2 + twice) * 3 + defenders) * 2 + in_check);

        let reach = attacks::of(Piece { color, kind }, to, occupied);
        let hits =
            |bits, squares: &Bitboard| 2 * bits + usize::from(!(reach & *squares).is_empty());
        let attacked = targets.iter().fold(usize::from((reach & pieces).has_several()), hits);
        let risk = usize::from(cheapest > 0) * (1 + usize::from(defenders == 0));
        features.set(set + TARGETS + attacked * 3 + risk);
        features.set(set + DEFENCE + endangered.iter().fold(0, hits));

        if let Source::Board(from) = chosen.from {
            features.set(set + FROM + view.square(from));
            features.set(set + FROM_BY_OWN_KING + view.offset(from));
            features.set(
                set + FROM_SAFETY + 2 * other.cheapest(from) + usize::from(own.all().has(from)),
            );
        }
        features.end();
    }
}
