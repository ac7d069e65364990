//! A position for people and for front ends.

use serde_json::{Value, json};
use teban_game::Detail;

use crate::{Color, Game, Piece, Position, Square};

/// The rows from rank a, each from file 9: the board as black sees it.
fn rows(position: &Position) -> impl Iterator<Item = impl Iterator<Item = Option<Piece>>> {
    (1..=9)
        .map(move |rank| (1..=9).rev().map(move |file| position.piece_at(Square::new(file, rank)?)))
}

pub fn diagram(position: &Position) -> String {
    let hand = |color: Color| {
        let held = position.hand(color).iter().map(|(kind, count)| match count {
            1 => format!(" {}", Piece { color, kind }),
            _ => format!(" {count}{}", Piece { color, kind }),
        });
        let held: String = held.collect();
        format!("{color}'s hand:{}", if held.is_empty() { " -" } else { &held })
    };
    let rule = format!("+{}+", "-".repeat(28));
    let mut lines =
        vec![hand(Color::White), "   9  8  7  6  5  4  3  2  1".to_owned(), rule.clone()];
    for (row, rank) in rows(position).zip('a'..) {
        let cell = |piece: Option<Piece>| {
            format!("{:>3}", piece.map_or(".".to_owned(), |piece| piece.to_string()))
        };
        lines.push(format!("|{} |{rank}", row.map(cell).collect::<String>()));
    }
    lines.extend([rule, hand(Color::Black)]);
    lines.join("\n")
}

pub fn detail(game: &Game) -> Detail {
    let position = game.position();
    let board = rows(position)
        .map(|row| row.map(|piece| piece.map(|piece| piece.to_string())).collect::<Value>());
    let hand = |color| {
        let held =
            position.hand(color).iter().map(|(kind, count)| (kind.usi().to_owned(), count.into()));
        held.collect::<Detail>()
    };
    let fields = [
        ("board", board.collect()),
        ("hands", json!(Color::ALL.map(hand))),
        ("side_to_move", json!(position.side_to_move().to_string())),
        ("ply", json!(position.ply())),
        ("in_check", json!(position.is_in_check())),
        ("last_move", json!(game.last_move().map(|last| last.to_string()))),
    ];
    fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
