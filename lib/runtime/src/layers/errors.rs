//! Gives a reason to the errors that tonic makes by itself, and logs the service's own faults.

use tonic::{Code, Status};

use super::{Answer, Inner, Middleware, Request};
use crate::{failure, reason_of};

#[derive(Clone)]
pub struct Errors;

impl<S: Inner> Middleware<S> for Errors {
    type Future = Answer;

    fn call(&self, request: Request, inner: &mut S) -> Answer {
        let uri = request.uri().clone();
        let answer = inner.call(request);
        Box::pin(async move {
            let response = answer.await?;
            // A call that fails before its first message has its status in the headers.
            let Some(status) = Status::from_header_map(response.headers()) else {
                return Ok(response);
            };
            let status = if reason_of(&status).is_some() { status } else { explain(&status) };
            match status.code() {
                Code::Internal | Code::DataLoss | Code::Unknown => {
                    tracing::error!(call = uri.path(), "{}", status.message());
                }
                // The rules' words to one player may quote that player's hand.
                code @ (Code::InvalidArgument | Code::FailedPrecondition) => {
                    tracing::debug!(call = uri.path(), ?code, "the call was refused");
                }
                code => tracing::debug!(call = uri.path(), ?code, "{}", status.message()),
            }
            Ok(status.into_http())
        })
    }
}

fn explain(status: &Status) -> Status {
    let message = status.message();
    let mut explained = match status.code() {
        Code::Unimplemented if message.is_empty() => {
            failure(Code::Unimplemented, "UNKNOWN_CALL", "there is no such call")
        }
        // tonic uses RESOURCE_EXHAUSTED for a message that is too large once decompressed.
        Code::OutOfRange | Code::ResourceExhausted => {
            failure(Code::ResourceExhausted, "MESSAGE_TOO_LARGE", message)
        }
        // Handlers always give a reason, so this is tonic failing to read the request.
        Code::Internal => failure(Code::InvalidArgument, "MALFORMED_MESSAGE", message),
        code => failure(code, "REQUEST_FAILED", message),
    };
    // The metadata holds `grpc-accept-encoding` if an encoding is refused.
    *explained.metadata_mut() = status.metadata().clone();
    explained
}
