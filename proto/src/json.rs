//! Messages as the JSON that teban's programs print, derived from the descriptors.
//!
//! It follows protobuf's JSON mapping, with these differences: keys are the `.proto` field names,
//! defaults are written out, an absent message is null, and an unknown enum value is written as
//! the enum's default. A few fields are exceptions, and `field_json` lists them.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use prost::Message;
use prost_reflect::{
    DescriptorPool, DynamicMessage, FieldDescriptor, Kind, MapKey, ReflectMessage, Value,
};
use prost_types::{Duration, FileDescriptorSet, Timestamp};
use serde_json::{Map, Value as Json};

use crate::log::v1::{Event, event};
use crate::{Object, gateway, json_number};

static POOL: LazyLock<DescriptorPool> = LazyLock::new(|| {
    let mut set = FileDescriptorSet::decode(gateway::v1::DESCRIPTORS).expect("build.rs wrote it");
    // A `Struct` is left encoded for `Object` to read. If it were decoded as part of its parent, a
    // deeply nested one that `Object` accepts could exceed prost's recursion limit.
    let messages = set.file.iter_mut().flat_map(|file| &mut file.message_type);
    messages.filter(|message| message.name() == "Struct").for_each(|message| message.field.clear());
    DescriptorPool::from_file_descriptor_set(set).expect("protox checked it")
});

/// A message of the public API as JSON. It panics unless `full_name` names the message's type.
pub fn message(full_name: &str, message: &impl Message) -> Json {
    let descriptor = POOL.get_message_by_name(full_name).expect("a message of the public API");
    let dynamic = DynamicMessage::decode(descriptor, &*message.encode_to_vec());
    message_json(&dynamic.expect("a message of that type"))
}

/// An event as JSON. The fields of its kind are under the kind's name.
pub fn event(event: &Event) -> Json {
    message("teban.log.v1.Event", event)
}

/// The fields of one kind of event.
pub fn kind_fields(kind: &event::Kind) -> Json {
    event(&Event { kind: Some(kind.clone()), ..Event::default() })[kind.name()].take()
}

fn message_json(message: &DynamicMessage) -> Json {
    let descriptor = message.descriptor();
    let json = match descriptor.full_name() {
        "google.protobuf.Duration" => message.transcode_to().map(to_string::<Duration>),
        "google.protobuf.Timestamp" => message.transcode_to().map(to_string::<Timestamp>),
        "google.protobuf.Struct" => message.transcode_to().map(|own: Object| own.to_json().into()),
        _ => {
            let entry = |field: FieldDescriptor| {
                Some((field.name().to_owned(), field_json(message, &field)?))
            };
            Ok(Map::from_iter(descriptor.fields().filter_map(entry)).into())
        }
    };
    json.unwrap_or_default()
}

/// Returns `None` if the field is left out.
fn field_json(message: &DynamicMessage, field: &FieldDescriptor) -> Option<Json> {
    let is_absent = field.supports_presence() && !message.has_field(field);
    let is_in_oneof = field.containing_oneof().is_some_and(|oneof| !oneof.is_synthetic());
    match field.full_name() {
        // The exceptions, which keep the JSON that has been released. These two are never printed.
        "teban.log.v1.Event.format" | "teban.game.v1.Violation.malformed" => return None,
        // If absent, these are left out and not null. The public API never has the second.
        "teban.game.v1.Action.detail" | "teban.log.v1.ActionAccepted.secret" if is_absent => {
            return None;
        }
        // If absent, this one is printed with its defaults.
        "teban.log.v1.MatchCreated.setup" => {}

        _ if is_absent => return (!is_in_oneof).then_some(Json::Null),
        _ => {}
    }
    Some(value_json(&message.get_field(field), &field.kind()))
}

fn value_json(value: &Value, kind: &Kind) -> Json {
    match value {
        &Value::Bool(flag) => flag.into(),
        &Value::I32(number) => number.into(),
        &Value::U32(number) => number.into(),
        Value::I64(number) => to_string(number),
        Value::U64(number) => to_string(number),
        &Value::F32(number) => json_number(number.into()),
        &Value::F64(number) => json_number(number),
        Value::String(text) => to_string(text),
        Value::Bytes(bytes) => BASE64_STANDARD.encode(bytes).into(),
        &Value::EnumNumber(number) => kind.as_enum().map_or(Json::Null, |values| {
            values.get_value(number).unwrap_or_else(|| values.default_value()).name().into()
        }),
        Value::Message(message) => message_json(message),
        Value::List(items) => items.iter().map(|item| value_json(item, kind)).collect(),
        Value::Map(entries) => kind.as_message().map_or(Json::Null, |entry| {
            let kind = entry.map_entry_value_field().kind();
            entries.iter().map(|(key, value)| (key_text(key), value_json(value, &kind))).collect()
        }),
    }
}

fn key_text(key: &MapKey) -> String {
    match value_json(&key.clone().into(), &Kind::String) {
        Json::String(text) => text,
        other => other.to_string(),
    }
}

fn to_string<T: ToString>(value: T) -> Json {
    value.to_string().into()
}
