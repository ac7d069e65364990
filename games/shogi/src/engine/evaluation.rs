//! Material, hands and the safety of the kings, in hundredths of a pawn.

use crate::bitboard::Bitboard;
use crate::{Color, Kind, Move, Position, Source, Square, attacks};

/// In the order of [`Kind::ALL`].
const ON_BOARD: [i32; 14] = [100, 300, 350, 500, 750, 900, 560, 0, 540, 520, 530, 550, 1000, 1200];
const IN_HAND: [i32; 8] = [110, 340, 390, 560, 830, 1000, 630, 0];
/// For a gold or a silver, by its distance from its own king.
const KING_GUARD: [i32; 9] = [0, 55, 35, 10, 0, 0, 0, 0, 0];
/// For any piece but a pawn, by its distance from the other king.
const KING_ATTACK: [i32; 9] = [0, 70, 60, 35, 15, 5, 0, 0, 0];
/// For a king, by its file and by its rank from the far side: at home in a corner, or entered.
const KING_FILE: [i32; 9] = [30, 50, 35, 10, 0, 10, 35, 50, 30];
const KING_RANK: [i32; 9] = [60, 60, 40, -40, -80, -70, -35, 0, 0];
const TEMPO: i32 = 15;
const MAX_SCORE: i32 = 19_000;

/// The score for the side to move.
pub fn evaluate(position: &Position) -> i32 {
    let us = position.side_to_move();
    (side_score(position, us) - side_score(position, !us) + TEMPO).clamp(-MAX_SCORE, MAX_SCORE)
}

/// What a capture wins, less the capturer if the square is defended; never 0. Other moves gain 0.
pub fn gain(position: &Position, chosen: Move) -> i32 {
    let (Source::Board(from), Some(taken)) = (chosen.from, position.piece_at(chosen.to)) else {
        return 0;
    };
    let occupied = position.occupied() ^ Bitboard::of(from);
    let defended = !position.attackers(chosen.to, taken.color, occupied).is_empty();
    let risked =
        position.piece_at(from).filter(|_| defended).map_or(0, |piece| capture_value(piece.kind));
    // An even exchange counts as a gain, and so do those within a pawn of it.
    (capture_value(taken.kind) - risked + 100 + 10 * i32::from(chosen.promote)) | 1
}

/// The material swing when a piece is captured: it leaves the board and enters the other hand.
fn capture_value(kind: Kind) -> i32 {
    ON_BOARD[kind as usize] + IN_HAND[kind.unpromoted() as usize]
}

fn side_score(position: &Position, color: Color) -> i32 {
    let (own, other) = (position.king(color), position.king(!color));
    let pawns = position.pieces(color, Kind::Pawn);
    let mut score = ON_BOARD[Kind::Pawn as usize] * pawns.len() as i32;
    let mut reach = (pawns & !Bitboard::far_ranks(color, 1)).advanced(color);
    for square in (position.all_of(color) ^ pawns).squares() {
        let Some(piece) = position.piece_at(square).filter(|piece| piece.kind != Kind::King) else {
            continue;
        };
        let targets = attacks::of(piece, square, position.occupied());
        reach |= targets;
        score += ON_BOARD[piece.kind as usize] + KING_ATTACK[distance(square, other)];
        match piece.kind.unpromoted() {
            Kind::Gold | Kind::Silver => score += KING_GUARD[distance(square, own)],
            Kind::Bishop | Kind::Rook => score += 5 * targets.len() as i32,
            _ => {}
        }
    }
    let hand = position.hand(color).iter();
    let held: i32 = hand.map(|(kind, count)| IN_HAND[kind as usize] * i32::from(count)).sum();
    // Attacks beside a king count for more together, and with pieces in hand to follow them.
    let attacked = other.map_or(0, |king| (attacks::king(king) & reach).len() as i32);
    let pressure = attacked * (10 + 8 * attacked + held.min(3000) / 50);
    let shelter = own.map_or(0, |king| {
        KING_FILE[usize::from(king.file() - 1)] + KING_RANK[usize::from(king.rank_for(color) - 1)]
    });
    score + held + pressure + shelter + 2 * reach.len() as i32
}

/// The distance in king moves, or the maximum if there is no king.
fn distance(square: Square, king: Option<Square>) -> usize {
    let steps =
        |king: Square| square.file().abs_diff(king.file()).max(square.rank().abs_diff(king.rank()));
    king.map_or(8, steps).into()
}
