//! A quick look for a mate in one, which alpha-beta makes at every node.

use super::after;
use crate::bitboard::Bitboard;
use crate::{Kind, Move, Piece, Position, Square, attacks};

const DROPS: [Kind; 5] = [Kind::Gold, Kind::Silver, Kind::Rook, Kind::Bishop, Kind::Lance];

/// A mate by a piece that lands beside the king, or by a dropped knight. It misses the others,
/// and those that depend on a pin. Each move that it gives is checked by the rules.
#[inline(always)]
pub fn mate_in_one(position: &Position) -> Option<Move> {
    let color = position.side_to_move();
    let (king, hand) = (position.king(!color)?, position.hand(color));
    let occupied = position.occupied() ^ Bitboard::of(king);
    let [once, twice] = position.attacks_beside(king);
    let flights = attacks::king(king) & !once & !position.all_of(!color);
    let is_unguarded =
        |to: &Square| (position.attackers(*to, !color, occupied) & occupied).is_empty();
    let mates = |&chosen: &Move| {
        let piece = Piece { color, kind: position.kind_after(chosen) };
        let needed = flights | Bitboard::of(king);
        attacks::of(piece, chosen.to, occupied) & needed == needed && is_mate(position, chosen)
    };
    for to in (once & !occupied | twice & !position.all_of(color)).squares().filter(is_unguarded) {
        let held = DROPS.into_iter().filter(|&kind| hand.count(kind) > 0 && !occupied.has(to));
        let movers = position.attackers(to, color, occupied).squares().filter(|_| twice.has(to));
        let moves =
            movers.flat_map(|from| [true, false].map(|promote| Move::board(from, to, promote)));
        if let Some(mate) = held.map(|kind| Move::drop(kind, to)).chain(moves).find(mates) {
            return Some(mate);
        }
    }
    if hand.count(Kind::Knight) == 0 || !flights.is_empty() {
        return None;
    }
    let jumps = (attacks::knight(!color, king) & !occupied).squares().filter(is_unguarded);
    jumps.map(|to| Move::drop(Kind::Knight, to)).find(mates)
}

fn is_mate(position: &Position, check: Move) -> bool {
    !after(position, check).has_legal_move() && position.validate(check).is_ok()
}
