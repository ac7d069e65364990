//! The state machine on simulated time, with a toy game for rules.

mod bots;
mod chance;
mod clocks;
mod consent;
mod fairness;
mod harness;
mod offers;
mod properties;
mod ratings;
mod seats;
mod secrets;
mod simultaneous;
mod size;
mod toy;
