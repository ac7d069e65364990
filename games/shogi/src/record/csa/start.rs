//! The `P` statements, which lay out the start position.

use teban_game::{RecordError, Violation};

use super::codes;
use crate::record::{malformed, unsupported};
use crate::{Color, Kind, Piece, Position, Setup, Square};

const ALL_ROWS: u16 = 0b11_1111_1110;

#[derive(Default)]
pub(super) struct Start {
    setup: Setup,
    /// A bit for each rank that has been given.
    rows: u16,
    begun: bool,
    /// Who takes the unused pieces.
    rest: Option<Color>,
}

impl Start {
    pub fn read(&mut self, line: Option<u32>, statement: &str) -> Result<(), RecordError> {
        let read = match statement.as_bytes() {
            [_, b'I' | b'i', removed @ ..] => self.even_without(removed),
            [_, rank @ b'1'..=b'9', row @ ..] => match cells(row) {
                Some((5, _)) if self.rows == 0 => return Err(unsupported(line, "5五将棋")),
                Some((9, pieces)) => self.row(rank - b'0', pieces),
                _ => Err("a row must have nine cells such as *, +FU or -KY"),
            },
            [_, b'+', list @ ..] => self.place(Color::Black, list),
            [_, b'-', list @ ..] => self.place(Color::White, list),
            _ => Err("a position is given by PI, P1 to P9, P+ and P-"),
        };
        self.begun = true;
        read.map_err(|why| malformed(line, format!("{}: {why}", Violation::quote(statement))))
    }

    pub fn position(&self, line: Option<u32>, first: Color) -> Result<Position, RecordError> {
        if !self.begun {
            return Err(malformed(line, "no start position is given; an even game has PI"));
        }
        if let Some(rank) = (1..=9).find(|rank| self.rows != 0 && self.rows & 1 << rank == 0) {
            return Err(malformed(line, format!("the board lacks its row P{rank}")));
        }
        let mut setup = self.setup.clone();
        setup.side_to_move = first;
        if let Some(color) = self.rest {
            setup.give_the_rest(color);
        }
        Position::playable(&setup).map_err(|fault| RecordError::new(line, fault.into()))
    }

    fn even_without(&mut self, removed: &[u8]) -> Result<(), &'static str> {
        if self.begun {
            return Err("a position has been given already");
        }
        (self.setup, self.rows) = (Position::even().setup(), ALL_ROWS);
        for item in removed.chunks(4) {
            let (Some(square), kind) = listed(item)? else { return Err("00 is not a square") };
            if self.setup[square].take().map(|piece| piece.kind) != Some(kind) {
                return Err("it removes a piece that is not there");
            }
        }
        Ok(())
    }

    fn row(&mut self, rank: u8, pieces: [Option<Piece>; 9]) -> Result<(), &'static str> {
        let squares = (1..=9).rev().filter_map(|file| Square::new(file, rank));
        let repeated = self.rows & 1 << rank != 0;
        for (square, piece) in squares.zip(pieces) {
            if (repeated || self.setup[square].is_some()) && self.setup[square] != piece {
                return Err("the row contradicts what has been given already");
            }
            self.setup[square] = piece;
        }
        self.rows |= 1 << rank;
        Ok(())
    }

    fn place(&mut self, color: Color, list: &[u8]) -> Result<(), &'static str> {
        for item in list.chunks(4) {
            if item.eq_ignore_ascii_case(b"00AL") {
                self.rest.get_or_insert(color);
                continue;
            }
            match listed(item)? {
                (Some(square), kind) => {
                    if self.setup[square].replace(Piece { color, kind }).is_some() {
                        return Err("it puts two pieces on one square");
                    }
                }
                (None, kind) if Kind::IN_HAND.contains(&kind) => {
                    self.setup.hands[color as usize].add(kind, 1);
                }
                (None, _) => return Err("a hand holds neither kings nor promoted pieces"),
            }
        }
        Ok(())
    }
}

/// A piece and its square, or `None` for the hand.
fn listed(item: &[u8]) -> Result<(Option<Square>, Kind), &'static str> {
    let read = || match item {
        [b'0', b'0', code @ ..] => Some((None, codes::kind(code)?)),
        [file, rank, code @ ..] => Some((Some(square(*file, *rank)?), codes::kind(code)?)),
        _ => None,
    };
    read().ok_or("each item must be a square and a piece, such as 82HI")
}

pub(super) fn square(file: u8, rank: u8) -> Option<Square> {
    Square::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'0'))
}

/// How many cells a row has, and their pieces. Mail and web pages squeeze the spaces, and
/// some programs guard the last one with a dot.
fn cells(row: &[u8]) -> Option<(usize, [Option<Piece>; 9])> {
    let mut row = row.strip_suffix(b".").unwrap_or(row);
    let (mut count, mut pieces) = (0, [None; 9]);
    while let [first, rest @ ..] = row.trim_ascii_start() {
        row = rest;
        if *first != b'*' {
            let (code, rest) = row.split_at_checked(2)?;
            let piece = Piece { color: codes::side(*first)?, kind: codes::kind(code)? };
            *pieces.get_mut(count)? = Some(piece);
            row = rest;
        }
        count += 1;
    }
    Some((count, pieces))
}
