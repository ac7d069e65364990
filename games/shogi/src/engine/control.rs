//! The squares that each side attacks.

use crate::bitboard::Bitboard;
use crate::{Color, Kind, Piece, Position, Square, attacks};

/// One side's attacks, pinned pieces included.
#[derive(Clone, Copy, Default)]
pub struct Control {
    /// By one piece or more, and by two or more, without the king.
    pub once: Bitboard,
    pub twice: Bitboard,
    pub by_pawn: Bitboard,
    /// By a pawn, a lance or a knight.
    pub by_minor: Bitboard,
    pub by_king: Bitboard,
}

impl Control {
    #[inline(always)]
    pub fn of(position: &Position, color: Color) -> Self {
        let pawns = position.pieces(color, Kind::Pawn) & !Bitboard::far_ranks(color, 1);
        let by_pawn = pawns.advanced(color);
        let by_king = position.king(color).map(attacks::king).unwrap_or_default();
        let mut control = Self { once: by_pawn, by_pawn, by_king, ..Self::default() };
        control.add(position, color, Kind::Lance);
        control.add(position, color, Kind::Knight);
        control.by_minor = control.once;
        control.add(position, color, Kind::Silver);
        control.add(position, color, Kind::Gold);
        control.add(position, color, Kind::Bishop);
        control.add(position, color, Kind::Rook);
        control.add(position, color, Kind::Horse);
        control.add(position, color, Kind::Dragon);
        control
    }

    #[inline(always)]
    fn add(&mut self, position: &Position, color: Color, kind: Kind) {
        let pieces =
            if kind == Kind::Gold { position.golds(color) } else { position.pieces(color, kind) };
        for from in pieces.squares() {
            let targets = attacks::of(Piece { color, kind }, from, position.occupied());
            self.twice |= self.once & targets;
            self.once |= targets;
        }
    }

    /// The squares that any piece attacks.
    #[inline(always)]
    pub fn all(&self) -> Bitboard {
        self.once | self.by_king
    }

    /// The attackers of a square, without the king: 0, 1, or 2 for more.
    #[inline(always)]
    pub fn count(&self, square: Square) -> usize {
        usize::from(self.once.has(square)) + usize::from(self.twice.has(square))
    }

    /// The cheapest attacker of a square: 0 for none, 1 for a pawn, 2 for a lance or a knight, and
    /// 3 for any other.
    #[inline(always)]
    pub fn cheapest(&self, square: Square) -> usize {
        3 * usize::from(self.all().has(square))
            - usize::from(self.by_minor.has(square))
            - usize::from(self.by_pawn.has(square))
    }
}
