//! The real `teban` program, run as a user runs it.

#![cfg(test)]

mod analyze;
mod bench;
mod checkpoints;
mod competition;
mod completions;
mod conformance;
mod demo;
mod dice;
mod engines;
mod live;
mod matches;
mod new;
mod notation;
mod offline;
mod own_game;
mod play;
mod records;
mod releases;
mod replay;
mod retention;
mod sandbox;
mod skills;
mod up;
