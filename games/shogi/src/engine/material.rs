//! What pieces are worth, in hundredths of a pawn. The network adds its corrections to these.

use crate::bitboard::Bitboard;
use crate::{Color, Kind, Move, Position, Source};

/// In the order of [`Kind::ALL`].
const VALUES: [i32; 14] = [100, 280, 330, 480, 700, 850, 540, 0, 480, 480, 480, 520, 900, 1100];
/// The order in which pieces join an exchange.
const CHEAPEST_FIRST: [Kind; 14] = {
    use Kind::*;
    [
        Pawn,
        Tokin,
        Lance,
        Knight,
        PromotedLance,
        PromotedKnight,
        Silver,
        PromotedSilver,
        Gold,
        Bishop,
        Horse,
        Rook,
        Dragon,
        King,
    ]
};

/// The mover's material less the opponent's.
#[inline(always)]
pub fn material_lead(position: &Position) -> i32 {
    let mut lead = 0;
    for color in Color::ALL {
        let sign = if color == position.side_to_move() { 1 } else { -1 };
        for kind in Kind::ALL {
            let count = position.pieces(color, kind).len() as i32;
            lead += sign * value(kind) * (count + i32::from(position.hand(color).count(kind)));
        }
    }
    lead
}

/// What a move takes, with the gain of its promotion; 0 if it takes nothing.
pub fn gain(position: &Position, chosen: Move) -> i32 {
    position.kind_at(chosen.to).map_or(0, |taken| swing(taken) + promotion(position, chosen))
}

/// The static exchange evaluation of a move. It ignores pins, and the promotions of later captures.
pub fn exchange(position: &Position, chosen: Move) -> i32 {
    let mut occupied = position.occupied();
    if let Source::Board(from) = chosen.from {
        occupied ^= Bitboard::of(from);
    }
    let taken = position.kind_at(chosen.to).map_or(0, swing);
    let (mover, kind) = (position.side_to_move(), position.kind_after(chosen));
    taken + promotion(position, chosen) - recapture(position, chosen, kind, !mover, occupied)
}

/// What `by` wins if it may take the `target` that stands where `chosen` ends.
fn recapture(
    position: &Position,
    chosen: Move,
    target: Kind,
    by: Color,
    occupied: Bitboard,
) -> i32 {
    let attackers = position.attackers(chosen.to, by, occupied) & occupied;
    if attackers.is_empty() {
        return 0;
    } else if target == Kind::King {
        return i32::from(i16::MAX);
    }
    let of_kind = |kind| Some((kind, (attackers & position.pieces(by, kind)).first()?));
    CHEAPEST_FIRST.into_iter().find_map(of_kind).map_or(0, |(kind, from)| {
        (swing(target) - recapture(position, chosen, kind, !by, occupied ^ Bitboard::of(from)))
            .max(0)
    })
}

fn promotion(position: &Position, chosen: Move) -> i32 {
    let kind = position.kind_after(chosen);
    if chosen.promote { value(kind) - value(kind.unpromoted()) } else { 0 }
}

/// A piece that is taken leaves the board and enters the other hand.
fn swing(kind: Kind) -> i32 {
    value(kind) + value(kind.unpromoted())
}

fn value(kind: Kind) -> i32 {
    VALUES[kind as usize]
}
