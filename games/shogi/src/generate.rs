//! Legal moves only: checks and pins narrow each piece's targets before any move is made.

use teban_search::{Cpu, Node};

use crate::bitboard::Bitboard;
use crate::{Color, Kind, Move, Piece, Position, Source, Square, attacks};

/// Takes moves a set of targets at a time, so that counting them needs no list.
pub(crate) trait Sink {
    fn moves(&mut self, from: Source, targets: Bitboard, promote: bool);

    /// Pawns all move alike, so each target implies its source.
    fn pawn_moves(&mut self, color: Color, targets: Bitboard, promote: bool);
}

impl Sink for Vec<Move> {
    #[inline(always)]
    fn moves(&mut self, from: Source, targets: Bitboard, promote: bool) {
        targets.squares().for_each(|to| self.push(Move { from, to, promote }));
    }

    #[inline(always)]
    fn pawn_moves(&mut self, color: Color, targets: Bitboard, promote: bool) {
        let pairs = targets.advanced(!color).squares().zip(targets.squares());
        pairs.for_each(|(from, to)| self.push(Move::board(from, to, promote)));
    }
}

struct Count(u32);

impl Sink for Count {
    #[inline(always)]
    fn moves(&mut self, _: Source, targets: Bitboard, _: bool) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: Color, targets: Bitboard, _: bool) {
        self.0 += targets.len();
    }
}

/// How checks and pins restrict the moves of the pieces other than the king.
struct Masks {
    king: Option<Square>,
    /// Where a move may end: on any square without one of the mover's pieces or, in check, where it
    /// captures or blocks the checker.
    targets: Bitboard,
    pinned: Bitboard,
}

