//! What an extra rules service may answer, checked on the encoded message.

use std::sync::LazyLock;

use prost::encoding::{WireType, decode_key, decode_varint};
use prost_reflect::{
    DescriptorPool, FieldDescriptor, Kind, MessageDescriptor, MethodDescriptor, ServiceDescriptor,
};
use teban_referee::{MAX_EFFECTS_BYTES, MAX_TEXT_BYTES};
use tonic::Status;

use crate::error::Error;
use crate::framing::{MESSAGE, only_frame};
use crate::input::MAX_RESOLVED_SETUP_BYTES;

/// A field of two bytes takes hundreds once it is decoded, so fields are counted too.
const BYTES_PER_FIELD: usize = 16;

/// Protobuf decoders give up at 100 levels, and the feed wraps a few more around these.
const MAX_DEPTH: usize = 60;

/// The most bytes of the fields that are stored for ever, or sent on in a header.
const MAX_FIELD_BYTES: [(&str, usize); 9] = [
    ("teban.rules.v1.Ruling.text", MAX_TEXT_BYTES),
    ("teban.rules.v1.Ruling.public_text", MAX_TEXT_BYTES),
    ("teban.rules.v1.Ruling.effects", MAX_EFFECTS_BYTES),
    ("teban.rules.v1.StartResponse.setup", MAX_RESOLVED_SETUP_BYTES),
    ("teban.rules.v1.StartResponse.rules_version", 128),
    ("teban.rules.v1.Standing.outcome", 1 << 10),
    ("teban.rules.v1.Record.stated_outcome", 1 << 10),
    ("teban.game.v1.Violation.reason", 128),
    ("teban.game.v1.Violation.message", 16 << 10),
];

static RULES: LazyLock<Option<ServiceDescriptor>> = LazyLock::new(|| {
    let pool = DescriptorPool::decode(teban_proto::rules::v1::DESCRIPTORS).ok()?;
    pool.get_service_by_name("teban.rules.v1.RulesService")
});

/// The bounds of one call's answer.
pub struct Bounds {
    method: MethodDescriptor,
    pub bytes: usize,
}

impl Bounds {
    pub fn of(path: &str) -> Result<Self, Status> {
        let name = path.rsplit('/').next().unwrap_or_default();
        let method =
            RULES.iter().flat_map(|service| service.methods()).find(|method| method.name() == name);
        let method = method.ok_or_else(|| broken(format!("it has no call {name}")))?;
        let is_of_whole_games =
            matches!(name, "Judge" | "ReadRecords" | "ReadTree" | "WriteRecord");
        Ok(Self { method, bytes: if is_of_whole_games { 16 << 20 } else { 2 << 20 } })
    }

    pub fn call(&self) -> &str {
        self.method.name()
    }

    /// A body is one gRPC frame, or none if the call failed.
    pub fn check(&self, body: &[u8]) -> Result<(), Status> {
        if body.is_empty() {
            return Ok(());
        }
        let misframed = || broken("an answer must be one uncompressed message".to_owned());
        let message = only_frame(body, MESSAGE).ok_or_else(misframed)?;
        let mut fields_left = self.bytes / BYTES_PER_FIELD;
        check_message(&self.method.output(), message, MAX_DEPTH, &mut fields_left).map_err(broken)
    }
}

pub fn broken(problem: String) -> Status {
    Error::Internal(format!("the rules service is at fault: {problem}")).into()
}

