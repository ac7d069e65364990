//! The contract between teban and a game.
//!
//! A game implements [`Game`] and [`State`]. Both are pure: no I/O, no clock and no hidden
//! randomness, so that the same [`Line`] always gives the same state. `RulesService` mirrors
//! this contract in protobuf, for games in other languages.
//!
//! # A complete game
//!
//! Two players take one to three stones from a heap of five, and whoever takes the last one wins.
//! [`State::check`] judges an action and returns its canonical text. [`State::apply`] carries that
//! text out without judging it, because it also replays stored matches.
//!
//! ```
//! use teban_game::*;
//!
//! /// The rules, which all matches share.
//! struct Stones;
//!
//! impl Game for Stones {
//!     fn info(&self) -> GameInfo {
//!         let variant = Variant::new("five", "Five stones", &["first", "second"]);
//!         GameInfo::new("stones", "Stones", "1", vec![variant])
//!     }
//!
//!     fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
//!         if !setup.start_position.is_empty() {
//!             return Err(Violation::malformed("INVALID_POSITION", "there is only one start"));
//!         }
//!         setup.with_defaults(&self.info())
//!     }
//!
//!     fn start(&self, _: &Setup) -> Result<Box<dyn State>, Violation> {
//!         Ok(Box::new(Heap { stones: 5, mover: 0 }))
//!     }
//!
//!     fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>> {
//!         let &[stones, mover @ (0 | 1)] = bytes else { return None };
//!         Some(Box::new(Heap { stones, mover }))
//!     }
//! }
//!
//! /// The state of one match. When no stones are left, `mover` has lost.
//! struct Heap {
//!     stones: u8,
//!     mover: u8,
//! }
//!
//! fn count(text: &str) -> Result<u8, Violation> {
//!     text.trim().parse().map_err(|_| Violation::malformed("MALFORMED_ACTION", "give a number"))
//! }
//!
//! impl State for Heap {
//!     fn check(&self, attempt: &Attempt) -> Result<String, Violation> {
//!         let Action::Text(text) = &attempt.action else {
//!             return Err(Violation::malformed("MALFORMED_ACTION", "give a number as text"));
//!         };
//!         let count = count(text)?;
//!         if self.stones == 0 {
//!             Err(Violation::new("GAME_OVER", "the game is over"))
//!         } else if attempt.seat != Seat(self.mover) && !attempt.ignore_turn {
//!             Err(Violation::new("NOT_YOUR_TURN", "the other player is to move"))
//!         } else if !(1..=self.stones.min(3)).contains(&count) {
//!             Err(Violation::new("WRONG_COUNT", format!("you cannot take {count} stones")))
//!         } else {
//!             Ok(count.to_string())
//!         }
//!     }
//!
//!     fn apply(&mut self, _: Seat, action: &str) -> Result<Detail, Violation> {
//!         self.stones = self.stones.saturating_sub(count(action)?);
//!         self.mover = 1 - self.mover;
//!         Ok(Detail::new())
//!     }
//!
//!     fn withdraw(&mut self, seat: Seat) -> Result<(), Violation> {
//!         if seat.0 > 1 {
//!             return Err(Violation::malformed("INVALID_SEAT", "the seats are 0 and 1"));
//!         }
//!         *self = Heap { stones: 0, mover: seat.0 };
//!         Ok(())
//!     }
//!
//!     fn legal(&self, query: &Query) -> Result<Vec<LegalAction>, Violation> {
//!         let in_turn = query.ignore_turn || query.seat.is_none_or(|seat| seat.0 == self.mover);
//!         let counts = (1..=self.stones.min(3)).filter(|_| in_turn);
//!         Ok(counts.map(|count| LegalAction::new(count.to_string(), None)).collect())
//!     }
//!
//!     fn standing(&self) -> Standing {
//!         let outcome = (self.stones == 0).then(|| Outcome::new("EMPTY", [Seat(1 - self.mover)]));
//!         let to_move = if outcome.is_some() { vec![] } else { vec![Seat(self.mover)] };
//!         Standing::new(format!("{} {}", self.stones, self.mover), to_move, vec![0.0; 2], outcome)
//!     }
//!
//!     fn picture(&self, _: Option<Seat>) -> Picture {
//!         Picture::new(self.standing().position, "o".repeat(self.stones.into()), Detail::new())
//!     }
//!
//!     fn encode(&self) -> Vec<u8> {
//!         vec![self.stones, self.mover]
//!     }
//! }
//!
//! // teban resolves a match's setup once, and stores the result.
//! let setup = Stones.resolve(&Setup::default())?;
//! let mut state = Stones.start(&setup)?;
//! let mut line = Line { setup, steps: Vec::new() };
//! assert_eq!(state.legal(&Query::default())?.len(), 3);
//! assert_eq!(state.check(&Attempt::text(Seat(0), "4")).unwrap_err().reason, "WRONG_COUNT");
//!
//! // It judges each action, applies it, and stores its canonical text as a step.
//! for (seat, typed) in [(Seat(0), " 02"), (Seat(1), "3")] {
//!     let text = state.check(&Attempt::text(seat, typed))?;
//!     state.apply(seat, &text)?;
//!     line.steps.push(Step::Action { seat, text });
//! }
//! assert_eq!(line.steps[0], Step::Action { seat: Seat(0), text: "2".into() });
//! assert_eq!(state.standing().outcome.unwrap().winners, [Seat(1)]);
//!
//! // Any replica gets the same state back, from the cached bytes or from the stored line.
//! assert_eq!(Stones.decode(&state.encode()).unwrap().standing(), state.standing());
//! assert_eq!(Stones.rebuild(&line)?.standing(), state.standing());
//! # Ok::<(), Violation>(())
//! ```
//!
//! To serve a game, pass it to `serve` in the crate `teban-rules`. For dice and hidden hands, see
//! [`Traits`], and the crate `teban-liars-dice`, which uses all of them.

mod action;
mod board;
mod contract;
mod disclosure;
mod info;
mod line;
mod record;
mod text;
mod tree;
mod view;
mod violation;

pub use action::{Action, Attempt, LegalAction, Query};
pub use board::{Color, Item, Section, Shape};
pub use contract::{Game, State};
pub use disclosure::{Disclosure, Note};
pub use info::{GameInfo, OptionInfo, Traits, Variant};
pub use line::{Line, Seat, Setup, Step};
pub use record::{Export, MAX_RECORD_BYTES, Record, RecordError, RecordFile, TimeControl, Written};
/// The version of `serde_json` that [`Detail`] is made of.
pub use serde_json;
pub use text::{Decoded, Legacy, plain_text};
pub use tree::{Move, RecordNode, RecordTree};
pub use view::{Outcome, Picture, Standing};
pub use violation::Violation;

/// Structured input or output, documented by each game. It travels as `google.protobuf.Struct`.
pub type Detail = serde_json::Map<String, serde_json::Value>;
