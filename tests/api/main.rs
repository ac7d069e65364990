//! The public API, across real services, real sockets and a real Postgres.

mod access;
mod analysis;
mod authority;
mod bad_input;
mod bench;
mod compression;
mod conformance;
mod fixture;
mod lifecycle;
mod limits;
mod live;
mod outages;
mod play;
mod players;
mod playouts;
mod records;
mod replicas;
mod restore;
mod shogi;
mod skills;
mod stack;
mod tls;
mod verify;
mod watches;