fn check_message(
    kind: &MessageDescriptor,
    mut rest: &[u8],
    depth: usize,
    fields_left: &mut usize,
) -> Result<(), String> {
    let depth = depth.checked_sub(1).ok_or("a value is nested too deep")?;
    // A field that is sent twice is merged, so its parts are added up.
    let mut sizes = [0; MAX_FIELD_BYTES.len()];
    while !rest.is_empty() {
        *fields_left = fields_left.checked_sub(1).ok_or("an answer has too many values")?;
        let (number, value) =
            next_field(&mut rest).ok_or_else(|| format!("a {} cannot be read", kind.name()))?;
        let Some(field) = kind.get_field(number) else { continue };
        for (size, (name, limit)) in sizes.iter_mut().zip(MAX_FIELD_BYTES) {
            *size += if name == field.full_name() { value.len() } else { 0 };
            if *size > limit {
                return Err(format!("{} has over {limit} bytes", short_name(&field)));
            }
        }
        let is_finite = |bytes: &[u8; 8]| f64::from_le_bytes(*bytes).is_finite();
        match field.kind() {
            Kind::Message(inner) => check_message(&inner, value, depth, fields_left)?,
            // JSON cannot hold such a number, and it would never verify.
            Kind::Double if !value.as_chunks().0.iter().all(is_finite) => {
                return Err(format!("{} is not finite", short_name(&field)));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Its number and its bytes, of which a varint has none.
fn next_field<'a>(rest: &mut &'a [u8]) -> Option<(u32, &'a [u8])> {
    let (number, wire_type) = decode_key(rest).ok()?;
    let length = match wire_type {
        WireType::Varint => decode_varint(rest).map(|_| 0).ok()?,
        WireType::SixtyFourBit => 8,
        WireType::ThirtyTwoBit => 4,
        WireType::LengthDelimited => decode_varint(rest).ok()?.try_into().ok()?,
        WireType::StartGroup | WireType::EndGroup => return None,
    };
    Some((number, rest.split_off(..length)?))
}

fn short_name(field: &FieldDescriptor) -> String {
    format!("{}.{}", field.parent_message().name(), field.name())
}

#[cfg(test)]
mod tests {
    use prost::Message;
    use serde_json::{Value, json};
    use teban_proto::rules::v1::{JudgeResponse, Ruling, Standing, Verdict};

    use super::*;
    use crate::framing::framed;

    fn problem(call: &str, message: &[u8]) -> Option<String> {
        let frame = framed(MESSAGE, message);
        Bounds::of(call).unwrap().check(&frame).err().map(|status| status.message().to_owned())
    }

    fn ruled(effects: Value, score: f64) -> Option<String> {
        let effects = Some(effects.as_object().unwrap().clone().into());
        let standing = Some(Standing { scores: vec![0.0, score], ..Standing::default() });
        let rulings = vec![Ruling { text: "a1".into(), effects, standing, ..Ruling::default() }];
        let verdicts = vec![Verdict { rulings, ..Verdict::default() }];
        problem("Judge", &JudgeResponse { verdicts }.encode_to_vec())
    }

    fn nested(levels: usize) -> Value {
        (0..levels).fold(json!(1), |inner, _| json!({"a": inner}))
    }

    #[test]
    fn a_ruling_must_be_small_shallow_and_finite() {
        assert_eq!(ruled(nested(16), 1e300), None);
        assert!(ruled(nested(20), 0.0).unwrap().ends_with("nested too deep"));
        assert!(ruled(json!({}), f64::NAN).unwrap().ends_with("Standing.scores is not finite"));
        let long = json!({"log": "x".repeat(9000)});
        assert!(ruled(long, 0.0).unwrap().ends_with("Ruling.effects has over 8192 bytes"));
    }

    #[test]
    fn a_swarm_of_empty_messages_is_refused_before_it_is_decoded() {
        let games = |count| problem("ListGames", &[0x0a, 0].repeat(count));
        assert_eq!(games(1000), None);
        assert!(games(200_000).unwrap().ends_with("too many values"));
    }

    #[test]
    fn every_bounded_field_is_in_the_contract() {
        let pool = RULES.as_ref().unwrap().parent_pool();
        for (name, _) in MAX_FIELD_BYTES {
            let (message, field) = name.rsplit_once('.').unwrap();
            let field = pool.get_message_by_name(message).unwrap().get_field_by_name(field);
            assert!(field.is_some(), "{name}");
        }
    }
}
