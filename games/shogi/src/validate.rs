//! The rule book: one check for each rule, in the order in which they are reported.

use teban_game::Violation;

use crate::bitboard::Bitboard;
use crate::{Color, Kind, Move, Piece, Position, Source, Square, attacks};

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum IllegalMove {
    #[error("the game is over")]
    GameOver,
    #[error("there is no piece on {from}")]
    BoardPieceDoesNotExist { from: Square },
    #[error("{color} has no {kind} in hand")]
    CapturedPieceDoesNotExist { color: Color, kind: Kind },
    #[error("the {} on {from} is {}'s, and {} is to move", piece.kind, piece.color, !piece.color)]
    InvalidPieceColor { piece: Piece, from: Square },
    #[error("a piece cannot be dropped on {to}, which is occupied")]
    DropOnOccupiedSquare { to: Square },
    #[error("{}'s own {} stands on {to}", piece.color, piece.kind)]
    FriendlyPieceAlreadyExists { piece: Piece, to: Square },
    #[error("the {kind} is promoted already")]
    PieceAlreadyPromoted { kind: Kind, at: Square },
    #[error("a {kind} cannot promote")]
    PieceCannotPromote { kind: Kind, at: Square },
    #[error("neither {from} nor {to} is in {color}'s promotion zone")]
    IllegalBoardPiecePromotion { color: Color, from: Square, to: Square },
    #[error("a piece cannot promote as it is dropped")]
    IllegalCapturedPiecePromotion { to: Square },
    #[error("the {kind} on {from} cannot reach {to}")]
    IllegalAttack { kind: Kind, from: Square, to: Square },
    #[error("an unpromoted {kind} on {to} could never move again")]
    DeadPiece { kind: Kind, to: Square },
    #[error("{color} already has an unpromoted pawn on file {}, at {other}", other.file())]
    TwoPawns { color: Color, other: Square, to: Square },
    #[error("{color}'s king on {king} would be in check from {attacker}")]
    KingPieceIsChecked { color: Color, king: Square, attacker: Square },
    #[error("dropping a pawn on {to} would give mate, which a pawn drop may not")]
    PawnDropMate { to: Square },
}

impl IllegalMove {
    /// The stable name that clients see, such as `TWO_PAWNS`.
    pub fn reason(&self) -> &'static str {
        self.reason_and_squares().0
    }

    fn reason_and_squares(self) -> (&'static str, Vec<Square>) {
        use IllegalMove::*;
        match self {
            GameOver => ("GAME_OVER", vec![]),
            BoardPieceDoesNotExist { from } => ("BOARD_PIECE_DOES_NOT_EXIST", vec![from]),
            CapturedPieceDoesNotExist { .. } => ("CAPTURED_PIECE_DOES_NOT_EXIST", vec![]),
            InvalidPieceColor { from, .. } => ("INVALID_PIECE_COLOR", vec![from]),
            DropOnOccupiedSquare { to } => ("DROP_ON_OCCUPIED_SQUARE", vec![to]),
            FriendlyPieceAlreadyExists { to, .. } => ("FRIENDLY_PIECE_ALREADY_EXISTS", vec![to]),
            PieceAlreadyPromoted { at, .. } => ("PIECE_ALREADY_PROMOTED", vec![at]),
            PieceCannotPromote { at, .. } => ("PIECE_CANNOT_PROMOTE", vec![at]),
            IllegalBoardPiecePromotion { from, to, .. } => {
                ("ILLEGAL_BOARD_PIECE_PROMOTION", vec![from, to])
            }
            IllegalCapturedPiecePromotion { to } => ("ILLEGAL_CAPTURED_PIECE_PROMOTION", vec![to]),
            IllegalAttack { from, to, .. } => ("ILLEGAL_ATTACK", vec![from, to]),
            DeadPiece { to, .. } => ("DEAD_PIECE", vec![to]),
            TwoPawns { other, to, .. } => ("TWO_PAWNS", vec![to, other]),
            KingPieceIsChecked { king, attacker, .. } => {
                ("KING_PIECE_IS_CHECKED", vec![king, attacker])
            }
            PawnDropMate { to } => ("PAWN_DROP_MATE", vec![to]),
        }
    }
}

impl From<IllegalMove> for Violation {
    fn from(illegal: IllegalMove) -> Self {
        let (reason, squares) = illegal.reason_and_squares();
        Self::new(reason, illegal.to_string()).at(squares)
    }
}

type Verdict = Result<(), IllegalMove>;

impl Position {
    /// Judges a move.
    ///
    /// ```
    /// let position: teban_shogi::Position = "4k4/9/9/9/9/9/4P4/9/4K4 b P 1".parse()?;
    /// assert!(position.validate("P*4e".parse()?).is_ok());
    /// let illegal = position.validate("P*5e".parse()?).unwrap_err();
    /// assert_eq!(illegal.reason(), "TWO_PAWNS");
    /// assert_eq!(illegal.to_string(), "black already has an unpromoted pawn on file 5, at 5g");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first rule that the move breaks, in the order of the variants of [`IllegalMove`].
    pub fn validate(&self, chosen: Move) -> Verdict {
        let kind = self.require_own_piece(chosen.from)?;
        self.require_open_target(chosen)?;
        self.require_possible_promotion(kind, chosen)?;
        self.require_reach(kind, chosen)?;
        self.require_no_dead_piece(kind, chosen)?;
        self.require_one_pawn_on_file(chosen)?;
        self.require_safe_king(kind, chosen)?;
        self.require_no_pawn_drop_mate(chosen)
    }

