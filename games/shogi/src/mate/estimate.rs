//! The proof and disproof numbers of moves that have not been searched.

use crate::bitboard::Bitboard;
use crate::{Kind, Move, Piece, Position, Source, Square, attacks};

/// The cost of a position about which nothing is known.
const UNIT: u32 = 2;

/// A capture is the likeliest defence to succeed, and an interposition that is lost the least.
#[inline(always)]
pub fn of_defence(position: &Position, reply: Move) -> (u32, u32) {
    if position.kind_at(reply.to).is_some() {
        return (2 * UNIT, UNIT);
    } else if position.kind_after(reply) == Kind::King {
        return (UNIT, UNIT);
    }
    let [support, opposition] = contest(position, reply);
    if support.len() >= opposition.len() { (2 * UNIT, UNIT) } else { (UNIT, 2 * UNIT) }
}

/// The attacker's hold on the squares around the king.
pub struct Siege {
    king: Square,
    attacked: [Bitboard; 2],
}

impl Siege {
    #[inline(always)]
    pub fn of(position: &Position) -> Option<Self> {
        let king = position.king(!position.side_to_move())?;
        Some(Self { king, attacked: position.attacks_beside(king) })
    }

    /// A check is as hard to prove as it has answers, roughly counted, and harder if it loses the piece.
    #[inline(always)]
    pub fn of_check(&self, position: &Position, check: Move) -> (u32, u32) {
        let (color, king, [once, twice]) = (position.side_to_move(), self.king, self.attacked);
        let occupied = position.occupied() & !source(check) ^ Bitboard::of(king);
        let reach = |kind, from| attacks::of(Piece { color, kind }, from, occupied);
        let left =
            source(check).first().and_then(|from| Some(reach(position.kind_at(from)?, from)));
        let covered =
            twice | once & !left.unwrap_or_default() | reach(position.kind_after(check), check.to);
        let flights =
            attacks::king(king) & !covered & (!position.all_of(!color) | Bitboard::of(check.to));

        let [support, opposition] = contest(position, check);
        let captures = (opposition & !Bitboard::of(king)).len();
        let blocks = attacks::between(king, check.to).len().min(2);
        let takes_general = matches!(position.kind_at(check.to), Some(Kind::Gold | Kind::Silver));
        let is_promising = support.len() >= opposition.len() || takes_general;
        let risks = u32::from(opposition.has_several()) + u32::from(!is_promising);
        (
            1.max(UNIT * (flights.len() + captures + blocks + risks)),
            UNIT * (1 + u32::from(is_promising)),
        )
    }
}

/// The mover's other pieces that attack a move's square, and the opponent's.
#[inline(always)]
fn contest(position: &Position, chosen: Move) -> [Bitboard; 2] {
    let (mover, occupied) = (position.side_to_move(), position.occupied() & !source(chosen));
    let support = position.attackers(chosen.to, mover, occupied) & occupied;
    [support, position.attackers(chosen.to, !mover, occupied)]
}

#[inline(always)]
fn source(chosen: Move) -> Bitboard {
    match chosen.from {
        Source::Board(from) => Bitboard::of(from),
        Source::Hand(_) => Bitboard::EMPTY,
    }
}
