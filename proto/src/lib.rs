//! The gRPC contracts of teban, compiled.
//!
//! Messages gain fields and oneofs gain cases from release to release. Build a message with
//! `..Default::default()`, give a `match` on a oneof or an enum a wildcard arm, and do not count
//! on a message staying `Copy`, `Eq` or `Hash`. A server trait gains a method with each new call,
//! so serve a game through `teban_rules::serve` or from your own copy of the contract.
//!
//! A program written so keeps working, unless a release breaks a contract for its users' gain.
//! The changelog then gives the upgrade step. An event that a release stored always decodes whole.
//!
//! # Examples
//!
//! Build a request:
//!
//! ```
//! use teban_proto::game::v1::Action;
//! use teban_proto::gateway::v1::SubmitActionRequest;
//!
//! let request = SubmitActionRequest {
//!     match_id: "3f2b8c1e-7a4d-4e9b-b5c6-0d1e2f3a4b5c".to_owned(),
//!     action: Some(Action { text: "7g7f".to_owned(), ..Default::default() }),
//!     expected_version: Some(1),
//!     ..Default::default()
//! };
//! assert_eq!(request.seat, None); // The seat to move acts.
//! ```
//!
//! Decode an event, and handle the kinds that matter to you:
//!
//! ```
//! use teban_proto::log::v1::{Event, SeatWithdrew, event::Kind};
//! use teban_proto::prost::Message;
//!
//! # let withdrawal = SeatWithdrew { seat: 1, reason: "RESIGN".into(), ..Default::default() };
//! # let kind = Some(Kind::SeatWithdrew(withdrawal));
//! # let bytes = Event { format: 1, kind, ..Default::default() }.encode_to_vec();
//! let event = Event::decode(bytes.as_slice())?;
//! assert!(event.format <= teban_proto::EVENT_FORMAT, "this event needs a newer teban-proto");
//! let line = match event.kind {
//!     Some(Kind::SeatWithdrew(SeatWithdrew { seat, reason, .. })) => format!("{seat}: {reason}"),
//!     Some(other) => other.name().to_owned(),
//!     None => "a kind from a later release".to_owned(),
//! };
//! assert_eq!(line, "1: RESIGN");
//! # Ok::<(), teban_proto::prost::DecodeError>(())
//! ```

mod codec;
#[cfg(feature = "game")]
mod contract;
#[cfg(feature = "json")]
#[doc(hidden)]
pub mod json;
mod kinds;
mod object;
mod packed;

pub use object::Object;
pub use {prost, prost_types, serde_json, tonic};

macro_rules! package {
    ($(#[$doc:meta])* $name:ident $(, $descriptor:literal)?) => {
        $(#[$doc])*
        pub mod $name {
            /// Version 1.
            #[allow(missing_docs, clippy::all)]
            pub mod v1 {
                include!(concat!(env!("OUT_DIR"), "/teban.", stringify!($name), ".v1.rs"));
                $(
                    /// The package and its imports as an encoded `FileDescriptorSet`.
                    pub const DESCRIPTORS: &[u8] =
                        include_bytes!(concat!(env!("OUT_DIR"), $descriptor));
                )?
            }
        }
    };
}

package! {
    /// The values that describe any game.
    game
}
package! {
    /// What the log stores.
    log
}
package! {
    /// The results of skill simulations.
    skills
}
package! {
    /// The public API.
    ///
    /// The `teban-client` crate adds retries and resumes streams. To call the API without it:
    ///
    /// ```no_run
    /// use teban_proto::gateway::v1::ListGamesRequest;
    /// use teban_proto::gateway::v1::match_service_client::MatchServiceClient;
    /// use teban_proto::tonic::{Request, transport::Channel};
    ///
    /// # async fn list(token: &str) -> Result<(), Box<dyn std::error::Error>> {
    /// let channel = Channel::from_static("http://127.0.0.1:7700").connect().await?;
    /// let mut request = Request::new(ListGamesRequest::default());
    /// request.metadata_mut().insert("authorization", format!("Bearer {token}").parse()?);
    /// for game in MatchServiceClient::new(channel).list_games(request).await?.into_inner().games {
    ///     println!("{}: {}", game.id, game.title);
    /// }
    /// # Ok(())
    /// # }
    /// ```
    gateway, "/gateway.bin"
}
package! {
    /// The history service.
    history, "/history.bin"
}
package! {
    /// The rules service.
    rules, "/rules.bin"
}
package! {
    /// The simulation service.
    simulation, "/simulation.bin"
}

/// The newest event format that this build reads.
pub const EVENT_FORMAT: i32 = 2;

/// The domain of the `ErrorInfo` that every error carries.
pub const ERROR_DOMAIN: &str = "teban";

/// A number as JSON: an integer if it is whole, and null if it is not finite.
#[doc(hidden)]
pub fn json_number(number: f64) -> serde_json::Value {
    const EXACT_INTEGERS: f64 = (1u64 << 53) as f64;
    if number.fract() == 0.0 && number.abs() <= EXACT_INTEGERS {
        (number as i64).into()
    } else {
        number.into()
    }
}