    /// Makes a move if it is legal, and gives the kind of the piece captured, as it stood.
    ///
    /// ```
    /// use teban_shogi::{Kind, Position};
    ///
    /// let mut position = Position::even();
    /// position.perform("7g7f".parse()?)?;
    /// position.perform("3c3d".parse()?)?;
    /// assert_eq!(position.perform("8h2b+".parse()?)?, Some(Kind::Bishop));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`validate`](Self::validate). The position is then unchanged.
    pub fn perform(&mut self, chosen: Move) -> Result<Option<Kind>, IllegalMove> {
        self.validate(chosen)?;
        Ok(self.perform_unchecked(chosen))
    }

    pub(crate) fn require_own_piece(&self, from: Source) -> Result<Kind, IllegalMove> {
        let color = self.side_to_move();
        match from {
            Source::Board(from) => match self.piece_at(from) {
                None => Err(IllegalMove::BoardPieceDoesNotExist { from }),
                Some(piece) if piece.color != color => {
                    Err(IllegalMove::InvalidPieceColor { piece, from })
                }
                Some(piece) => Ok(piece.kind),
            },
            Source::Hand(kind) if self.hand(color).count(kind) > 0 => Ok(kind),
            Source::Hand(kind) => Err(IllegalMove::CapturedPieceDoesNotExist { color, kind }),
        }
    }

    fn require_open_target(&self, Move { from, to, .. }: Move) -> Verdict {
        match (from, self.piece_at(to)) {
            (Source::Hand(_), Some(_)) => Err(IllegalMove::DropOnOccupiedSquare { to }),
            (_, Some(piece)) if piece.color == self.side_to_move() => {
                Err(IllegalMove::FriendlyPieceAlreadyExists { piece, to })
            }
            _ => Ok(()),
        }
    }

    fn require_possible_promotion(&self, kind: Kind, Move { from, to, promote }: Move) -> Verdict {
        let color = self.side_to_move();
        let at = if let Source::Board(from) = from { from } else { to };
        match from {
            _ if !promote => Ok(()),
            _ if kind.is_promoted() => Err(IllegalMove::PieceAlreadyPromoted { kind, at }),
            _ if kind.promoted().is_none() => Err(IllegalMove::PieceCannotPromote { kind, at }),
            Source::Board(from) if from.is_in_zone_of(color) || to.is_in_zone_of(color) => Ok(()),
            Source::Board(from) => Err(IllegalMove::IllegalBoardPiecePromotion { color, from, to }),
            Source::Hand(_) => Err(IllegalMove::IllegalCapturedPiecePromotion { to }),
        }
    }

    fn require_reach(&self, kind: Kind, Move { from, to, .. }: Move) -> Verdict {
        let piece = Piece { color: self.side_to_move(), kind };
        match from {
            Source::Board(from) if !attacks::of(piece, from, self.occupied()).has(to) => {
                Err(IllegalMove::IllegalAttack { kind, from, to })
            }
            _ => Ok(()),
        }
    }

    fn require_no_dead_piece(&self, kind: Kind, Move { to, promote, .. }: Move) -> Verdict {
        if !promote && to.rank_for(self.side_to_move()) <= kind.dead_ranks() {
            return Err(IllegalMove::DeadPiece { kind, to });
        }
        Ok(())
    }

    fn require_one_pawn_on_file(&self, Move { from, to, .. }: Move) -> Verdict {
        let color = self.side_to_move();
        if from == Source::Hand(Kind::Pawn)
            && let Some(other) = (self.pieces(color, Kind::Pawn) & Bitboard::of(to).files()).first()
        {
            return Err(IllegalMove::TwoPawns { color, other, to });
        }
        Ok(())
    }

    fn require_safe_king(&self, kind: Kind, Move { from, to, .. }: Move) -> Verdict {
        let color = self.side_to_move();
        let king = if kind == Kind::King { Some(to) } else { self.king(color) };
        let Some(king) = king else { return Ok(()) };
        let vacated =
            if let Source::Board(from) = from { Bitboard::of(from) } else { Bitboard::EMPTY };
        let occupied = (self.occupied() ^ vacated) | Bitboard::of(to);
        match (self.attackers(king, !color, occupied) & !Bitboard::of(to)).first() {
            Some(attacker) => Err(IllegalMove::KingPieceIsChecked { color, king, attacker }),
            None => Ok(()),
        }
    }

    fn require_no_pawn_drop_mate(&self, Move { from, to, .. }: Move) -> Verdict {
        if from == Source::Hand(Kind::Pawn) && self.pawn_drop_mates(to) {
            return Err(IllegalMove::PawnDropMate { to });
        }
        Ok(())
    }
}
