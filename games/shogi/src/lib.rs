//! Shogi rules, notation and records.
//!
//! A [`Position`] knows its legal moves. A [`Game`] adds what depends on history: repetition,
//! the declaration and the move limit. [`Shogi`] offers both to teban.
//!
//! ```
//! use teban_shogi::{Game, IllegalMove, Position};
//!
//! let mut game = Game::new(Position::even());
//! game.perform("7g7f".parse()?)?;
//! assert_eq!(game.position().legal_moves().len(), 30);
//! assert!(matches!(game.validate("2g2f".parse()?), Err(IllegalMove::InvalidPieceColor { .. })));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attacks;
mod bitboard;
mod contract;
mod declaration;
mod engine;
mod game;
mod generate;
mod hand;
mod handicap;
mod history;
mod match_setup;
mod mate;
mod moves;
pub mod notation;
mod outcome;
mod parse_error;
mod piece;
mod position;
mod record;
mod setup;
mod sfen;
mod square;
mod tactics;
mod validate;
mod validate_setup;

pub use contract::Shogi;
pub use declaration::DeclarationRule;
pub use engine::tuning;
pub use game::{Game, Rules};
pub use hand::Hand;
pub use handicap::Handicap;
pub use moves::{Move, Source};
pub use outcome::{Ending, Outcome};
pub use parse_error::ParseError;
pub use piece::{Color, Kind, Piece};
pub use position::Position;
pub use setup::Setup;
pub use square::Square;
pub use validate::IllegalMove;
pub use validate_setup::InvalidPosition;
