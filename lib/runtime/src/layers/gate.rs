//! Lets a call in only if there is a place for it, and keeps the place until the call is over.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::future::{Either, Ready, ready};
use http::HeaderMap;
use http_body::Frame;
use tonic::Status;
use tonic::body::Body;
use tower::{Layer, Service};

use super::{Answer, Request, Response};
use crate::Tenant;

/// Decides whether there is room for a call, from its head alone.
pub trait Gate: Send + Sync + 'static {
    /// Gives the call a place, or refuses it.
    fn enter(&self, request: &Request) -> Result<Pass, Rejection>;

    /// Whose share a call uses, if this gate knows.
    fn tenant(&self, _: &Request) -> Option<Tenant> {
        None
    }
}

/// What a call holds. Dropping it gives the place back.
pub enum Pass {
    /// The call needs no place.
    Free,
    /// Held until the handler has answered.
    Call(Box<dyn Send>),
    /// Held until the last message, or until the caller leaves.
    Stream(Box<dyn Send>),
}

/// A status that is encoded already, so that sending it many times costs little.
#[derive(Clone)]
pub struct Rejection {
    headers: Arc<HeaderMap>,
    delay: Duration,
}

impl Rejection {
    /// The same status, sent only after a delay.
    pub fn after(&self, delay: Duration) -> Self {
        Self { headers: self.headers.clone(), delay }
    }

    fn into_response(self) -> Response {
        let mut response = Response::default();
        *response.headers_mut() = Arc::unwrap_or_clone(self.headers);
        response
    }
}

impl From<Status> for Rejection {
    fn from(status: Status) -> Self {
        let headers = Arc::new(status.into_http::<()>().into_parts().0.headers);
        Self { headers, delay: Duration::ZERO }
    }
}

#[derive(Clone, Default)]
pub struct GateLayer(Option<Arc<dyn Gate>>);

impl GateLayer {
    pub fn new(gate: impl Gate) -> Self {
        Self(Some(Arc::new(gate)))
    }
}

impl<S> Layer<S> for GateLayer {
    type Service = Gated<S>;

    fn layer(&self, inner: S) -> Gated<S> {
        Gated { inner, gate: self.0.clone() }
    }
}

#[derive(Clone)]
pub struct Gated<S> {
    inner: S,
    gate: Option<Arc<dyn Gate>>,
}

impl<S> Service<Request> for Gated<S>
where
    S: Service<Request, Response = Response>,
    S::Future: Send + 'static,
{
    type Response = Response;
    type Error = S::Error;
    type Future = Either<Either<S::Future, Answer<S::Error>>, Ready<Result<Response, S::Error>>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let tenant = self.gate.as_ref().and_then(|gate| gate.tenant(&request));
        let pass = match self.gate.as_ref().map_or(Ok(Pass::Free), |gate| gate.enter(&request)) {
            Ok(Pass::Free) if tenant.is_none() => {
                return Either::Left(Either::Left(self.inner.call(request)));
            }
            Ok(pass) => pass,
            Err(rejection) if rejection.delay.is_zero() => {
                return Either::Right(ready(Ok(rejection.into_response())));
            }
            Err(rejection) => {
                return Either::Left(Either::Right(Box::pin(async move {
                    tokio::time::sleep(rejection.delay).await;
                    Ok(rejection.into_response())
                })));
            }
        };
        let answer = Tenant::scope(tenant, self.inner.call(request));
        Either::Left(Either::Right(Box::pin(async move {
            let response = answer.await?;
            Ok(match pass {
                Pass::Stream(_place) => response.map(|body| Body::new(Holding { body, _place })),
                Pass::Free | Pass::Call(_) => response,
            })
        })))
    }
}

struct Holding {
    body: Body,
    _place: Box<dyn Send>,
}

impl http_body::Body for Holding {
    type Data = <Body as http_body::Body>::Data;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Self::Data>, Status>>> {
        Pin::new(&mut self.body).poll_frame(context)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}
