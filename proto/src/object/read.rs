//! Checks and reads an encoded `Struct`.

use prost::encoding::{WireType, decode_key, decode_varint};
use prost::{DecodeError, Message};
use prost_types::Struct;
use prost_types::value::Kind;
use serde_json::{Map, Value};

/// The quick check goes no deeper, and leaves the rest to prost's own limit.
const QUICK_DEPTH: u32 = 16;

#[derive(Clone, Copy)]
enum Shape {
    Struct,
    Entry,
    Value,
    List,
}

pub fn check(encoded: &[u8]) -> Result<(), DecodeError> {
    match quick_check(encoded, Shape::Struct, QUICK_DEPTH) {
        Some(()) => Ok(()),
        None => Struct::decode(encoded).map(drop),
    }
}

/// Checks the usual encoding without allocating. `None` means that a full decode must decide.
fn quick_check(mut rest: &[u8], shape: Shape, depth: u32) -> Option<()> {
    let depth = depth.checked_sub(1)?;
    while !rest.is_empty() {
        let (tag, wire_type) = decode_key(&mut rest).ok()?;
        match (shape, tag, wire_type) {
            (Shape::Value, 1 | 4, WireType::Varint) => _ = decode_varint(&mut rest).ok()?,
            (Shape::Value, 2, WireType::SixtyFourBit) => rest = rest.get(8..)?,
            (_, _, WireType::LengthDelimited) => {
                let length = decode_varint(&mut rest).ok()?.try_into().ok()?;
                let field = rest.split_off(..length)?;
                match (shape, tag) {
                    (Shape::Entry, 1) | (Shape::Value, 3) => _ = str::from_utf8(field).ok()?,
                    (Shape::Struct, 1) => quick_check(field, Shape::Entry, depth)?,
                    (Shape::Entry, 2) | (Shape::List, 1) => {
                        quick_check(field, Shape::Value, depth)?;
                    }
                    (Shape::Value, 5) => quick_check(field, Shape::Struct, depth)?,
                    (Shape::Value, 6) => quick_check(field, Shape::List, depth)?,
                    _ => return None,
                }
            }
            _ => return None,
        }
    }
    Some(())
}

/// Decoding fails only for an object that was built locally and is nested too deeply to be sent.
pub fn object(encoded: &[u8]) -> Map<String, Value> {
    Struct::decode(encoded).map(fields).unwrap_or_default()
}

fn fields(object: Struct) -> Map<String, Value> {
    object.fields.into_iter().map(|(key, field)| (key, value(field))).collect()
}

fn value(decoded: prost_types::Value) -> Value {
    match decoded.kind {
        None | Some(Kind::NullValue(_)) => Value::Null,
        Some(Kind::BoolValue(flag)) => flag.into(),
        Some(Kind::NumberValue(number)) => crate::json_number(number),
        Some(Kind::StringValue(text)) => text.into(),
        Some(Kind::ListValue(list)) => list.values.into_iter().map(value).collect(),
        Some(Kind::StructValue(object)) => fields(object).into(),
    }
}
