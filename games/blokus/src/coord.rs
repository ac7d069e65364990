//! Cells as players name them, before it is known that they are on the board.

use std::fmt;
use std::str::FromStr;

use teban_game::Violation;

use crate::cell::{MAX_SIDE, list};
use crate::{Cell, Placement, Variant};

/// The most cells that an action may name.
const MAX_COORDS: usize = MAX_SIDE * MAX_SIDE;

/// A coordinate that may be off the board. Coordinates sort as cells do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Coord {
    rank: i64,
    column: i64,
    side: u8,
}

impl Coord {
    /// The coordinate at `[row, column]` from the top left.
    pub(crate) fn at(row: i64, column: i64, variant: Variant) -> Self {
        let side = variant.side();
        Self { rank: i64::from(side).saturating_sub(row), column, side }
    }

    /// The coordinate with a name such as `e10`.
    pub(crate) fn named(name: &str, variant: Variant) -> Result<Self, Violation> {
        match name.trim().as_bytes() {
            [letter, digits @ ..]
                if letter.is_ascii_alphabetic()
                    && !digits.is_empty()
                    && digits.iter().all(u8::is_ascii_digit) =>
            {
                let rank = digits.iter().fold(0_i64, |rank, digit| {
                    rank.saturating_mul(10).saturating_add(i64::from(digit - b'0'))
                });
                let column = i64::from(letter.to_ascii_lowercase() - b'a');
                Ok(Self { rank, column, side: variant.side() })
            }
            _ if name.eq_ignore_ascii_case("pass") => {
                Err(malformed("there is no pass: a colour that cannot move is skipped"))
            }
            _ => Err(malformed(format!(
                "{} is not a cell; a cell is a column letter and a rank, such as e10",
                Violation::quote(name)
            ))),
        }
    }

    pub(crate) fn offset(self, down: i64, right: i64) -> Self {
        let (rank, column) = (self.rank.saturating_sub(down), self.column.saturating_add(right));
        Self { rank, column, ..self }
    }

    fn cell(self) -> Option<Cell> {
        let cell = Cell::new(self.column.try_into().ok()?, self.rank.try_into().ok()?)?;
        (cell.x.max(cell.y) < self.side).then_some(cell)
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match u8::try_from(self.column) {
            Ok(column @ ..26) if self.rank >= 0 => {
                write!(f, "{}{}", char::from(b'a' + column), self.rank)
            }
            _ => write!(f, "[{},{}]", i64::from(self.side).saturating_sub(self.rank), self.column),
        }
    }
}

pub(crate) fn malformed(message: impl Into<String>) -> Violation {
    Violation::malformed("MALFORMED_ACTION", message)
}

/// Collects an action's coordinates in canonical order.
pub(crate) fn sorted(
    coords: impl Iterator<Item = Result<Coord, Violation>>,
) -> Result<Vec<Coord>, Violation> {
    let mut coords = coords.take(MAX_COORDS + 1).collect::<Result<Vec<_>, _>>()?;
    coords.sort();
    match coords.len() {
        0 => Err(malformed("the move has no cells; a move is written like a20,b20")),
        1..=MAX_COORDS => Ok(coords),
        _ => Err(malformed(format!("the move has more than {MAX_COORDS} cells"))),
    }
}

/// Reads names with commas or spaces between them.
pub(crate) fn read_list(text: &str, variant: Variant) -> Result<Vec<Coord>, Violation> {
    let names = text.split(|mark: char| mark == ',' || mark.is_whitespace());
    sorted(names.filter(|name| !name.is_empty()).map(|name| Coord::named(name, variant)))
}

pub(crate) fn read_placement(text: &str, variant: Variant) -> Result<Placement, Violation> {
    placement(&read_list(text, variant)?, variant)
}

impl FromStr for Placement {
    type Err = Violation;

    fn from_str(text: &str) -> Result<Self, Violation> {
        read_placement(text, Variant::Classic)
    }
}

/// The piece that covers the coordinates, or `OUT_OF_BOUNDS`, or `NOT_A_PIECE`.
pub(crate) fn placement(coords: &[Coord], variant: Variant) -> Result<Placement, Violation> {
    let outside: Vec<_> = coords.iter().filter(|coord| coord.cell().is_none()).collect();
    if !outside.is_empty() {
        return Err(out_of_bounds(&outside, variant));
    }
    Placement::covering(&coords.iter().filter_map(|coord| coord.cell()).collect::<Vec<_>>())
}

pub(crate) fn out_of_bounds(outside: &[impl fmt::Display], variant: Variant) -> Violation {
    let last = Cell { x: variant.side() - 1, y: variant.side() - 1 };
    let message = format!("the board runs from a1 to {last} and has no {}", list(outside));
    Violation::new("OUT_OF_BOUNDS", message).at(outside)
}
