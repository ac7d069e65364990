//! Positions and moves as a front end reads them.

use serde_json::{Value, json};
use teban_game::Detail;

use crate::{Cell, Colour, Piece, Placement, Position};

pub(super) fn detail(position: &Position) -> Detail {
    let variant = position.variant();
    let number = |cell| position.colour_at(cell).map_or(0, Colour::number);
    let board: Vec<Vec<u8>> = position.rows().map(|row| row.map(number).collect()).collect();
    fields([
        ("variant", json!(variant.id())),
        ("size", json!(variant.side())),
        ("board", json!(board)),
        ("colour_to_move", json!(position.turn().map(Colour::number))),
        ("start_squares", names(variant.start_squares().iter().copied())),
        ("colours", variant.colours().map(|each| colour(position, each)).collect()),
    ])
}

fn colour(position: &Position, colour: Colour) -> Value {
    let starts = position.start_squares(colour).filter(|_| !position.has_started(colour));
    json!({
        "colour": colour.number(),
        "name": position.name(colour),
        "seat": position.player(colour).map(|seat| seat.0),
        "points": position.points(colour),
        "bonus": position.bonus(colour),
        "blocked": position.is_blocked(colour),
        "pieces_left": position.pieces_left(colour).map(Piece::name).collect::<Vec<_>>(),
        "start_squares": names(starts),
    })
}

/// A move in every structured form but the matrix.
pub(super) fn action(position: &Position, colour: Colour, placement: Placement) -> Detail {
    let corner = placement.top_left();
    fields([
        ("colour", json!(colour.number())),
        ("cells", names(placement.cells())),
        ("piece", json!(placement.piece().name())),
        ("orientation", json!(placement.orientation())),
        ("position", json!([position.variant().side() - corner.rank(), corner.column()])),
    ])
}

pub(super) fn fields<const N: usize>(fields: [(&str, Value); N]) -> Detail {
    fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

fn names(cells: impl Iterator<Item = Cell>) -> Value {
    cells.map(|cell| cell.to_string()).collect()
}
