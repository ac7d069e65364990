//! Encodes JSON as a `Struct`.

use prost::encoding::{self, WireType, encode_key, encode_varint};
use serde_json::{Map, Value};

use super::ITEMS;

pub fn object(fields: &Map<String, Value>, out: &mut Vec<u8>) {
    for (key, field) in fields {
        nested(ITEMS, out, |out| {
            encoding::string::encode(1, key, out);
            nested(2, out, |out| value(field, out));
        });
    }
}

/// The tags are those of `google.protobuf.Value`.
fn value(json: &Value, out: &mut Vec<u8>) {
    match json {
        Value::Null => encoding::int32::encode(1, &0, out),
        Value::Number(number) => {
            encoding::double::encode(2, &number.as_f64().unwrap_or(f64::NAN), out);
        }
        Value::String(text) => encoding::string::encode(3, text, out),
        Value::Bool(flag) => encoding::bool::encode(4, flag, out),
        Value::Object(fields) => nested(5, out, |out| object(fields, out)),
        Value::Array(items) => nested(6, out, |out| {
            items.iter().for_each(|item| nested(ITEMS, out, |out| value(item, out)));
        }),
    }
}

/// Writes a message as a field. Its length is known only afterwards, and then moved in front.
fn nested(tag: u32, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    encode_key(tag, WireType::LengthDelimited, out);
    let start = out.len();
    write(out);
    let end = out.len();
    encode_varint((end - start) as u64, out);
    let length_bytes = out.len() - end;
    out[start..].rotate_right(length_bytes);
}
