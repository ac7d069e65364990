use super::description::{Description, Origin};
use super::moving_kind;
use crate::{Color, Kind, Move, Position, Source, Square};

pub(crate) const CODES: [&str; 14] =
    ["FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];

/// A move as in CSA: `+7776FU`. A move from an empty square is given in USI.
pub fn csa(position: &Position, mv: Move) -> String {
    let Some(kind) = moving_kind(position, mv) else { return mv.to_string() };
    let sign = ['+', '-'][position.side_to_move() as usize];
    let (file, rank) = match mv.from {
        Source::Board(from) => (from.file(), from.rank()),
        Source::Hand(_) => (0, 0),
    };
    let after = kind.promoted().filter(|_| mv.promote).unwrap_or(kind);
    format!("{sign}{file}{rank}{}{}{}", mv.to.file(), mv.to.rank(), CODES[after as usize])
}

/// CSA names the piece as it stands afterwards, so only the board tells a promotion.
pub(super) fn read(position: &Position, text: &str) -> Option<Description> {
    let (side, text) = match text.split_at_checked(1)? {
        ("+", rest) => (Some(Color::Black), rest),
        ("-", rest) => (Some(Color::White), rest),
        _ => (None, text),
    };
    let (from, to, code) = (text.get(..2)?, square(text.get(2..4)?)?, text.get(4..)?);
    let after = Kind::ALL[CODES.iter().position(|known| known.eq_ignore_ascii_case(code))?];
    let (origin, promote) = if from == "00" {
        (Origin::Hand, after.is_promoted())
    } else {
        let from = square(from)?;
        let promoted = position.piece_at(from).and_then(|piece| piece.kind.promoted());
        (Origin::Square(from), promoted == Some(after))
    };
    let before = if promote { after.unpromoted() } else { after };
    Some(Description { side, ..Description::new(before, origin, Some(to), promote) })
}

pub(super) fn square(digits: &str) -> Option<Square> {
    let &[file, rank] = digits.as_bytes() else { return None };
    Square::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'0'))
}
