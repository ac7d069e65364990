//! A gRPC status as the Connect protocol writes it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use http::StatusCode;
use prost::Message;
use prost::bytes::Bytes;
use prost_reflect::{DescriptorPool, DynamicMessage};
use prost_types::Any;
use serde_json::{Value, json};
use tonic::{Code, Status};

/// Each code's name and HTTP status, in the order of their numbers.
const CODES: [(&str, u16); 17] = [
    ("unknown", 500),
    ("canceled", 499),
    ("unknown", 500),
    ("invalid_argument", 400),
    ("deadline_exceeded", 504),
    ("not_found", 404),
    ("already_exists", 409),
    ("permission_denied", 403),
    ("resource_exhausted", 429),
    ("failed_precondition", 400),
    ("aborted", 409),
    ("out_of_range", 400),
    ("unimplemented", 501),
    ("internal", 500),
    ("unavailable", 503),
    ("data_loss", 500),
    ("unauthenticated", 401),
];

pub fn http_status(code: Code) -> StatusCode {
    StatusCode::from_u16(CODES[code as usize].1).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
}

/// The body of a unary call's error.
pub fn json(pool: &DescriptorPool, status: &Status) -> Bytes {
    error(pool, status).to_string().into()
}

/// The last message of a stream that failed.
pub fn ending(pool: &DescriptorPool, status: &Status) -> Bytes {
    json!({"error": error(pool, status)}).to_string().into()
}

fn error(pool: &DescriptorPool, status: &Status) -> Value {
    let details = tonic_types::Status::decode(status.details()).unwrap_or_default().details;
    json!({
        "code": CODES[status.code() as usize].0,
        "message": status.message(),
        "details": details.iter().map(|any| detail(pool, any)).collect::<Value>(),
    })
}

/// `debug` holds `value` as JSON, for callers who have no protobuf library.
fn detail(pool: &DescriptorPool, any: &Any) -> Value {
    let name = any.type_url.rsplit('/').next().unwrap_or_default();
    let kind = pool.get_message_by_name(name);
    let read = kind.and_then(|kind| DynamicMessage::decode(kind, &any.value[..]).ok());
    let debug = read.and_then(|message| serde_json::to_value(message).ok());
    json!({"type": name, "value": BASE64_STANDARD_NO_PAD.encode(&any.value), "debug": debug})
}

pub fn malformed(message: impl Into<String>) -> Status {
    crate::error::Error::invalid("MALFORMED_MESSAGE", message).into()
}
