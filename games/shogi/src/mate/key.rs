//! A position's key for the mate solver, which is known for each move without making it.

use super::finding::HandCounts;
use crate::{Color, Kind, Move, Piece, Position, Source, Square};

/// Zobrist numbers by colour, kind and square, from the generator SplitMix64.
static PIECES: [u64; 2 * 14 * 81] = {
    let (mut numbers, mut index) = ([0; 2 * 14 * 81], 0);
    while index < numbers.len() {
        let mut number = (index as u64 + 2).wrapping_mul(TURN);
        number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        numbers[index] = number ^ number >> 31;
        index += 1;
    }
    numbers
};
const TURN: u64 = 0x9e37_79b9_7f4a_7c15;

/// It is split, so that positions that differ only in the hands can be compared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    /// A hash of the board and the side to move.
    pub board: u64,
    pub hand: HandCounts,
}

impl Key {
    pub fn of(position: &Position, attacker: Color) -> Self {
        let turn = if position.side_to_move() == attacker { 0 } else { TURN };
        let pieces =
            position.occupied().squares().filter_map(|at| Some(number(position.piece_at(at)?, at)));
        Self {
            board: pieces.fold(turn, |all, one| all ^ one),
            hand: HandCounts::of(position.hand(attacker)),
        }
    }

    /// The key after a legal move, given that this is the position's.
    #[inline(always)]
    pub fn after(self, position: &Position, chosen: Move, attacks: bool) -> Self {
        let (color, Self { mut board, mut hand }) = (position.side_to_move(), self);
        board ^= TURN ^ number(Piece { color, kind: position.kind_after(chosen) }, chosen.to);
        match chosen.from {
            Source::Hand(kind) => hand = hand.changed(kind, -i8::from(attacks)),
            Source::Board(from) => {
                board ^= number(
                    Piece { color, kind: position.kind_at(from).unwrap_or(Kind::Pawn) },
                    from,
                );
            }
        }
        if let Some(kind) = position.kind_at(chosen.to) {
            board ^= number(Piece { color: !color, kind }, chosen.to);
            hand = hand.changed(kind.unpromoted(), attacks.into());
        }
        Self { board, hand }
    }
}

#[inline(always)]
fn number(Piece { color, kind }: Piece, square: Square) -> u64 {
    PIECES[(color as usize * 14 + kind as usize) * 81 + square.index()]
}
