//! The one shape of every error: a code, a stable reason and a sentence.

use std::collections::HashMap;
use std::time::Duration;

use http_body_util::BodyExt;
use teban_proto::ERROR_DOMAIN;
use tonic::body::Body;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

/// A status travels in headers, which clients may cap at 8 KiB. They hold the message twice, and
/// escaping may triple the size of one copy.
const MAX_MESSAGE_BYTES: usize = 1000;

/// A status with an `ErrorInfo`.
pub fn failure(code: Code, reason: &str, message: impl Into<String>) -> Status {
    failure_with(code, reason, message, [])
}

/// A status with an `ErrorInfo` that gives the message's variable parts as metadata.
pub fn failure_with<'a>(
    code: Code,
    reason: &str,
    message: impl Into<String>,
    metadata: impl IntoIterator<Item = (&'a str, String)>,
) -> Status {
    let metadata: HashMap<_, _> =
        metadata.into_iter().map(|(key, value)| (key.to_owned(), truncated(value))).collect();
    let details = ErrorDetails::with_error_info(reason, ERROR_DOMAIN, metadata);
    Status::with_error_details(code, truncated(message.into()), details)
}

/// A RESOURCE_EXHAUSTED status with a `RetryInfo` that says how long to wait.
pub fn try_later(reason: &str, message: impl Into<String>, wait: Duration) -> Status {
    let mut details = ErrorDetails::with_error_info(reason, ERROR_DOMAIN, HashMap::new());
    details.set_retry_info(Some(wait));
    Status::with_error_details(Code::ResourceExhausted, truncated(message.into()), details)
}

/// The reason of a status that teban made.
pub fn reason_of(status: &Status) -> Option<String> {
    let info = status.get_details_error_info()?;
    (info.domain == ERROR_DOMAIN).then_some(info.reason)
}

/// Strips the status details from an untrusted response, because tonic panics on invalid base64.
pub fn without_details(mut response: http::Response<Body>) -> http::Response<Body> {
    response.headers_mut().remove(Status::GRPC_STATUS_DETAILS);
    response.map(|body| {
        Body::new(body.map_frame(|mut frame| {
            frame.trailers_mut().map(|trailers| trailers.remove(Status::GRPC_STATUS_DETAILS));
            frame
        }))
    })
}

fn truncated(mut text: String) -> String {
    if text.len() > MAX_MESSAGE_BYTES {
        text.truncate(text.floor_char_boundary(MAX_MESSAGE_BYTES));
        text.push('…');
    }
    text
}
