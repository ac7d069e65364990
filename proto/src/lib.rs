//! The gRPC contracts of teban, compiled.
//!
//! Messages gain fields and oneofs gain cases from release to release. Build a message with
//! `..Default::default()`, give a `match` on a oneof or an enum a wildcard arm, and do not count
//! on a message staying `Copy`, `Eq` or `Hash`. A server trait gains a method with each new call,
//! so serve a game through `teban_rules::serve` or from your own copy of the contract.
//!
//! A program written so keeps working, unless a release breaks a contract for its users' gain.
//! The changelog then gives the upgrade step. An event that a release stored always decodes whole.

#[cfg(feature = "game")]
mod contract;
#[cfg(feature = "json")]
#[doc(hidden)]
pub mod json;
mod kinds;
mod object;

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
    /// What a skill simulation gives.
    skills
}
package! {
    /// The public API.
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
pub const EVENT_FORMAT: i32 = 1;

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
