//! CSA's names for sides, pieces and endings.

use teban_game::Violation;

use crate::notation::CSA_CODES;
use crate::record::builder::Builder;
use crate::record::losses::{Losses, ending_name};
use crate::record::model::Closing;
use crate::{Color, Kind, Position};

pub fn code(kind: Kind) -> &'static str {
    CSA_CODES[kind as usize]
}

pub fn kind(code: &[u8]) -> Option<Kind> {
    let code = <[u8; 2]>::try_from(code).ok()?.map(|letter| letter.to_ascii_uppercase());
    CSA_CODES.iter().position(|name| name.as_bytes() == code).map(|index| Kind::ALL[index])
}

pub fn sign(color: Color) -> char {
    ['+', '-'][color as usize]
}

pub fn side(sign: u8) -> Option<Color> {
    match sign {
        b'+' => Some(Color::Black),
        b'-' => Some(Color::White),
        _ => None,
    }
}

/// Refuses a move that is marked as the other side's.
pub fn require_turn(position: &Position, mover: Color) -> Result<(), Violation> {
    if mover == position.side_to_move() {
        return Ok(());
    }
    let message = format!("the move is marked as {mover}'s, but {} is to move", !mover);
    Err(Violation::new("INVALID_PIECE_COLOR", message))
}

/// The ending that a word without its `%` states, given the side of the last move written.
pub fn closing(word: &str, builder: &Builder, last_mover: Option<Color>) -> Closing {
    let to_move = builder.position().side_to_move();
    let fouler = builder.is_after_foul().then(|| last_mover.unwrap_or(to_move));
    known_closing(word, builder.turn(), fouler).unwrap_or_else(|| Closing::Other(word.to_owned()))
}

fn known_closing(word: &str, turn: Color, fouler: Option<Color>) -> Option<Closing> {
    Some(match &*word.to_ascii_uppercase() {
        "TORYO" => Closing::Resign { loser: turn },
        "TSUMI" => Closing::Mate { loser: turn },
        "TIME_UP" => Closing::TimeUp { loser: turn },
        "ILLEGAL_MOVE" => Closing::Foul { loser: fouler.unwrap_or(turn) },
        "ILLEGAL_ACTION" => Closing::Foul { loser: fouler.unwrap_or(!turn) },
        "+ILLEGAL_ACTION" => Closing::Foul { loser: Color::Black },
        "-ILLEGAL_ACTION" => Closing::Foul { loser: Color::White },
        "KACHI" => Closing::Declaration { winner: turn },
        "SENNICHITE" => Closing::Repetition,
        "JISHOGI" => Closing::Impasse,
        "HIKIWAKE" => Closing::Draw,
        "MAX_MOVES" => Closing::MoveLimit,
        "CHUDAN" => Closing::Interrupted,
        "FUZUMI" => Closing::NoMate,
        _ => return None,
    })
}

/// CSA's word for an ending, or else the one for an interruption, which names no winner.
pub fn nearest_word<'c>(closing: &'c Closing, turn: Color, losses: &mut Losses) -> &'c str {
    if *closing == (Closing::Disconnection { loser: turn }) {
        losses.add(ending_name(closing), "it is written as a resignation");
        return "TORYO";
    }
    word(closing, turn).unwrap_or_else(|| {
        losses.add(ending_name(closing), "it is written as an interruption");
        "CHUDAN"
    })
}

/// The word that states an ending when `turn` is to move, if there is one.
fn word(closing: &Closing, turn: Color) -> Option<&str> {
    const WORDS: [&str; 13] = [
        "TORYO",
        "TSUMI",
        "TIME_UP",
        "ILLEGAL_MOVE",
        "+ILLEGAL_ACTION",
        "-ILLEGAL_ACTION",
        "KACHI",
        "SENNICHITE",
        "JISHOGI",
        "HIKIWAKE",
        "MAX_MOVES",
        "CHUDAN",
        "FUZUMI",
    ];
    if let Closing::Other(word) = closing {
        let unknown = known_closing(word, turn, None).is_none();
        return (unknown && is_word(word)).then_some(word);
    }
    WORDS.into_iter().find(|word| known_closing(word, turn, None).as_ref() == Some(closing))
}

pub fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|c| c.is_ascii_alphanumeric() || b"+-_".contains(&c))
}
