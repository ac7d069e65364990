//! JKF, the JSON kifu format.

mod play;
mod read;
mod schema;
mod start;
mod write;

pub(super) use read::{read, recognise};
pub(super) use write::write;
