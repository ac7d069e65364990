//! The contract between teban and a game.
//!
//! A game implements [`Game`] and [`State`]. Both are pure: no I/O, no clock and no hidden
//! randomness, so that the same [`Line`] always gives the same state. `RulesService` mirrors
//! this contract in protobuf, for games in other languages.

mod action;
mod contract;
mod info;
mod line;
mod record;
mod text;
mod view;
mod violation;

pub use action::{Action, Attempt, LegalAction, Query};
pub use contract::{Game, State};
pub use info::{GameInfo, OptionInfo, Variant};
pub use line::{Line, Seat, Setup, Step};
pub use record::{Export, MAX_RECORD_BYTES, Record, RecordError, RecordFile, TimeControl, Written};
/// The version of `serde_json` that [`Detail`] is made of.
pub use serde_json;
pub use text::{Decoded, Legacy, plain_text};
pub use view::{Outcome, Picture, Standing};
pub use violation::Violation;

/// Structured input or output, documented by each game. It travels as `google.protobuf.Struct`.
pub type Detail = serde_json::Map<String, serde_json::Value>;
