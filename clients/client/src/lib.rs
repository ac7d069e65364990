//! A teban client that retries calls and resumes streams.
//!
//! ```no_run
//! use teban_client::Client;
//! use teban_client::proto::gateway::v1::WatchMatchRequest;
//!
//! # async fn example(token: &str, match_id: String) -> Result<(), teban_client::Error> {
//! let client = Client::new("http://127.0.0.1:7700", token)?;
//! let mut events = client.watch_match(WatchMatchRequest { match_id, ..Default::default() });
//! while let Some(event) = events.receive().await? {
//!     println!("version {}", event.version);
//! }
//! # Ok(())
//! # }
//! ```

mod calls;
mod client;
mod error;
mod job;
mod retry;
mod send;
mod subscription;

pub use client::Client;
pub use error::Error;
pub use job::Job;
pub use subscription::Subscription;
pub use teban_proto as proto;
pub use tonic::Code;
