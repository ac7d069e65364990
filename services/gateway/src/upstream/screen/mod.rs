//! The way to a rules service. An extra service's answers are screened before they are decoded,
//! since they go on into memory, batches and a feed that all games share.

mod bounds;

use std::task::{Context, Poll};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, ready};
use http::{Request, Response};
use http_body_util::{BodyExt, Full, Limited};
use teban_runtime::{Upstream, failure, without_details};
use tonic::body::Body;
use tonic::{Code, Status};
use tower::Service;

use self::bounds::{Bounds, broken};

/// A channel to a rules service.
#[derive(Clone)]
pub struct RulesChannel {
    upstream: Upstream,
    is_screened: bool,
}

impl RulesChannel {
    /// To teban's own.
    pub fn trusting(upstream: Upstream) -> Self {
        Self { upstream, is_screened: false }
    }

    /// An answer that breaks a bound becomes the error `BROKEN_CONTRACT`, and an error that no
    /// repeat would cure becomes `RULES_FAILED`.
    pub fn screened(upstream: Upstream) -> Self {
        Self { upstream, is_screened: true }
    }
}

impl Service<Request<Body>> for RulesChannel {
    type Response = Response<Body>;
    type Error = Status;
    type Future = BoxFuture<'static, Result<Response<Body>, Status>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Status>> {
        self.upstream.poll_ready(context)
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        if !self.is_screened {
            return self.upstream.call(request);
        }
        let bounds = Bounds::of(request.uri().path());
        let response = self.upstream.call(request);
        async move { screen(response.await?, bounds?).await }.boxed()
    }
}

async fn screen(response: Response<Body>, bounds: Bounds) -> Result<Response<Body>, Status> {
    // Without its details, no error can pass for one of teban's own.
    let (head, body) = without_details(response).into_parts();
    if !head.status.is_success() {
        return Ok(Response::from_parts(head, Body::empty()));
    }
    let too_large = |_| broken(format!("an answer has over {} MiB", bounds.bytes >> 20));
    let whole = Limited::new(body, bounds.bytes).collect().await;
    let whole = whole.map_err(|error| error.downcast().map_or_else(too_large, |status| *status))?;
    let (trailers, frame) = (whole.trailers().cloned(), whole.to_bytes());
    let status = Status::from_header_map(trailers.as_ref().unwrap_or(&head.headers));
    if let Some(status) = status.filter(|status| is_permanent(status.code(), bounds.call())) {
        let message =
            format!("the rules service failed in {}: {}", bounds.call(), status.message());
        return Err(failure(Code::Internal, "RULES_FAILED", message));
    }
    bounds.check(&frame)?;
    let body = Full::new(frame).with_trailers(ready(trailers.map(Ok)));
    Ok(Response::from_parts(head, Body::new(body)))
}

/// gRPC libraries give `UNKNOWN` or `INTERNAL` for an exception in the game's own code.
fn is_permanent(code: Code, call: &str) -> bool {
    matches!(code, Code::Unknown | Code::Internal | Code::InvalidArgument)
        || code == Code::Unimplemented && !matches!(call, "Rebuild" | "ReadTree")
}
