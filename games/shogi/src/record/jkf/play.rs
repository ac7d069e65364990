//! A move as it is written, with all that a viewer needs to show it in Japanese.

use serde::Serialize;

use super::schema::Place;
use crate::record::csa::codes;
use crate::{Move, Position, Source, Square, notation};

#[derive(Serialize)]
pub struct Play {
    #[serde(skip_serializing_if = "Option::is_none")]
    capture: Option<&'static str>,
    color: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    promote: Option<bool>,
    #[serde(skip_serializing_if = "String::is_empty")]
    relative: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    same: Option<bool>,
    to: Place,
}

impl Play {
    /// `previous` is where the move before it went.
    pub fn of(position: &Position, previous: Option<Square>, mv: Move) -> Self {
        let place = |square: Square| Place { x: square.file(), y: square.rank() };
        let code_at = |square| position.piece_at(square).map(|piece| codes::code(piece.kind));
        let (from, piece) = match mv.from {
            Source::Board(from) => (Some(place(from)), code_at(from)),
            Source::Hand(kind) => (None, Some(codes::code(kind))),
        };
        let japanese = notation::japanese(position, previous, mv);
        let letter =
            |mark| "左直右上寄引打".chars().zip("LCRUMDH".chars()).find(|pair| pair.0 == mark);
        Self {
            capture: code_at(mv.to),
            color: position.side_to_move() as u8,
            from,
            piece,
            promote: (mv.promote || japanese.ends_with("不成")).then_some(mv.promote),
            relative: japanese.chars().filter_map(letter).map(|pair| pair.1).collect(),
            same: (previous == Some(mv.to)).then_some(true),
            to: place(mv.to),
        }
    }
}
