//! serde for the messages that a gateway packs into its cache. Each is its protobuf encoding.

use prost::Message;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{game, history, log, rules};

macro_rules! as_protobuf {
    ($($message:ty),*) => {$(
        #[doc(hidden)]
        impl Serialize for $message {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    return Err(ser::Error::custom("a protobuf message has no text form in serde"));
                }
                serializer.serialize_bytes(&self.encode_to_vec())
            }
        }

        #[doc(hidden)]
        impl<'de> Deserialize<'de> for $message {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::decode(<&[u8]>::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    )*};
}

as_protobuf!(
    game::v1::RecordInfo,
    game::v1::Step,
    history::v1::Mark,
    log::v1::MatchCreated,
    log::v1::MatchEnded,
    log::v1::Offer,
    log::v1::Seat,
    rules::v1::State
);
