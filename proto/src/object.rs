//! `google.protobuf.Struct`, kept encoded.

mod read;
mod write;

use std::fmt;

use prost::bytes::{Buf, BufMut};
use prost::encoding::{DecodeContext, WireType, bytes, encode_key, encode_varint, skip_field};
use prost::{DecodeError, Message};
use serde_json::{Map, Value};

/// The field of a `Struct` that holds its entries, and of a `ListValue` that holds its values.
const ITEMS: u32 = 1;

/// A JSON object in a message: options, effects, or the detail of an action or a position.
///
/// It converts from and to a [`serde_json::Map`]. Most services only pass one on, so it stays in
/// its wire form, which is checked when it is received.
///
/// ```
/// use teban_proto::Object;
/// use teban_proto::gateway::v1::ListLegalActionsRequest;
/// use teban_proto::serde_json::Map;
///
/// let filter = Object::from(Map::from_iter([("piece".to_owned(), "F".into())]));
/// assert_eq!(filter.to_json()["piece"], "F");
/// let request = ListLegalActionsRequest { filter: Some(filter), ..Default::default() };
/// ```
#[derive(Clone, Default)]
pub struct Object {
    encoded: Vec<u8>,
}

impl Object {
    /// Its fields. Whole numbers are integers, and those that are not finite are null.
    pub fn to_json(&self) -> Map<String, Value> {
        read::object(&self.encoded)
    }

    /// Whether it has no fields.
    pub fn is_empty(&self) -> bool {
        self.encoded.is_empty()
    }
}

impl From<Map<String, Value>> for Object {
    fn from(fields: Map<String, Value>) -> Self {
        let mut encoded = Vec::with_capacity(64);
        write::object(&fields, &mut encoded);
        Self { encoded }
    }
}

/// Other languages may write the same fields in another order.
impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.encoded == other.encoded || self.to_json() == other.to_json()
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Value::from(self.to_json()))
    }
}

impl Message for Object {
    fn encode_raw(&self, buffer: &mut impl BufMut) {
        buffer.put_slice(&self.encoded);
    }

    fn merge_field(
        &mut self,
        tag: u32,
        wire_type: WireType,
        buffer: &mut impl Buf,
        context: DecodeContext,
    ) -> Result<(), DecodeError> {
        if tag != ITEMS {
            return skip_field(wire_type, tag, buffer, context);
        }
        let mut entry = prost::bytes::Bytes::new();
        bytes::merge(wire_type, &mut entry, buffer, context)?;
        let start = self.encoded.len();
        self.encoded.reserve(entry.len() + 64);
        encode_key(ITEMS, wire_type, &mut self.encoded);
        encode_varint(entry.len() as u64, &mut self.encoded);
        self.encoded.extend_from_slice(&entry);
        read::check(&self.encoded[start..]).inspect_err(|_| self.encoded.truncate(start))
    }

    fn encoded_len(&self) -> usize {
        self.encoded.len()
    }

    fn clear(&mut self) {
        self.encoded.clear();
    }
}

#[cfg(test)]
mod tests {
    use prost_types::Struct;
    use serde_json::json;

    use super::*;

    fn object(json: Value) -> Object {
        json.as_object().unwrap().clone().into()
    }

    fn sample() -> Value {
        json!({"at": [3, -1, 0.5], "in": {"on": false, "is": null}, "x": "歩".repeat(60), "": []})
    }

    #[test]
    fn it_is_a_struct_on_the_wire_and_whole_numbers_come_back_as_integers() {
        let theirs = Struct::decode(&*object(sample()).encode_to_vec()).unwrap();
        let ours = Object::decode(&*theirs.encode_to_vec()).unwrap();
        assert_eq!(Value::from(ours.to_json()), sample());
    }

    #[test]
    fn the_order_of_fields_does_not_count() {
        let [a, b] = [json!({"a": 1}), json!({"b": 2})].map(|json| object(json).encode_to_vec());
        let backwards = Object::decode(&*[b, a].concat()).unwrap();
        assert_eq!(backwards, object(json!({"a": 1, "b": 2})));
        assert_ne!(backwards, object(json!({"a": 1, "b": 3})));
    }

    #[test]
    fn it_refuses_the_damage_that_a_struct_does() {
        let valid = object(sample()).encode_to_vec();
        for index in 0..valid.len() {
            for byte in 0..=u8::MAX {
                let mut damaged = valid.clone();
                damaged[index] = byte;
                let (ours, theirs) = (Object::decode(&*damaged), Struct::decode(&*damaged));
                assert_eq!(ours.is_ok(), theirs.is_ok(), "{byte} at {index}");
            }
        }
    }

    #[test]
    fn deep_nesting_is_refused() {
        let deep = (0..200).fold(json!(1), |inner, _| json!({"a": inner}));
        assert!(Object::decode(&*object(deep).encode_to_vec()).is_err());
    }
}
