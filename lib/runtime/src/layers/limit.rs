//! Concurrency limits: a call runs only with a permit, which it holds until it ends.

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

/// Decides from a call's headers whether there is room for it.
pub trait Limiter: Send + Sync + 'static {
    /// Gives the call a permit, or refuses it.
    fn acquire(&self, request: &Request) -> Result<Permit, Rejection>;

    /// The tenant that a call is counted against, if this limiter knows.
    fn tenant(&self, _: &Request) -> Option<Tenant> {
        None
    }
}

/// A call's slot under a concurrency limit. Dropping it frees the slot.
pub enum Permit {
    /// No limit applies to the call.
    Unlimited,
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
pub struct LimitLayer(Option<Arc<dyn Limiter>>);

impl LimitLayer {
    pub fn new(limiter: impl Limiter) -> Self {
        Self(Some(Arc::new(limiter)))
    }
}

impl<S> Layer<S> for LimitLayer {
    type Service = Limited<S>;

    fn layer(&self, inner: S) -> Limited<S> {
        Limited { inner, limiter: self.0.clone() }
    }
}

#[derive(Clone)]
pub struct Limited<S> {
    inner: S,
    limiter: Option<Arc<dyn Limiter>>,
}

impl<S> Service<Request> for Limited<S>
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
        let limiter = self.limiter.as_deref();
        let tenant = limiter.and_then(|limiter| limiter.tenant(&request));
        let acquired = limiter.map_or(Ok(Permit::Unlimited), |limiter| limiter.acquire(&request));
        let permit = match acquired {
            Ok(Permit::Unlimited) if tenant.is_none() => {
                return Either::Left(Either::Left(self.inner.call(request)));
            }
            Ok(permit) => permit,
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
            Ok(match permit {
                Permit::Stream(_permit) => {
                    response.map(|body| Body::new(Holding { body, _permit }))
                }
                Permit::Unlimited | Permit::Call(_) => response,
            })
        })))
    }
}

/// A response body that holds its call's permit.
struct Holding {
    body: Body,
    _permit: Box<dyn Send>,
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
