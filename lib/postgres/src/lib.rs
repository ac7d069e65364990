//! Runs a private Postgres cluster with no set-up, as root or as an ordinary user, on Unix.
//!
//! [`Cluster`] keeps its data in a directory of your choice. [`TestDatabase`] gives each test a
//! database of its own. Neither leaves a process behind, even if the program is killed.
//!
//! ```no_run
//! # async fn example() -> Result<(), teban_postgres::Error> {
//! let cluster = teban_postgres::Cluster::start("data/postgres".as_ref()).await?;
//! println!("{}", cluster.url());
//! cluster.stop().await
//! # }
//! ```

mod account;
mod binaries;
mod cluster;
mod crash_loop;
mod directory;
mod download;
mod error;
mod initdb;
mod libraries;
mod log;
mod orphans;
mod process;
mod server;
mod system;
mod test_database;
mod test_proxy;
mod wait;

pub use cluster::{Cluster, Incident};
pub use error::Error;
pub use test_database::TestDatabase;
pub use test_proxy::{ProxyMode, TestProxy};
