//! How a game ends. A word gives the cause, and a result such as `1-0` the winner.

use crate::Color;
use crate::record::model::Closing;

/// A result without its cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GameResult {
    Win(Color),
    Draw,
}

impl GameResult {
    pub fn read(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase().replace(['–', '−'], "-").replace(' ', "");
        Some(match text.trim_matches('-') {
            "1-0" | "1" | "blackwon" | "sentewon" => Self::Win(Color::Black),
            "0-1" | "whitewon" | "gotewon" => Self::Win(Color::White),
            "1/2-1/2" | "1/2" | "½-½" | "0.5-0.5" | "draw" => Self::Draw,
            _ => return None,
        })
    }

    pub fn of(closing: &Closing) -> Option<Self> {
        match closing {
            Closing::Repetition | Closing::Impasse | Closing::Draw | Closing::MoveLimit => {
                Some(Self::Draw)
            }
            _ => closing.winner().map(Self::Win),
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Win(Color::Black) => "1-0",
            Self::Win(Color::White) => "0-1",
            Self::Draw => "1/2-1/2",
        }
    }

    /// The ending with this result and, as far as they agree, the cause in a closing word.
    pub fn with_cause(self, word: Option<&Closing>) -> Closing {
        if let Some(word) = word.filter(|word| Self::of(word) == Some(self)) {
            return word.clone();
        }
        let Self::Win(winner) = self else { return Closing::Draw };
        let loser = !winner;
        match word {
            Some(Closing::Mate { .. }) => Closing::Mate { loser },
            Some(Closing::TimeUp { .. }) => Closing::TimeUp { loser },
            // Only perpetual check makes a repetition a win.
            Some(Closing::Foul { .. } | Closing::Repetition) => Closing::Foul { loser },
            Some(Closing::Impasse | Closing::Declaration { .. }) => Closing::Declaration { winner },
            _ => Closing::Resign { loser },
        }
    }
}

/// Reads Shogidokoro's closing words, those of PSN 2, and a few that people write. They refer to
/// `turn`.
pub(super) fn read_word(word: &str, turn: Color) -> Option<Closing> {
    Some(match &*word.to_ascii_lowercase().replace(['-', '_'], "") {
        "resigns" | "resign" | "resigned" => Closing::Resign { loser: turn },
        "mate" | "checkmate" | "tsumi" => Closing::Mate { loser: turn },
        "timeup" | "timeout" | "time" => Closing::TimeUp { loser: turn },
        "illegalmove" | "foul" => Closing::Foul { loser: turn },
        "illegalaction" | "repetitionwin" => Closing::Foul { loser: !turn },
        "declarationwin" | "kachi" => Closing::Declaration { winner: turn },
        "sennichite" | "repetitiondraw" => Closing::Repetition,
        "jishogi" | "impasse" => Closing::Impasse,
        "draw" | "hikiwake" => Closing::Draw,
        "maxmovesdraw" => Closing::MoveLimit,
        "interrupt" | "interrupted" => Closing::Interrupted,
        _ => return None,
    })
}

/// The nearest word, Shogidokoro's where it has one.
pub(super) fn word(closing: &Closing, turn: Color) -> &'static str {
    match *closing {
        Closing::Resign { .. } | Closing::Forfeit { .. } | Closing::Disconnection { .. } => {
            "Resigns"
        }
        Closing::Mate { .. } => "Mate",
        Closing::TimeUp { .. } => "Timeup",
        Closing::Foul { loser } if loser == turn => "IllegalMove",
        Closing::Foul { .. } => "IllegalAction",
        Closing::Declaration { .. } | Closing::Impasse => "Jishogi",
        Closing::Repetition => "Sennichite",
        Closing::Draw => "Draw",
        Closing::MoveLimit => "MaxMovesDraw",
        Closing::Interrupted | Closing::Sealed | Closing::NoMate | Closing::Other(_) => "Interrupt",
    }
}
