use super::description::{Description, Origin};
use super::{declines_promotion, moving_kind};
use crate::{Kind, Move, Position, Source, Square};

/// A move in Western notation: `P-7f`, `Bx2b+`, `S*4e`, `G6i-5h`, and `N-2c=` where promotion is
/// declined. A move from an empty square is given in USI.
pub fn western(position: &Position, mv: Move) -> String {
    write(position, mv, false)
}

/// The same with the square that the piece leaves, as in PSN: `P7g-7f`.
pub(crate) fn western_in_full(position: &Position, mv: Move) -> String {
    write(position, mv, true)
}

fn write(position: &Position, mv: Move, in_full: bool) -> String {
    let (Source::Board(from), Some(kind)) = (mv.from, moving_kind(position, mv)) else {
        return mv.to_string();
    };
    let has_rival = position.reaching(kind, mv.to).any(|other| other != from);
    let origin = if in_full || has_rival { from.to_string() } else { String::new() };
    let action = if position.piece_at(mv.to).is_some() { 'x' } else { '-' };
    let promotion = match mv.promote {
        true => "+",
        false if declines_promotion(position, kind, mv) => "=",
        false => "",
    };
    format!("{}{origin}{action}{}{promotion}", kind.usi(), mv.to)
}

/// Whether the text is a move in Western notation that is not also one in USI.
pub(crate) fn is_western(text: &str) -> bool {
    let is_marked = text.contains(['-', 'x', '*', '\'', '@']);
    is_marked && read(text).is_some_and(|mv| mv.to.is_some()) && text.parse::<Move>().is_err()
}

/// A move that names two squares and no piece: `7776`, `8822+`, `7g-7f` or `8hx2b=`.
pub(super) fn read_squares(text: &str) -> Option<Move> {
    let promoted = text.strip_suffix(['+', '成']).filter(|rest| !rest.ends_with('不'));
    let text = promoted.or(text.strip_suffix('=')).or(text.strip_suffix("不成")).unwrap_or(text);
    let (from, rest) = text.split_at_checked(2)?;
    let to = rest.trim_start().strip_prefix(['-', 'x', 'X', '→']).unwrap_or(rest).trim_start();
    Some(Move::board(square(from)?, square(to)?, promoted.is_some()))
}

pub(super) fn read(text: &str) -> Option<Description> {
    let (piece, rest) = text.split_at_checked(1 + usize::from(text.starts_with('+')))?;
    let promote = rest.ends_with('+');
    let rest = rest.strip_suffix(['+', '=']).unwrap_or(rest);
    // `Sx` takes on the last move's square.
    let (rest, to) = match rest.strip_suffix('x') {
        Some(_) => (rest, None),
        None => {
            let (rest, to) = rest.split_at_checked(rest.len().checked_sub(2)?)?;
            (rest, Some(square(to)?))
        }
    };
    let origin = match rest.strip_suffix(['-', 'x', 'X']).unwrap_or(rest) {
        "" => Origin::Board,
        "*" | "'" | "@" => Origin::Hand,
        from => Origin::Square(square(from)?),
    };
    Some(Description::new(Kind::from_usi(piece)?, origin, to, promote))
}

/// `7f` or `76`.
fn square(text: &str) -> Option<Square> {
    text.parse().ok().or_else(|| super::csa::square(text))
}
