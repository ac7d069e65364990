//! Unknown fields in a JSON request.
//!
//! An unknown field with a value may be a misspelling, or an option that this build lacks. Even
//! `false` can matter, as in `"public": false`. So only fields that cannot matter are ignored.

use prost_reflect::{Kind, MessageDescriptor};
use serde_json::Value;

use super::codec::values_in;

/// Any unknown field is harmless in this request: it stores nothing, and always returns everything.
const LIST_GAMES: &str = "teban.gateway.v1.ListGamesRequest";

/// The request without its harmless unknown fields, if it has any.
pub fn remove_harmless(kind: &MessageDescriptor, json: &[u8]) -> Option<Value> {
    let mut request: Value = serde_json::from_slice(json).ok()?;
    // Of a repeated key, only the last value has been kept.
    let is_whole = values_in(request.to_string().as_bytes()) == values_in(json);
    (is_whole && remove_from(kind, &mut request) > 0).then_some(request)
}

/// Returns the number of fields removed.
fn remove_from(kind: &MessageDescriptor, value: &mut Value) -> usize {
    match value {
        // A Struct's keys are data.
        _ if kind.package_name() == "google.protobuf" || kind.is_map_entry() => 0,
        Value::Array(items) => items.iter_mut().map(|item| remove_from(kind, item)).sum(),
        Value::Object(fields) => {
            let mut removed = 0;
            fields.retain(|name, value| {
                let field = kind.get_field_by_json_name(name).or(kind.get_field_by_name(name));
                let is_harmless =
                    field.is_none() && (value.is_null() || kind.full_name() == LIST_GAMES);
                removed += match field.map(|field| field.kind()) {
                    Some(Kind::Message(inner)) => remove_from(&inner, value),
                    _ => is_harmless.into(),
                };
                !is_harmless
            });
            removed
        }
        _ => 0,
    }
}
