//! Moves as people write them. USI is [`Move`]'s own text form.
//!
//! ```
//! use teban_shogi::{Position, notation};
//!
//! let position = Position::even();
//! let mv = notation::parse(&position, None, "５八金右")?;
//! assert_eq!(mv.to_string(), "4i5h");
//! assert_eq!(notation::western(&position, mv), "G4i-5h");
//! assert_eq!(notation::csa(&position, mv), "+4958KI");
//! # Ok::<(), teban_game::Violation>(())
//! ```

mod csa;
mod description;
mod japanese;
pub(crate) mod kanji;
mod resolve;
mod western;

use teban_game::{Violation, plain_text};

pub(crate) use csa::CODES as CSA_CODES;
pub use csa::csa;

pub use japanese::japanese;
pub(crate) use japanese::{kif, take_japanese};
pub use western::western;
pub(crate) use western::{is_western, western_in_full};

use crate::{Kind, Move, Position, Source, Square};

/// Finds the move that USI, CSA, Japanese, Western or numeric text names. `previous` is where the last
/// move went, for 同. The move may still be illegal: see [`Position::validate`].
///
/// # Errors
///
/// `MALFORMED_ACTION` if the text is not a move, `AMBIGUOUS_MOVE` if it fits several, and the
/// reason of an [`IllegalMove`](crate::IllegalMove) if it fits none.
pub fn parse(position: &Position, previous: Option<Square>, text: &str) -> Result<Move, Violation> {
    let plain = plain_text(text);
    let plain = unquoted(plain.trim());
    let side = plain.chars().next().and_then(kanji::side);
    let plain = plain.trim_start_matches(|c| kanji::side(c).is_some()).trim_start();
    if let Some(mv) = plain.parse().ok().or_else(|| western::read_squares(plain)) {
        return resolve::require_turn(position, side).map(|()| mv);
    }
    let description = csa::read(position, plain)
        .or_else(|| western::read(plain))
        .or_else(|| take_japanese(plain).and_then(|(mv, rest)| rest.is_empty().then_some(mv)));
    let Some(description) = description else {
        let text = Violation::quote(text);
        let message = format!("{text} is not a move such as 7g7f, +7776FU, ７六歩 or P-7f");
        return Err(Violation::malformed("MALFORMED_ACTION", message));
    };
    resolve::require_turn(position, side)?;
    description.resolve(position, previous)
}

/// The text without a pair of quotes around it.
fn unquoted(text: &str) -> &str {
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('「', '」')].into_iter().find_map(inside).unwrap_or(text)
}

/// The ASCII form of a full-width character.
pub(crate) fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        _ => character,
    }
}

/// The piece that moves; `None` if its square is empty.
fn moving_kind(position: &Position, mv: Move) -> Option<Kind> {
    match mv.from {
        Source::Board(from) => position.piece_at(from).map(|piece| piece.kind),
        Source::Hand(kind) => Some(kind),
    }
}

fn declines_promotion(position: &Position, kind: Kind, mv: Move) -> bool {
    let side = position.side_to_move();
    let Source::Board(from) = mv.from else { return false };
    !mv.promote
        && kind.promoted().is_some()
        && (from.is_in_zone_of(side) || mv.to.is_in_zone_of(side))
}
