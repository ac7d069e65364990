//! The forms in which a move may be sent.

use serde_json::Value;
use teban_game::{Action, Detail, Seat, Violation};

use crate::cell::list;
use crate::coord::{self, Coord, malformed};
use crate::shape::ORIENTATIONS;
use crate::{Colour, Piece, Placement, Position, Variant};

const KEYS: [&str; 7] = ["cells", "piece", "orientation", "matrix", "position", "colour", "color"];

/// A move that was understood but not yet judged.
pub(crate) struct ParsedAction {
    pub(crate) colour: Option<Colour>,
    pub(crate) coords: Vec<Coord>,
}

impl ParsedAction {
    pub(crate) fn read(action: &Action, variant: Variant) -> Result<Self, Violation> {
        match action {
            Action::Text(text) => Self::from_text(text, variant),
            Action::Detail(detail) => Self::from_detail(detail, variant),
            _ => Err(Violation::malformed("MALFORMED_ACTION", "an action is text or detail")),
        }
    }

    /// Reads `a20,b20` or `L5/3@c18`, either with an optional colour in front, as in `1:a20`.
    fn from_text(text: &str, variant: Variant) -> Result<Self, Violation> {
        let text = teban_game::plain_text(text);
        let text = text.trim().trim_matches(['"', '\'']);
        let (colour, text) = match text.split_once(':') {
            Some((colour, rest)) => (Some(read_colour(&colour.into(), variant)?), rest),
            None => (None, text),
        };
        let coords = match text.split_once('@') {
            Some((piece, corner)) => {
                let (piece, orientation) = piece.split_once('/').unwrap_or((piece, "0"));
                lay_piece(&piece.into(), &orientation.into(), Coord::named(corner, variant)?)?
            }
            None => coord::read_list(text, variant)?,
        };
        Ok(Self { colour, coords })
    }

    fn from_detail(detail: &Detail, variant: Variant) -> Result<Self, Violation> {
        if let Some(key) = detail.keys().find(|key| !KEYS.contains(&key.as_str())) {
            let (key, known) = (Violation::quote(key), KEYS.join(", "));
            return Err(malformed(format!("a move has no field {key}; it has {known}")));
        }
        let field = |key| detail.get(key).filter(|value| !value.is_null());
        let colour = field("colour").or(field("color")).map(|value| read_colour(value, variant));
        let cells = field("cells").map(|cells| read_cells(cells, variant)).transpose()?;
        let corner = field("position").map(|value| read_coord(value, variant)).transpose()?;
        let laid = match (field("matrix"), field("piece"), corner) {
            (Some(matrix), _, Some(corner)) => Some(lay_matrix(matrix, corner)?),
            (None, Some(piece), Some(corner)) => {
                Some(lay_piece(piece, field("orientation").unwrap_or(&0.into()), corner)?)
            }
            _ => None,
        };
        let coords = match (cells, laid) {
            (Some(cells), Some(laid)) if cells != laid => {
                let (cells, laid) = (list(&cells), list(&laid));
                return Err(malformed(format!("cells is {cells}, but the position gives {laid}")));
            }
            (Some(coords), _) | (_, Some(coords)) => coords,
            (None, None) => {
                return Err(malformed(
                    "a move needs cells, or a position with a piece or a matrix",
                ));
            }
        };
        if let Some(piece) = field("piece") {
            require_shape(&coords, piece, field("orientation"))?;
        } else if field("orientation").is_some() {
            return Err(malformed("an orientation needs a piece"));
        }
        Ok(Self { colour: colour.transpose()?, coords })
    }
}

impl Position {
    /// Makes a stored move without judging it.
    pub(crate) fn apply_move(
        &mut self,
        seat: Seat,
        action: &str,
    ) -> Result<(Colour, Placement), Violation> {
        self.require_seat(seat)?;
        let ParsedAction { colour, coords } = ParsedAction::from_text(action, self.variant())?;
        let colour = colour.unwrap_or_else(|| self.next_colour_of(seat));
        let placement = coord::placement(&coords, self.variant())?;
        self.require_possible(colour, placement)?;
        self.play_unchecked(colour, placement);
        Ok((colour, placement))
    }

    /// The colour that a seat will play next, or its own if it has no move left.
    pub(crate) fn next_colour_of(&self, seat: Seat) -> Colour {
        let mut round = self.variant().round_from(self.turn.unwrap_or(Colour::FIRST));
        round
            .find(|&colour| self.player(colour) == Some(seat) && !self.is_blocked(colour))
            .unwrap_or(Colour(seat.0))
    }
}

