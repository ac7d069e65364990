//! The launcher against real Postgres.

mod cluster;
mod killed;
mod probe;
mod test_database;
