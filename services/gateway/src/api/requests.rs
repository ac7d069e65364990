//! Requests for new matches as the gateway's own types.

use prost::Message;
use teban_proto::Object;
use teban_proto::gateway::v1::{CreateMatchRequest, FindMatchRequest, ForkMatchRequest};
use teban_proto::log::v1::Visibility;
use teban_referee::{Caller, Terms, fingerprint};

use crate::error::Result;
use crate::input;
use crate::matches::{NewMatch, RequestKey, Start, Wish};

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
    let terms = Terms {
        seats: request.seats,
        visibility: input::visibility(request.visibility)?.unwrap_or(Visibility::Public),
        time_control: request.time_control,
        allow_draws: request.allow_draws,
        expire_after: request.expire_after,
        takeover: request.takeover,
        rated: request.rated,
        allow_assistance: request.allow_assistance,
        allow_takebacks: request.allow_takebacks,
        allow_abort: request.allow_abort,
        labels: request.labels,
    };
    let setup = input::setup(request.variant, request.options, request.start_position)?;
    Ok(NewMatch { game: request.game, start: Start::Requested(setup), terms: terms.resolve()? })
}

pub fn fork_terms(request: ForkMatchRequest) -> Result<Terms> {
    let ForkMatchRequest { seats, time_control, allow_draws, expire_after, takeover, .. } = request;
    let ForkMatchRequest { allow_assistance, allow_takebacks, allow_abort, labels, .. } = request;
    let visibility = input::visibility(request.visibility)?.unwrap_or_default();
    let terms = Terms {
        seats,
        visibility,
        time_control,
        allow_draws,
        expire_after,
        takeover,
        rated: None,
        allow_assistance,
        allow_takebacks,
        allow_abort,
        labels,
    };
    Ok(terms.resolve()?)
}

pub fn wish(request: FindMatchRequest) -> Result<Wish> {
    let FindMatchRequest { request_id, game, variant, time_control, rated } = request;
    let (visibility, rated) = (Visibility::Public, rated.filter(|&rated| !rated));
    let terms = Terms { visibility, time_control, rated, ..Terms::default() }.resolve()?;
    let setup = input::setup(variant, None, String::new())?;
    Ok(Wish { request_id: input::request_id(request_id)?, game, setup, terms })
}
