//! Legal checks, captures, quiet moves and escapes, without listing the other moves.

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
    #[inline(always)]
    fn push_wanted(&self, moves: &mut Vec<Move>, wanted: impl Fn(Source, bool) -> Bitboard) {
        self.generate(&mut Filter { moves, wanted });
    }

    /// Adds the legal moves that end on one of the squares.
    #[inline(always)]
    pub(crate) fn push_moves_to(&self, squares: Bitboard, moves: &mut Vec<Move>) {
        self.push_wanted(moves, |_, _| squares);
    }

    #[inline(always)]
    pub(crate) fn push_checks(&self, moves: &mut Vec<Move>) {
        let us = self.side_to_move();
        let Some(king) = self.king(!us) else { return };
        let sole_blockers = self.sole_blockers(king, us);
        let direct = |kind| attacks::of(Piece { color: !us, kind }, king, self.occupied());
        self.push_wanted(
            moves,
            #[inline(always)]
            |from, promote| match from {
                Source::Hand(kind) => direct(kind),
                Source::Board(from) => {
                    let checking = direct(self.kind_after(Move::board(from, from, promote)));
                    let is_discovered = sole_blockers.has(from);
                    if is_discovered {
                        checking | !attacks::ray_through(king, from)
                    } else {
                        checking
                    }
                }
            },
        );
    }

    /// The squares beside the other side's king that the mover attacks once or more, and twice or
    /// more. That king blocks no slider.
    #[inline(always)]
    pub(crate) fn attacks_beside(&self, king: Square) -> [Bitboard; 2] {
        let occupied = self.occupied() ^ Bitboard::of(king);
        let [mut once, mut twice] = [Bitboard::EMPTY; 2];
        for square in attacks::king(king).squares() {
            let attackers = self.attackers(square, self.side_to_move(), occupied);
            once.0 |= u128::from(!attackers.is_empty()) << square.index();
            twice.0 |= u128::from(attackers.has_several()) << square.index();
        }
        [once, twice]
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
