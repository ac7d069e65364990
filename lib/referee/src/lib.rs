//! The game-independent state machine of a teban match.
//!
//! A [`Match`] is a fold over its events. Its decisions give new events and change nothing; the
//! time comes in as data. The gateway and the replay jobs share it, so they cannot disagree.
//!
//! It serves teban's own programs, and is not part of the stable Rust surface.

mod access;
mod audit;
mod bots;
mod clock;
mod command;
mod creation;
mod decide;
mod draft;
mod hash;
mod host;
mod ids;
mod line;
mod offers;
pub mod reason;
mod record;
mod refusal;
mod replay;
mod seats;
mod size;
mod state;
mod terms;
mod time;
mod wake;
mod withdrawal;

pub use access::Caller;
pub use audit::Audit;
pub use bots::BotTurn;
pub use command::{Command, Evidence, Halt, Need};
pub use creation::{Creation, Inheritance};
pub use draft::standing_fault;
pub use hash::{fingerprint, position_digest};
pub use ids::{MatchId, PlayerId, RequestId, Seat, Version};
pub use line::Line;
pub use record::step_times;
pub use refusal::{Fault, Refusal};
pub use replay::Replay;
pub use size::{MAX_EFFECTS_BYTES, MAX_EVENTS, MAX_MATCH_BYTES, MAX_TEXT_BYTES};
pub use state::{Match, kind_of};
pub use terms::Terms;
pub use time::{Moment, Time};
