//! The game-independent state machine of a teban match.
//!
//! A [`Match`] is a fold over its events. Its decisions give new events and change nothing; the
//! time comes in as data. The gateway, history and the replay jobs share it, so they cannot disagree.
//!
//! It serves teban's own programs, and is not part of the stable Rust surface.

mod access;
mod assistance;
mod audit;
mod bots;
mod chance;
mod clock;
mod command;
mod contract;
mod creation;
mod decide;
mod draft;
mod eligibility;
mod evidence;
mod hash;
mod host;
mod ids;
mod line;
mod mentions;
mod offers;
mod ratings;
pub mod reason;
mod record;
mod refusal;
mod replay;
mod seats;
mod secrets;
mod seed;
mod size;
mod state;
mod terms;
mod time;
mod turns;
mod wake;
mod withdrawal;

pub use access::Caller;
pub use audit::Audit;
pub use bots::BotTurn;
pub use chance::MAX_DRAWS_IN_A_ROW;
pub use command::{Command, Halt};
pub use contract::{action_fault, standing_fault, step_fault};
pub use creation::{Creation, Inheritance};
pub use evidence::{Answer, Evidence, Need};
pub use hash::{fingerprint, position_digest};
pub use ids::{MatchId, PlayerId, RequestId, Seat, Version, is_guest, is_pseudonym};
pub use line::Line;
pub use mentions::{names_player, rename_player, seats_in};
pub use ratings::{RatedResult, Rating};
pub use record::step_times;
pub use refusal::{Fault, Refusal};
pub use replay::Replay;
pub use seats::are_reserved;
pub use seed::{DrawInputs, Seed, seed_hash};
pub use size::{MAX_EFFECTS_BYTES, MAX_EVENTS, MAX_MATCH_BYTES, MAX_TEXT_BYTES};
pub use state::{Match, kind_of};
pub use terms::{Terms, require_valid_labels};
pub use time::{Moment, Time};
