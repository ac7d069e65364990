use crate::bitboard::Bitboard;
use crate::{Color, Hand, Kind, Move, Piece, Setup, Source, Square, attacks};

/// A position that can arise in a game or a mating problem. It prints and parses as SFEN.
///
/// It comes from a checked [`Setup`], so nothing that takes one need check it again.
///
/// ```
/// use teban_shogi::{Color, Kind, Position};
///
/// let position: Position = "4k4/9/4P4/9/9/9/9/9/9 b G 1".parse()?;
/// assert_eq!(position.king(Color::White), Some("5a".parse()?));
/// assert_eq!(position.hand(Color::Black).count(Kind::Gold), 1);
/// assert!(position.legal_moves().contains(&"G*5b".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    by_color: [Bitboard; 2],
    /// By unpromoted kind, with the promoted pieces among them.
    by_kind: [Bitboard; 8],
    promoted: Bitboard,
    board: [Option<Kind>; 81],
    hands: [Hand; 2],
    side_to_move: Color,
    ply: u32,
}

impl Position {
    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.all_of(Color::Black).has(square) { Color::Black } else { Color::White };
        self.board[square.index()].map(|kind| Piece { color, kind })
    }

    /// What a side holds.
    pub fn hand(&self, color: Color) -> Hand {
        self.hands[color as usize]
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The number of the next move, counting each side's from 1.
    pub fn ply(&self) -> u32 {
        self.ply
    }

    /// Where a side's king stands. The attacker in a mating problem may have none.
    pub fn king(&self, color: Color) -> Option<Square> {
        (self.by_kind[Kind::King as usize] & self.all_of(color)).first()
    }

    /// Whether the side to move is in check.
    pub fn is_in_check(&self) -> bool {
        !self.checkers(self.side_to_move).is_empty()
    }

    /// Whether another position has the same board, hands and side to move.
    pub fn repeats(&self, other: &Self) -> bool {
        self.words().eq(other.words())
    }

    /// The position as a setup that can be edited.
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::default();
        (setup.hands, setup.side_to_move, setup.ply) = (self.hands, self.side_to_move, self.ply);
        self.occupied().squares().for_each(|square| setup[square] = self.piece_at(square));
        setup
    }

    /// Makes a move without judging it, and gives the kind of the piece captured, as it stood.
    ///
    /// An illegal move can leave an impossible position, but nothing panics.
    pub fn perform_unchecked(&mut self, chosen: Move) -> Option<Kind> {
        let color = self.side_to_move;
        let kind = match chosen.from {
            Source::Board(from) => self.remove(from),
            Source::Hand(kind) => {
                self.hands[color as usize].take(kind);
                Some(kind)
            }
        };
        let captured = self.remove(chosen.to);
        if let Some(captured) = captured {
            self.hands[color as usize].add(captured, 1);
        }
        if let Some(kind) = kind {
            let kind = kind.promoted().filter(|_| chosen.promote).unwrap_or(kind);
            self.put(chosen.to, Piece { color, kind });
        }
        self.side_to_move = !color;
        self.ply = self.ply.saturating_add(1);
        captured
    }

    pub(crate) fn unchecked(setup: &Setup) -> Self {
        let mut position = Self {
            by_color: Default::default(),
            by_kind: Default::default(),
            promoted: Bitboard::EMPTY,
            board: [None; 81],
            hands: setup.hands,
            side_to_move: setup.side_to_move,
            ply: setup.ply,
        };
        setup.pieces().for_each(|(square, piece)| position.put(square, piece));
        position
    }

    /// The position as it would be if it were a side's turn.
    pub(crate) fn with_turn(&self, side_to_move: Color) -> Self {
        Self { side_to_move, ..self.clone() }
    }

    #[inline(always)]
    pub(crate) fn kind_at(&self, square: Square) -> Option<Kind> {
        self.board[square.index()]
    }

    /// The kind of the piece that a legal move leaves on its square.
    #[inline(always)]
    pub(crate) fn kind_after(&self, chosen: Move) -> Kind {
        let kind = match chosen.from {
            Source::Board(from) => self.kind_at(from).unwrap_or(Kind::Pawn),
            Source::Hand(kind) => kind,
        };
        kind.promoted().filter(|_| chosen.promote).unwrap_or(kind)
    }

    /// The rooks and bishops of both sides, promoted or not.
    #[inline(always)]
    pub(crate) fn majors(&self) -> Bitboard {
        self.by_kind[Kind::Bishop as usize] | self.by_kind[Kind::Rook as usize]
    }

    pub(crate) fn all_of(&self, color: Color) -> Bitboard {
        self.by_color[color as usize]
    }

    pub(crate) fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, color: Color, kind: Kind) -> Bitboard {
        let rank = if kind.is_promoted() { self.promoted } else { !self.promoted };
        self.by_kind[kind.unpromoted() as usize] & rank & self.all_of(color)
    }

    /// A side's pieces that move as a gold does.
    #[inline(always)]
    pub(crate) fn golds(&self, color: Color) -> Bitboard {
        (self.by_kind[Kind::Gold as usize] | (self.promoted & !self.majors())) & self.all_of(color)
    }

    /// The mover's pieces of exactly this kind that attack a square, pinned or not.
    pub(crate) fn reaching(&self, kind: Kind, to: Square) -> impl Iterator<Item = Square> + use<> {
        let mirrored = Piece { color: !self.side_to_move, kind };
        (attacks::of(mirrored, to, self.occupied()) & self.pieces(self.side_to_move, kind))
            .squares()
    }

    /// The pieces that give check to a side.
    pub(crate) fn checkers(&self, color: Color) -> Bitboard {
        self.king(color)
            .map_or(Bitboard::EMPTY, |king| self.attackers(king, !color, self.occupied()))
    }

    /// The pieces of `by` that attack a square, given the occupied squares.
    #[inline(always)]
    pub(crate) fn attackers(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        let mut attackers = self.steppers_at(square, by);
        for slider in self.sliders_in_line(square, by).squares() {
            if (attacks::between(square, slider) & occupied).is_empty() {
                attackers |= Bitboard::of(slider);
            }
        }
        attackers
    }

    /// The pieces of `by` that reach a square in one step or jump.
    #[inline(always)]
    pub(crate) fn steppers_at(&self, square: Square, by: Color) -> Bitboard {
        // A piece reaches a square if the same piece, facing the other way, reaches back.
        let kings =
            (self.by_kind[Kind::King as usize] | (self.majors() & self.promoted)) & self.all_of(by);
        (attacks::pawn(!by, square) & self.pieces(by, Kind::Pawn))
            | (attacks::knight(!by, square) & self.pieces(by, Kind::Knight))
            | (attacks::silver(!by, square) & self.pieces(by, Kind::Silver))
            | (attacks::gold(!by, square) & self.golds(by))
            | (attacks::king(square) & kings)
    }

    /// The pieces of `by` that would slide to a square on an empty board.
    #[inline(always)]
    pub(crate) fn sliders_in_line(&self, square: Square, by: Color) -> Bitboard {
        let empty = Bitboard::EMPTY;
        let major = (attacks::bishop(square, empty) & self.by_kind[Kind::Bishop as usize])
            | (attacks::rook(square, empty) & self.by_kind[Kind::Rook as usize]);
        (major & self.all_of(by))
            | (attacks::lance(!by, square, empty) & self.pieces(by, Kind::Lance))
    }

    /// Everything that the rule on repetition compares, as words to hash.
    pub(crate) fn words(&self) -> impl Iterator<Item = u128> {
        let hands = u128::from(self.hands[0].bits()) << 64 | u128::from(self.hands[1].bits());
        let boards = self.by_kind.iter().chain([&self.promoted, &self.by_color[0]]);
        boards.map(|board| board.0).chain([hands, self.side_to_move as u128])
    }

    #[inline(always)]
    fn put(&mut self, square: Square, piece: Piece) {
        self.board[square.index()] = Some(piece.kind);
        self.by_color[piece.color as usize] |= Bitboard::of(square);
        self.toggle(square, piece.kind);
    }

    #[inline(always)]
    fn remove(&mut self, square: Square) -> Option<Kind> {
        let kind = self.board[square.index()].take()?;
        self.by_color = self.by_color.map(|pieces| pieces & !Bitboard::of(square));
        self.toggle(square, kind);
        Some(kind)
    }

    #[inline(always)]
    fn toggle(&mut self, square: Square, kind: Kind) {
        self.by_kind[kind.unpromoted() as usize] ^= Bitboard::of(square);
        if kind.is_promoted() {
            self.promoted ^= Bitboard::of(square);
        }
    }
}
