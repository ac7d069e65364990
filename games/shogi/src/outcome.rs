use crate::Color;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check, but has no move.
    NoLegalMove,
    /// A position occurred for the fourth time.
    Repetition,
    /// A position occurred for the fourth time, and one side gave check with every move since the
    /// first.
    PerpetualCheck,
    /// A declaration had the points to win.
    DeclarationWin,
    /// A declaration under the 24-point rule had 24 to 30.
    DeclarationDraw,
    /// A declaration fell short, and lost.
    DeclarationFailed,
    /// The move limit was reached.
    MoveLimit,
    /// A side resigned or ran out of time.
    Withdrawal,
}

impl Ending {
    pub(crate) const ALL: [Self; 9] = {
        use Ending::*;
        [
            Checkmate,
            NoLegalMove,
            Repetition,
            PerpetualCheck,
            DeclarationWin,
            DeclarationDraw,
            DeclarationFailed,
            MoveLimit,
            Withdrawal,
        ]
    };

    /// The stable name that clients see, such as `PERPETUAL_CHECK`.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Checkmate => "CHECKMATE",
            Self::NoLegalMove => "NO_LEGAL_MOVE",
            Self::Repetition => "REPETITION",
            Self::PerpetualCheck => "PERPETUAL_CHECK",
            Self::DeclarationWin => "DECLARATION_WIN",
            Self::DeclarationDraw => "DECLARATION_DRAW",
            Self::DeclarationFailed => "DECLARATION_FAILED",
            Self::MoveLimit => "MOVE_LIMIT",
            Self::Withdrawal => "WITHDRAWAL",
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Why.
    pub ending: Ending,
    /// Who won; `None` in a draw.
    pub winner: Option<Color>,
}