/// A piece named beside cells or a matrix must be the one that they cover.
fn require_shape(coords: &[Coord], piece: &Value, turned: Option<&Value>) -> Result<(), Violation> {
    let any: Vec<Value> = (0..ORIENTATIONS).map(Value::from).collect();
    for orientation in turned.map_or(&any[..], std::slice::from_ref) {
        for &anchor in coords {
            // The top left of a piece's box is at most four columns left of a top-row square.
            for left in 0..5 {
                if lay_piece(piece, orientation, anchor.offset(0, -left))? == coords {
                    return Ok(());
                }
            }
        }
    }
    let turned = turned.map(|number| format!(" in orientation {number}")).unwrap_or_default();
    Err(malformed(format!("{} is not piece {}{turned}", list(coords), quote(piece))))
}

pub(crate) fn read_colour(value: &Value, variant: Variant) -> Result<Colour, Violation> {
    variant.parse_colour(&word(value)).ok_or_else(|| {
        let (id, last) = (variant.id(), variant.colours().len());
        malformed(format!("{id} has no colour {}; it has 1 to {last}", quote(value)))
    })
}

pub(crate) fn read_piece(value: &Value) -> Result<Piece, Violation> {
    Piece::named(&word(value)).ok_or_else(|| {
        let known: Vec<_> = Piece::all().map(Piece::name).collect();
        malformed(format!("no piece is named {}; they are {}", quote(value), known.join(" ")))
    })
}

fn read_cells(cells: &Value, variant: Variant) -> Result<Vec<Coord>, Violation> {
    match cells {
        Value::String(text) => coord::read_list(text, variant),
        Value::Array(cells) => coord::sorted(cells.iter().map(|cell| read_coord(cell, variant))),
        _ => Err(malformed(format!("cells must be a list, not {}", quote(cells)))),
    }
}

fn read_coord(value: &Value, variant: Variant) -> Result<Coord, Violation> {
    if let Value::String(name) = value {
        return Coord::named(name, variant);
    }
    if let Some([row, column]) = value.as_array().map(Vec::as_slice)
        && let (Some(row), Some(column)) = (integer(row), integer(column))
    {
        return Ok(Coord::at(row, column, variant));
    }
    Err(malformed(format!("{} is neither a cell nor [row, col] in whole numbers", quote(value))))
}

fn lay_piece(piece: &Value, orientation: &Value, corner: Coord) -> Result<Vec<Coord>, Violation> {
    let piece = read_piece(piece)?;
    let number = (0..ORIENTATIONS).find(|&number| integer(orientation) == Some(number.into()));
    let number = number
        .ok_or_else(|| malformed(format!("orientation is 0 to 7, not {}", quote(orientation))))?;
    let squares = piece.squares(number).into_iter();
    coord::sorted(squares.map(|(row, column)| Ok(corner.offset(row.into(), column.into()))))
}

fn lay_matrix(matrix: &Value, corner: Coord) -> Result<Vec<Coord>, Violation> {
    let rows: Vec<&Vec<Value>> = matrix
        .as_array()
        .and_then(|rows| rows.iter().map(Value::as_array).collect())
        .ok_or_else(|| malformed("matrix must be a list of rows, each a list"))?;
    let entries = || rows.iter().copied().flatten();
    // Some front ends write `false` for a gap and the player's number, even 0, for a square.
    let zero_is_square = entries().any(|entry| entry == false)
        && entries().all(|entry| entry == false || entry.as_f64() == Some(0.0));
    let is_square = |entry: &Value| match entry {
        Value::Null => Ok(false),
        Value::Bool(filled) => Ok(*filled),
        Value::Number(number) => Ok(zero_is_square || number.as_f64() != Some(0.0)),
        _ => Err(malformed(format!("a matrix holds numbers or booleans, not {}", quote(entry)))),
    };
    coord::sorted((0..).zip(&rows).flat_map(|(down, row)| {
        (0..).zip(*row).filter_map(move |(right, entry)| {
            is_square(entry).map(|filled| filled.then(|| corner.offset(down, right))).transpose()
        })
    }))
}

/// A whole number. Protobuf's `Struct` sends 3 as 3.0, and a command line as "3".
fn integer(value: &Value) -> Option<i64> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64),
    }
}

fn word(value: &Value) -> String {
    match (value, integer(value)) {
        (Value::String(text), _) => text.clone(),
        (_, Some(number)) => number.to_string(),
        _ => value.to_string(),
    }
}

fn quote(value: &Value) -> String {
    Violation::quote(&word(value))
}
