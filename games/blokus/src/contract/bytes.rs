//! A position as it is cached: six bytes of header, then four for each piece.

use std::array;

use crate::arrangement::Arrangement;
use crate::{Colour, Placement, Position, Rules, Scoring, Start, Variant};

pub(super) fn encode(position: &Position) -> Vec<u8> {
    let Rules { variant, scoring, start } = position.rules;
    let Arrangement { pieces, turn, monomino_last, withdrawn } = Arrangement::of(position);
    let mut bytes = vec![variant as u8, scoring as u8, start as u8, turn.map_or(0, Colour::number)];
    bytes.extend([pack(monomino_last), pack(withdrawn)]);
    for (colour, placement) in pieces {
        bytes.push(colour.number());
        bytes.extend(placement.to_bytes());
    }
    bytes
}

pub(super) fn decode(bytes: &[u8]) -> Option<Position> {
    let (&[variant, scoring, start, turn, bonuses, withdrawn], rest) = bytes.split_first_chunk()?;
    let variant = *Variant::ALL.get(usize::from(variant))?;
    let scoring = *[Scoring::Advanced, Scoring::Basic].get(usize::from(scoring))?;
    let start = *[Start::Fixed, Start::Any].get(usize::from(start))?;
    let colour = |number| variant.colours().find(|colour| colour.number() == number);
    let (pieces, []) = rest.as_chunks::<4>() else { return None };
    let pieces = pieces.iter().map(|&[number, placement @ ..]| {
        Some((colour(number)?, Placement::from_bytes(placement)?))
    });
    let arrangement = Arrangement {
        pieces: pieces.collect::<Option<_>>()?,
        turn: if turn == 0 { None } else { Some(colour(turn)?) },
        monomino_last: unpack(bonuses, variant.colours().len())?,
        withdrawn: unpack(withdrawn, variant.seats().len())?,
    };
    arrangement.restore(Rules { variant, scoring, start }).ok()
}

fn pack(flags: [bool; 4]) -> u8 {
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag))
}

fn unpack(bits: u8, count: usize) -> Option<[bool; 4]> {
    (bits >> count == 0).then(|| array::from_fn(|at| bits >> at & 1 == 1))
}
