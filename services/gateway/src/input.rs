//! Limits on what callers send. A request that passes cannot make a batch fail.

use prost::Message;
use serde_json::Value;
use teban_proto::Object;
use teban_proto::game::v1::{Action, Setup};
use teban_proto::log::v1::Visibility;
use teban_referee::{MatchId, PlayerId, RequestId};
use uuid::Uuid;

use crate::error::{Error, Result};

const MAX_ACTION_BYTES: usize = 16 << 10;
pub const MAX_SETUP_BYTES: usize = 256 << 10;
/// With all that the rules have filled in.
pub const MAX_RESOLVED_SETUP_BYTES: usize = 512 << 10;
const MAX_NAME_CHARACTERS: usize = 50;
const MAX_ENTROPY_BYTES: usize = 64;

/// Protobuf decoders give up at 100 levels, and each level of a `Struct` takes three.
const MAX_NESTING: usize = 16;

pub fn match_id(text: &str) -> Result<MatchId> {
    Ok(MatchId::parse(text)?)
}

/// The caller's request id, or a new one, since the gateway's own retries need one.
pub fn request_id(text: String) -> Result<RequestId> {
    Ok(RequestId::new(text)?.unwrap_or_else(|| Uuid::new_v4().into()))
}

/// `None` if the id is empty.
pub fn player(id: String) -> Result<Option<PlayerId>> {
    Ok((!id.is_empty()).then(|| PlayerId::new(id)).transpose()?)
}

pub fn action(action: Option<Action>) -> Result<Action> {
    let action = action.filter(|action| !action.text.is_empty() || action.detail.is_some());
    let action = action
        .ok_or_else(|| Error::invalid("MALFORMED_ACTION", "an action needs text or detail"))?;
    require_small("MALFORMED_ACTION", "an action", &action, MAX_ACTION_BYTES)?;
    require_shallow("MALFORMED_ACTION", action.detail.as_ref())?;
    Ok(action)
}

pub fn entropy(text: String) -> Result<String> {
    if text.len() <= MAX_ENTROPY_BYTES {
        return Ok(text);
    }
    Err(Error::invalid("INVALID_ENTROPY", format!("entropy has at most {MAX_ENTROPY_BYTES} bytes")))
}

/// A value from a newer contract might mean something narrower than public.
pub fn visibility(number: i32) -> Result<Option<Visibility>> {
    match Visibility::try_from(number) {
        Ok(Visibility::Unspecified) => Ok(None),
        Ok(visibility) => Ok(Some(visibility)),
        Err(_) => {
            Err(Error::invalid("INVALID_VISIBILITY", format!("there is no visibility {number}")))
        }
    }
}

/// Trimmed. It may hold nothing that breaks a line or reorders the text around it.
pub fn display_name(text: &str) -> Result<String> {
    let name = text.trim();
    let is_forbidden = |c: &char| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let problem = match name.chars().find(is_forbidden).map(u32::from) {
        Some(code) => format!("a name cannot hold the control character U+{code:04X}"),
        None if name.chars().count() > MAX_NAME_CHARACTERS => {
            format!("a name has at most {MAX_NAME_CHARACTERS} characters")
        }
        None => return Ok(name.to_owned()),
    };
    Err(Error::invalid("INVALID_DISPLAY_NAME", problem))
}

pub fn filter(filter: Option<Object>) -> Result<Option<Object>> {
    if let Some(filter) = &filter {
        require_small("INVALID_FILTER", "a filter", filter, MAX_ACTION_BYTES)?;
    }
    require_shallow("INVALID_FILTER", filter.as_ref())?;
    Ok(filter)
}

pub fn setup(variant: String, options: Option<Object>, position: String) -> Result<Setup> {
    let setup = Setup { variant, options, start_position: position, content: String::new() };
    require_small("SETUP_TOO_LARGE", "a setup", &setup, MAX_SETUP_BYTES)?;
    require_shallow("INVALID_OPTION", setup.options.as_ref())?;
    Ok(setup)
}

pub fn require_small(
    reason: &'static str,
    what: &str,
    message: &impl Message,
    limit: usize,
) -> Result<()> {
    match message.encoded_len() {
        bytes if bytes > limit => {
            Err(Error::invalid(reason, format!("{what} has at most {limit} bytes")))
        }
        _ => Ok(()),
    }
}

fn require_shallow(reason: &'static str, fields: Option<&Object>) -> Result<()> {
    match fields.map_or(0, |fields| depth(fields.to_json().values())) {
        levels if levels > MAX_NESTING => Err(Error::invalid(
            reason,
            format!("a value is nested more than {MAX_NESTING} levels deep"),
        )),
        _ => Ok(()),
    }
}

fn depth<'a>(values: impl Iterator<Item = &'a Value>) -> usize {
    let below = values.map(|value| match value {
        Value::Object(inner) => depth(inner.values()),
        Value::Array(list) => depth(list.iter()),
        _ => 0,
    });
    1 + below.max().unwrap_or(0)
}
