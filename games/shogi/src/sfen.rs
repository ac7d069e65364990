//! SFEN, the canonical text of a position.

use std::fmt::{self, Write};
use std::str::FromStr;

use teban_game::Violation;

use crate::{Color, InvalidPosition, Kind, Piece, Position, Setup, Square};

impl FromStr for Position {
    type Err = InvalidPosition;

    /// Reads SFEN, with or without its move number and a leading `position sfen`, or `startpos`.
    fn from_str(text: &str) -> Result<Self, InvalidPosition> {
        read(text)?.try_into()
    }
}

pub(crate) fn read(text: &str) -> Result<Setup, InvalidPosition> {
    let is_keyword =
        |word: &&str| ["position", "sfen"].iter().any(|key| key.eq_ignore_ascii_case(word));
    let fields: Vec<_> = text.split_whitespace().skip_while(is_keyword).take(5).collect();
    match fields[..] {
        [word] if word.eq_ignore_ascii_case("startpos") => Ok(Position::even().setup()),
        _ => read_setup(&fields).map_err(InvalidPosition),
    }
}

pub(crate) fn read_setup(fields: &[&str]) -> Result<Setup, String> {
    let (board, side, hands, ply) = match *fields {
        [board, side, hands] => (board, side, hands, "1"),
        [board, side, hands, ply] => (board, side, hands, ply),
        _ => return Err("SFEN is a board, a side to move, the hands and a move number".into()),
    };
    let mut setup = Setup::default();
    read_board(board, &mut setup)?;
    read_hands(hands, &mut setup)?;
    setup.side_to_move = match side {
        "b" | "B" => Color::Black,
        "w" | "W" => Color::White,
        _ => return Err(format!("the side to move is b or w, not {}", Violation::quote(side))),
    };
    // Some programs number from 0.
    let number = ply.parse::<u32>().map(|ply| ply.max(1));
    setup.ply = number.map_err(|_| format!("{} is not a move number", Violation::quote(ply)))?;
    Ok(setup)
}

fn read_board(board: &str, setup: &mut Setup) -> Result<(), String> {
    let ranks = board.split('/').count();
    if ranks != 9 {
        return Err(format!("the board has {ranks} ranks, not 9"));
    }
    for (rank, row) in (1..).zip(board.split('/')) {
        let wrong_width =
            || format!("rank {rank}, {}, does not have 9 squares", Violation::quote(row));
        let (mut files_left, mut symbols) = (9u8, row.chars());
        while let Some(symbol) = symbols.next() {
            let mut width = 1;
            if let Some(gap @ 1..) = symbol.to_digit(10) {
                width = gap as u8;
            } else {
                let piece =
                    if symbol == '+' { read_promoted(symbols.next()) } else { read_piece(symbol) };
                setup[Square::new(files_left, rank).ok_or_else(wrong_width)?] = Some(piece?);
            }
            files_left = files_left.checked_sub(width).ok_or_else(wrong_width)?;
        }
        if files_left > 0 {
            return Err(wrong_width());
        }
    }
    Ok(())
}

fn read_hands(hands: &str, setup: &mut Setup) -> Result<(), String> {
    let mut rest = if hands == "-" { "" } else { hands };
    while !rest.is_empty() {
        let unreadable = || format!("the hands, {}, have a wrong count", Violation::quote(hands));
        let (digits, symbols) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).ok_or_else(unreadable)?);
        let count =
            if digits.is_empty() { Some(1) } else { digits.parse().ok().filter(|&n| n > 0) };
        let mut symbols = symbols.chars();
        let piece = read_piece(symbols.next().unwrap_or_default())?;
        setup.hands[piece.color as usize].add(piece.kind, count.ok_or_else(unreadable)?);
        rest = symbols.as_str();
    }
    Ok(())
}

fn read_piece(symbol: char) -> Result<Piece, String> {
    let color = if symbol.is_ascii_uppercase() { Color::Black } else { Color::White };
    let letter = symbol.to_ascii_uppercase();
    let kind = "PLNSBRGK".chars().position(|known| known == letter).map(|index| Kind::ALL[index]);
    Ok(Piece { color, kind: kind.ok_or_else(|| format!("{symbol:?} is not a piece"))? })
}

fn read_promoted(symbol: Option<char>) -> Result<Piece, String> {
    let Piece { color, kind } = read_piece(symbol.ok_or("a + must be followed by a piece")?)?;
    Ok(Piece {
        color,
        kind: kind.promoted().ok_or_else(|| format!("a {kind} cannot be promoted"))?,
    })
}

impl Position {
    /// Every ruling has this text, so it is not written a letter at a time through a `Formatter`.
    pub(crate) fn sfen(&self) -> String {
        let mut text = String::with_capacity(128);
        for rank in 1..=9 {
            let mut gap = 0;
            for square in (1..=9).rev().filter_map(|file| Square::new(file, rank)) {
                let piece = self.piece_at(square);
                gap += u8::from(piece.is_none());
                if gap > 0 && (piece.is_some() || square.file() == 1) {
                    text.push(char::from(b'0' + std::mem::take(&mut gap)));
                }
                text.push_str(piece.map_or("", Piece::sfen));
            }
            text.push(if rank < 9 { '/' } else { ' ' });
        }
        text.push_str(["b ", "w "][self.side_to_move() as usize]);
        for color in Color::ALL {
            for (kind, count) in self.hand(color).iter() {
                if count > 1 {
                    _ = write!(text, "{count}");
                }
                text.push_str(Piece { color, kind }.sfen());
            }
        }
        if text.ends_with(' ') {
            text.push('-');
        }
        _ = write!(text, " {}", self.ply());
        text
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sfen())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
