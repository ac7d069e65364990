//! The kinds of event. `build.rs` reads their list from the oneof `Event.kind`.

use std::any::Any;

use prost::{DecodeError, Message};

use crate::log::v1::SeatChanged;
use crate::log::v1::event::Kind;

macro_rules! event_kinds {
    ($($variant:ident = $name:literal,)*) => {
        impl Kind {
            /// The [name](Self::name) of every kind that this build knows.
            pub const NAMES: &[&str] = &[$($name),*];

            /// The kind's field name in `Event`. Feed filters, exports and the log's `kind` column
            /// all use this name.
            ///
            /// ```
            /// use teban_proto::log::v1::event::Kind;
            ///
            /// let kind = Kind::MatchEnded(Default::default());
            /// assert_eq!(kind.name(), "match_ended");
            /// assert!(Kind::NAMES.contains(&kind.name()));
            /// ```
            pub fn name(&self) -> &'static str {
                match self { $(Self::$variant(_) => $name,)* }
            }

            /// Encodes the kind's message alone, without a field number.
            #[doc(hidden)]
            pub fn encode_message(&self) -> Vec<u8> {
                match self { $(Self::$variant(message) => message.encode_to_vec(),)* }
            }

            /// The inverse of `encode_message`. Returns `None` if no kind has this name.
            #[doc(hidden)]
            pub fn decode_message(name: &str, bytes: &[u8]) -> Option<Result<Self, DecodeError>> {
                match name {
                    $($name => Some(Message::decode(bytes).map(Self::$variant)),)*
                    _ => None,
                }
            }

            /// The kind's message, if its type is `SeatChanged`.
            #[doc(hidden)]
            pub fn seat_change(&self) -> Option<&SeatChanged> {
                match self { $(Self::$variant(message) => <dyn Any>::downcast_ref(message),)* }
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/event_kinds.rs"));
