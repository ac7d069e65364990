//! The history service, through real gRPC and real Postgres.
#![cfg(test)]

mod append;
mod failures;
mod feed;
mod isolation;
mod kinds;
mod list;
mod log;
mod poll;
mod read;
mod rebuild;
mod restore;
mod runs;
mod script;
mod seats;
mod start;
mod streams;
mod watch;
