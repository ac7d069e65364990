//! Legal checks, captures and escapes, without listing the other moves.

use crate::bitboard::Bitboard;
use crate::generate::Sink;
use crate::{Color, Move, Piece, Position, Source, Square, attacks};

/// Keeps the moves that end where `wanted` says, given their source and whether they promote.
struct Filter<'a, F> {
    moves: &'a mut Vec<Move>,
    wanted: F,
}

impl<F: Fn(Source, bool) -> Bitboard> Sink for Filter<'_, F> {
    #[inline(always)]
    fn moves(&mut self, from: Source, targets: Bitboard, promote: bool) {
        self.moves.moves(from, targets & (self.wanted)(from, promote), promote);
    }

    #[inline(always)]
    fn pawn_moves(&mut self, color: Color, targets: Bitboard, promote: bool) {
        for (from, to) in targets.advanced(!color).squares().zip(targets.squares()) {
            self.moves(Source::Board(from), Bitboard::of(to), promote);
        }
    }
}

impl Position {
    pub(crate) fn push_captures(&self, moves: &mut Vec<Move>) {
        let theirs = self.all_of(!self.side_to_move());
        self.generate(&mut Filter { moves, wanted: |_, _| theirs });
    }

    pub(crate) fn push_checks(&self, moves: &mut Vec<Move>) {
        let us = self.side_to_move();
        let Some(king) = self.king(!us) else { return };
        let sole_blockers = self.sole_blockers(king, us);
        let direct = |kind| attacks::of(Piece { color: !us, kind }, king, self.occupied());
        let wanted = |from, promote| match from {
            Source::Hand(kind) => direct(kind),
            Source::Board(from) => {
                let checking =
                    self.piece_at(from).map_or(Bitboard::EMPTY, |Piece { kind, .. }| {
                        direct(kind.promoted().filter(|_| promote).unwrap_or(kind))
                    });
                if sole_blockers.has(from) {
                    checking | !attacks::ray_through(king, from)
                } else {
                    checking
                }
            }
        };
        self.generate(&mut Filter { moves, wanted });
    }

    /// Whether the mover's king has a legal move.
    pub(crate) fn king_can_step(&self) -> bool {
        let us = self.side_to_move();
        self.king(us).is_some_and(|king| {
            let occupied = self.occupied() ^ Bitboard::of(king);
            let mut steps = (attacks::king(king) & !self.all_of(us)).squares();
            steps.any(|to| self.attackers(to, !us, occupied).is_empty())
        })
    }

    /// The pieces that stand alone between a square and a slider of `by`.
    fn sole_blockers(&self, square: Square, by: Color) -> Bitboard {
        let sliders = self.sliders_in_line(square, by).squares();
        let blockers = sliders.map(|slider| attacks::between(square, slider) & self.occupied());
        blockers.filter(|set| !set.has_several()).fold(Bitboard::EMPTY, |all, set| all | set)
    }
}
