//! Outside engines: USI for shogi, and GTP for Blokus as Pentobi speaks it.
//!
//! An engine is not trusted. Every exchange with it is bounded in time and size, and dropping an
//! [`Engine`] kills it. This crate knows no rules, so the caller must judge each move.

mod elo;
mod engine;
mod fault;
mod gtp;
mod process;
mod program;
mod turn;
mod usi;

pub use elo::{Elo, Score};
pub use engine::{Engine, Protocol};
pub use fault::Fault;
pub use program::Program;
pub use turn::{Clock, Limits, Move, Reply, Turn, Verdict};
