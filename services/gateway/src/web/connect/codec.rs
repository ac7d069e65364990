//! Messages as a Connect caller writes them.

use prost::Message;
use prost::bytes::Bytes;
use prost_reflect::{DynamicMessage, MessageDescriptor, SerializeOptions};
use teban_runtime::failure;
use tonic::{Code, Status};

use super::errors::malformed;
use super::unknown;

/// A JSON value of two bytes can take hundreds of bytes of memory once it is parsed.
const MAX_VALUES: usize = 10_000;

#[derive(Clone, Copy)]
pub enum Codec {
    Json,
    Proto,
}

impl Codec {
    pub fn of(content_type: &str, is_stream: bool) -> Option<Self> {
        let kind = content_type.split(';').next()?.trim();
        let matches = |codec: &Self| codec.content_type(is_stream).eq_ignore_ascii_case(kind);
        [Self::Json, Self::Proto].into_iter().find(matches)
    }

    pub fn content_type(self, is_stream: bool) -> &'static str {
        match (self, is_stream) {
            (Self::Json, false) => "application/json",
            (Self::Proto, false) => "application/proto",
            (Self::Json, true) => "application/connect+json",
            (Self::Proto, true) => "application/connect+proto",
        }
    }

    /// Converts a request to protobuf.
    pub fn read(self, kind: MessageDescriptor, bytes: Bytes) -> Result<Bytes, Status> {
        let Self::Json = self else { return Ok(bytes) };
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii_end();
        if text.is_empty() {
            return Ok(Bytes::new());
        }
        if values_in(text) > MAX_VALUES {
            return Err(too_large(format!("a JSON request has at most {MAX_VALUES} values")));
        }
        let mut json = serde_json::Deserializer::from_slice(text);
        let strict = DynamicMessage::deserialize(kind.clone(), &mut json)
            .and_then(|message| json.end().map(|()| message));
        let read = strict.or_else(|error| match unknown::remove_harmless(&kind, text) {
            Some(rest) => DynamicMessage::deserialize(kind.clone(), rest),
            None => Err(error),
        });
        let message =
            read.map_err(|error| malformed(format!("invalid JSON for {}: {error}", kind.name())))?;
        Ok(message.encode_to_vec().into())
    }

    /// Converts a response from protobuf. JSON includes default values, since seats count from 0.
    pub fn write(self, kind: &MessageDescriptor, bytes: Bytes) -> Result<Bytes, Status> {
        let Self::Json = self else { return Ok(bytes) };
        let broken = |cause: String| {
            tracing::error!(kind = kind.name(), "JSON cannot hold a response: {cause}");
            failure(Code::Internal, "BROKEN_CONTRACT", format!("JSON cannot hold it: {cause}"))
        };
        let message = DynamicMessage::decode(kind.clone(), bytes);
        let message = message.map_err(|error| broken(error.to_string()))?;
        let options = SerializeOptions::new().skip_default_fields(false);
        let mut json = serde_json::Serializer::new(Vec::new());
        let written = message.serialize_with_options(&mut json, &options);
        written.map_err(|error| broken(error.to_string()))?;
        Ok(json.into_inner().into())
    }
}

pub fn too_large(message: String) -> Status {
    failure(Code::ResourceExhausted, "MESSAGE_TOO_LARGE", message)
}

/// Counts the commas and opening brackets outside strings.
pub fn values_in(json: &[u8]) -> usize {
    let (mut bytes, mut in_string, mut count) = (json.iter(), false, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => in_string = !in_string,
            b',' | b'[' | b'{' if !in_string => count += 1,
            _ => {}
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_in_a_string_is_no_value() {
        assert_eq!(values_in(br#"{"a": "x,\",[{\\", "b": [1, 2]}"#), 4);
    }
}
