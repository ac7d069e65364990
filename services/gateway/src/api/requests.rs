//! Requests for new matches as the gateway's own types.

use prost::Message;
use teban_proto::Object;
use teban_proto::gateway::v1::{CreateMatchRequest, ForkMatchRequest};
use teban_proto::log::v1::Visibility;
use teban_referee::{Caller, Terms, fingerprint};

use crate::error::Result;
use crate::input;
use crate::matches::{NewMatch, RequestKey, Start};

/// `call` tells apart two calls whose requests happen to have the same bytes.
pub fn key(
    caller: &Caller,
    call: &str,
    request_id: &str,
    request: &impl Message,
) -> Result<RequestKey> {
    let parts = [caller.player.as_str().as_bytes(), call.as_bytes(), &request.encode_to_vec()];
    let id = input::request_id(request_id.to_owned())?;
    Ok(RequestKey { id, fingerprint: fingerprint(&parts) })
}

/// Puts an object's keys in order. Clients send them in any, and a repeat must have the same bytes.
pub fn sort_keys(object: Option<&mut Object>) {
    // A larger one is about to be refused.
    if let Some(object) = object.filter(|object| object.encoded_len() <= input::MAX_SETUP_BYTES) {
        *object = object.to_json().into();
    }
}

pub fn new_match(request: CreateMatchRequest) -> Result<NewMatch> {
    let CreateMatchRequest { seats, time_control, allow_draws, expire_after, takeover, .. } =
        request;
    let visibility = input::visibility(request.visibility)?.unwrap_or(Visibility::Public);
    let terms = Terms { seats, visibility, time_control, allow_draws, expire_after, takeover };
    let setup = input::setup(request.variant, request.options, request.start_position)?;
    Ok(NewMatch { game: request.game, start: Start::Requested(setup), terms: terms.resolve()? })
}

pub fn fork_terms(request: ForkMatchRequest) -> Result<Terms> {
    let ForkMatchRequest { seats, time_control, allow_draws, expire_after, takeover, .. } = request;
    let visibility = input::visibility(request.visibility)?.unwrap_or_default();
    Ok(Terms { seats, visibility, time_control, allow_draws, expire_after, takeover }.resolve()?)
}
