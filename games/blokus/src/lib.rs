//! Blokus rules and records: Classic for four, two and three players, and Duo.
//!
//! [`Position`] is the game on its own. [`Blokus`] offers it through teban's game contract, and
//! reads and writes `.blksgf` files.
//!
//! ```
//! use teban_blokus::{Colour, Position, Variant};
//!
//! let mut position = Position::new(Variant::Duo);
//! assert_eq!(position.count_placements(Colour::FIRST), 414);
//! position.play("e10,f10,f9".parse()?)?;
//!
//! let refusal = position.play("a1".parse()?).unwrap_err();
//! assert_eq!(refusal.message, "orange's first piece must cover j5, and a1 does not");
//! assert_eq!(position.to_string(), "f9,e10,f10/- 2");
//! # Ok::<(), teban_game::Violation>(())
//! ```

mod action;
mod arrangement;
mod bitboard;
mod cell;
mod colour;
mod contact;
mod contract;
mod coord;
mod diagram;
mod judge;
mod moves;
mod notation;
mod piece;
mod placement;
mod position;
mod record;
mod score;
mod search;
mod setup;
mod shape;
mod variant;

pub use cell::Cell;
pub use colour::Colour;
pub use contract::Blokus;
pub use piece::Piece;
pub use placement::Placement;
pub use position::Position;
pub use search::tuning;
pub use variant::{Rules, Scoring, Start, Variant};
