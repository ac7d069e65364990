//! Sample messages, built from the descriptors so that they cover kinds and fields added later.

use prost_reflect::{
    DescriptorPool, DynamicMessage, FieldDescriptor, Kind, MapKey, MessageDescriptor, Value,
};
use serde_json::json;
use teban_proto::Object;
use teban_proto::log::v1::Event;
use teban_proto::prost_types::{Duration, Timestamp};

#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    /// No field is set.
    Unset,
    /// Nested messages are present, and every scalar has its default.
    Defaults,
    /// Every field is set.
    Full,
    /// Every field is set, and each enum has a value that this build does not know.
    UnknownEnums,
}

pub const FILLS: [Fill; 4] = [Fill::Unset, Fill::Defaults, Fill::Full, Fill::UnknownEnums];

pub fn descriptor(name: &str) -> MessageDescriptor {
    let pool = DescriptorPool::decode(teban_proto::gateway::v1::DESCRIPTORS).unwrap();
    pool.get_message_by_name(name).unwrap()
}

/// The fields of the oneof `Event.kind`.
pub fn kinds() -> Vec<FieldDescriptor> {
    let oneof = descriptor("teban.log.v1.Event").oneofs().find(|oneof| oneof.name() == "kind");
    oneof.unwrap().fields().collect()
}

pub fn event(kind: &FieldDescriptor, fill: Fill) -> Event {
    let mut event = message(kind.parent_message(), fill);
    event.set_field(kind, value(kind, fill, 0));
    Event { format: 1, ..event.transcode_to().unwrap() }
}

/// Of the members of a oneof, the last one ends up set.
pub fn message(descriptor: &MessageDescriptor, fill: Fill) -> DynamicMessage {
    let mut message = DynamicMessage::new(descriptor.clone());
    match descriptor.full_name() {
        _ if fill == Fill::Unset => Ok(()),
        name if name.starts_with("google.") && fill == Fill::Defaults => Ok(()),
        "google.protobuf.Duration" => {
            message.transcode_from(&Duration { seconds: 90, nanos: 250_000_000 })
        }
        "google.protobuf.Timestamp" => {
            message.transcode_from(&Timestamp { seconds: 1_700_000_000, nanos: 123_456_000 })
        }
        "google.protobuf.Struct" => {
            let fields = json!({"list": [3, 0.5, null, "歩"]});
            message.transcode_from(&Object::from(fields.as_object().unwrap().clone()))
        }
        _ => {
            for field in descriptor.fields() {
                message.set_field(&field, field_value(&field, fill));
            }
            Ok(())
        }
    }
    .unwrap();
    message
}

fn field_value(field: &FieldDescriptor, fill: Fill) -> Value {
    match field.kind() {
        Kind::Message(entry) if field.is_map() => {
            let key = MapKey::default_value(&entry.map_entry_key_field().kind());
            Value::Map([(key, value(&entry.map_entry_value_field(), fill, 0))].into())
        }
        _ if field.is_list() => Value::List(vec![value(field, fill, 0), value(field, fill, 1)]),
        _ => value(field, fill, 0),
    }
}

/// Values differ from field to field, and between the items of a list.
fn value(field: &FieldDescriptor, fill: Fill, index: u32) -> Value {
    let number = field.number() + index;
    match field.kind() {
        Kind::Message(inner) => Value::Message(message(&inner, fill)),
        scalar if fill == Fill::Defaults => Value::default_value(&scalar),
        Kind::Enum(_) if fill == Fill::UnknownEnums => Value::EnumNumber(99),
        Kind::Enum(values) => Value::EnumNumber(values.values().last().unwrap().number()),
        Kind::Bool => Value::Bool(true),
        Kind::String => Value::String(format!("{} \"歩\"", field.name())),
        Kind::Bytes => Value::Bytes(field.name().to_owned().into()),
        Kind::Double => Value::F64(f64::from(number) / 2.0),
        Kind::Float => Value::F32(number as f32 / 2.0),
        Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => Value::I32(number.cast_signed()),
        Kind::Uint32 | Kind::Fixed32 => Value::U32(number),
        Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 => Value::I64(i64::MIN + i64::from(number)),
        Kind::Uint64 | Kind::Fixed64 => Value::U64(u64::MAX - u64::from(number)),
    }
}
