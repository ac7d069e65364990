//! PSN, Portable Shogi Notation: tags, then moves in Western notation.

mod ending;
mod read;
mod tags;
mod tokens;
mod write;

pub(super) use read::{read, recognise};
pub(super) use write::write;