impl Masks {
    #[inline(always)]
    fn targets_of(&self, from: Square) -> Bitboard {
        match self.king {
            Some(king) if self.pinned.has(from) => self.targets & attacks::ray_through(king, from),
            _ => self.targets,
        }
    }
}

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(128);
        self.push_moves(&mut moves);
        moves
    }

    /// The legal moves of the piece on one square, or of one kind in hand.
    pub fn legal_moves_from(&self, from: Source) -> Vec<Move> {
        let mut moves = self.legal_moves();
        moves.retain(|legal| legal.from == from);
        moves
    }

    /// Whether the side to move has a move. If not, it has lost.
    pub fn has_legal_move(&self) -> bool {
        self.count_moves() > 0
    }

    /// Whether dropping a pawn on an empty square would give mate.
    pub(crate) fn pawn_drop_mates(&self, to: Square) -> bool {
        let us = self.side_to_move();
        if !self.king(!us).is_some_and(|king| attacks::pawn(us, to).has(king)) {
            return false;
        }
        // Judged with the pawn on the board: it may cut a line, and its taker may be pinned.
        let mut after = self.clone();
        after.perform_unchecked(Move::drop(Kind::Pawn, to));
        !after.has_legal_move()
    }

    fn generate_on(&self, cpu: Cpu, sink: &mut impl Sink) {
        cpu.run(
            #[inline(always)]
            || self.generate(sink),
        );
    }

    #[inline(always)]
    pub(crate) fn generate(&self, sink: &mut impl Sink) {
        let us = self.side_to_move();
        let masks = self.masks();
        if let Some(king) = masks.king {
            self.king_moves(king, sink);
        }
        self.pawn_moves(&masks, sink);
        self.piece_moves(Kind::Lance, self.pieces(us, Kind::Lance), &masks, sink);
        self.piece_moves(Kind::Knight, self.pieces(us, Kind::Knight), &masks, sink);
        self.piece_moves(Kind::Silver, self.pieces(us, Kind::Silver), &masks, sink);
        self.piece_moves(Kind::Gold, self.golds(us), &masks, sink);
        self.piece_moves(Kind::Bishop, self.pieces(us, Kind::Bishop), &masks, sink);
        self.piece_moves(Kind::Rook, self.pieces(us, Kind::Rook), &masks, sink);
        self.piece_moves(Kind::Horse, self.pieces(us, Kind::Horse), &masks, sink);
        self.piece_moves(Kind::Dragon, self.pieces(us, Kind::Dragon), &masks, sink);
        if !self.hand(us).is_empty() {
            self.drops(masks.targets & !self.occupied(), sink);
        }
    }

    #[inline(always)]
    fn masks(&self) -> Masks {
        let us = self.side_to_move();
        let mut masks =
            Masks { king: self.king(us), targets: !self.all_of(us), pinned: Bitboard::EMPTY };
        let Some(king) = masks.king else { return masks };
        let mut checkers = self.steppers_at(king, !us);
        for slider in self.sliders_in_line(king, !us).squares() {
            let blockers = attacks::between(king, slider) & self.occupied();
            if blockers.is_empty() {
                checkers |= Bitboard::of(slider);
            } else if !blockers.has_several() {
                masks.pinned |= blockers;
            }
        }
        if checkers.has_several() {
            masks.targets = Bitboard::EMPTY;
        } else if let Some(checker) = checkers.first() {
            masks.targets = checkers | attacks::between(king, checker);
        }
        masks
    }

    #[inline(always)]
    fn king_moves(&self, king: Square, sink: &mut impl Sink) {
        let us = self.side_to_move();
        // Take the king off the board, so that it does not block a slider that attacks it.
        let occupied = self.occupied() ^ Bitboard::of(king);
        let steps = (attacks::king(king) & !self.all_of(us)).squares();
        let safe = steps.filter(|&to| self.attackers(to, !us, occupied).is_empty());
        let targets = safe.fold(Bitboard::EMPTY, |all, to| all | Bitboard::of(to));
        sink.moves(Source::Board(king), targets, false);
    }

    #[inline(always)]
    fn pawn_moves(&self, masks: &Masks, sink: &mut impl Sink) {
        let us = self.side_to_move();
        let last_rank = Bitboard::far_ranks(us, 1);
        let pawns = self.pieces(us, Kind::Pawn) & !last_rank;
        let targets = (pawns & !masks.pinned).advanced(us) & masks.targets;
        sink.pawn_moves(us, targets & Bitboard::far_ranks(us, 3), true);
        sink.pawn_moves(us, targets & !last_rank, false);
        self.piece_moves(Kind::Pawn, pawns & masks.pinned, masks, sink);
    }

    #[inline(always)]
    fn piece_moves(&self, kind: Kind, pieces: Bitboard, masks: &Masks, sink: &mut impl Sink) {
        let color = self.side_to_move();
        let zone = Bitboard::far_ranks(color, 3);
        for from in pieces.squares() {
            let targets =
                attacks::of(Piece { color, kind }, from, self.occupied()) & masks.targets_of(from);
            if kind.promoted().is_some() {
                let promoting = if zone.has(from) { targets } else { targets & zone };
                if !promoting.is_empty() {
                    sink.moves(Source::Board(from), promoting, true);
                }
            }
            sink.moves(
                Source::Board(from),
                targets & !Bitboard::far_ranks(color, kind.dead_ranks()),
                false,
            );
        }
    }

    #[inline(always)]
    fn drops(&self, vacant: Bitboard, sink: &mut impl Sink) {
        let us = self.side_to_move();
        for (kind, _) in self.hand(us).iter() {
            let mut targets = vacant & !Bitboard::far_ranks(us, kind.dead_ranks());
            if kind == Kind::Pawn {
                targets = targets & !self.pieces(us, Kind::Pawn).files();
                let checking =
                    self.king(!us).and_then(|king| (attacks::pawn(!us, king) & targets).first());
                if let Some(to) = checking.filter(|&to| self.pawn_drop_mates(to)) {
                    targets ^= Bitboard::of(to);
                }
            }
            sink.moves(Source::Hand(kind), targets, false);
        }
    }
}

impl Node for Position {
    type Move = Move;

    fn push_moves(&self, moves: &mut Vec<Move>) {
        self.generate_on(Cpu::best(), moves);
    }

    fn count_moves(&self) -> u64 {
        let mut count = Count(0);
        self.generate_on(Cpu::best(), &mut count);
        count.0.into()
    }

    fn advance(&mut self, chosen: Move) {
        self.perform_unchecked(chosen);
    }

    fn move_text(&self, chosen: Move) -> String {
        chosen.usi()
    }
}

#[cfg(test)]
mod tests {
    use teban_search::Rng;

    use super::*;

    #[test]
    fn every_set_of_instructions_finds_the_moves_of_the_portable_one() {
        let found = |position: &Position, cpu| {
            let (mut moves, mut count) = (Vec::new(), Count(0));
            position.generate_on(cpu, &mut moves);
            position.generate_on(cpu, &mut count);
            (moves, count.0)
        };
        for seed in 0..100 {
            let (mut position, mut rng) = (Position::even(), Rng::with_seed(seed));
            for _ in 0..300 {
                let portable = found(&position, Cpu::PORTABLE);
                Cpu::all().for_each(|cpu| assert_eq!(found(&position, cpu), portable, "{cpu:?}"));
                let Some(chosen) = rng.choice(portable.0) else { break };
                position.advance(chosen);
            }
        }
    }
}
