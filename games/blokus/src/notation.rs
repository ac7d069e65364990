//! A position as one line of text, such as `a20+b18,b19/t20/-/- 3 out:1`.

use std::fmt;

use teban_game::Violation;

use crate::arrangement::{Arrangement, invalid};
use crate::cell::list;
use crate::piece::PIECES;
use crate::{Colour, Position, Rules, Variant, coord};

impl Position {
    /// Reads the text that `Display` writes: each colour's pieces, then the colour to move.
    ///
    /// ```
    /// use teban_blokus::{Colour, Position, Variant};
    ///
    /// let position = Position::parse(Variant::Duo, "e10+f9,g9/j5 2")?;
    /// assert_eq!(position.placed(Colour::FIRST).count(), 2);
    /// assert_eq!(position.to_string(), "e10+f9,g9/j5 2");
    /// # Ok::<(), teban_game::Violation>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `INVALID_POSITION` if the text is malformed or the position is impossible, as when pieces
    /// overlap.
    pub fn parse(rules: impl Into<Rules>, text: &str) -> Result<Self, Violation> {
        let rules: Rules = rules.into();
        let text = text.trim().to_ascii_lowercase();
        let (text, withdrawn) = text.split_once("out:").unwrap_or((&text, ""));
        let (board, turn) = text.trim_end().rsplit_once(char::is_whitespace).ok_or_else(|| {
            let example = Self::new(rules);
            invalid(format!("a position is its pieces and the colour to move, as in \"{example}\""))
        })?;
        let mut arrangement = read_board(board, rules.variant)?;
        arrangement.turn = read_turn(turn, rules.variant)?;
        arrangement.withdrawn = read_withdrawn(withdrawn, rules.variant)?;
        arrangement.set_up(rules)
    }
}

fn read_board(board: &str, variant: Variant) -> Result<Arrangement, Violation> {
    let (found, wanted) = (board.split('/').count(), variant.colours().len());
    if found != wanted {
        let id = variant.id();
        return Err(invalid(format!("{id} has {wanted} colours, but the position has {found}")));
    }
    let mut arrangement = Arrangement::default();
    for (colour, pieces) in variant.colours().zip(board.split('/').map(str::trim)) {
        arrangement.monomino_last[colour.index()] = pieces.ends_with('*');
        let pieces = pieces.strip_suffix('*').unwrap_or(pieces);
        if matches!(pieces, "" | "-") {
            continue;
        }
        // One piece too many is enough to be refused as a repeat.
        for piece in pieces.split('+').take(PIECES + 1) {
            let placement = coord::read_placement(piece, variant).map_err(|fault| {
                let name = variant.colour_name(colour);
                invalid(format!("a piece of {name}: {}", fault.message)).at(fault.locations)
            })?;
            arrangement.pieces.push((colour, placement));
        }
    }
    Ok(arrangement)
}

fn read_turn(turn: &str, variant: Variant) -> Result<Option<Colour>, Violation> {
    match variant.parse_colour(turn) {
        None if turn != "-" => {
            let (turn, last) = (Violation::quote(turn), variant.colours().len());
            Err(invalid(format!("the colour to move is 1 to {last}, or - for none, not {turn}")))
        }
        colour => Ok(colour),
    }
}

fn read_withdrawn(seats: &str, variant: Variant) -> Result<[bool; 4], Violation> {
    let mut withdrawn = [false; 4];
    for text in seats.split(',').map(str::trim).filter(|text| !text.is_empty()) {
        let seat = variant.seats().find(|seat| text.parse() == Ok(seat.0)).ok_or_else(|| {
            invalid(format!("{} has no seat {}", variant.id(), Violation::quote(text)))
        })?;
        withdrawn[seat.index()] = true;
    }
    Ok(withdrawn)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut board = String::with_capacity(1024);
        for colour in self.variant().colours() {
            for placement in self.placed(colour) {
                placement.push_text(&mut board);
                board.push('+');
            }
            if self.has_started(colour) {
                board.pop();
            } else {
                board.push('-');
            }
            board.push_str(if self.monomino_last[colour.index()] { "*/" } else { "/" });
        }
        board.pop();
        match self.turn {
            Some(colour) => write!(f, "{board} {colour}")?,
            None => write!(f, "{board} -")?,
        }
        let out: Vec<_> =
            self.variant().seats().filter(|seat| self.withdrawn[seat.index()]).collect();
        if out.is_empty() { Ok(()) } else { write!(f, " out:{}", list(&out)) }
    }
}
