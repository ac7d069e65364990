//! Concurrency limits: a call runs only with a permit, which it holds until it ends.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{Either, Ready, ready};
use http::HeaderMap;
use http_body_util::BodyExt;
use tonic::Status;
use tonic::body::Body;

use super::{Answer, Inner, Middleware, Request, Response};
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
pub struct Limit(Option<Arc<dyn Limiter>>);

impl Limit {
    pub fn new(limiter: impl Limiter) -> Self {
        Self(Some(Arc::new(limiter)))
    }
}

impl<S: Inner> Middleware<S> for Limit {
    type Future = Either<Either<S::Future, Answer>, Ready<Result<Response, Infallible>>>;

    fn call(&self, request: Request, inner: &mut S) -> Self::Future {
        let limiter = self.0.as_deref();
        let tenant = limiter.and_then(|limiter| limiter.tenant(&request));
        let acquired = limiter.map_or(Ok(Permit::Unlimited), |limiter| limiter.acquire(&request));
        let permit = match acquired {
            Ok(Permit::Unlimited) if tenant.is_none() => {
                return Either::Left(Either::Left(inner.call(request)));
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
        let answer = Tenant::scope(tenant, inner.call(request));
        Either::Left(Either::Right(Box::pin(async move {
            let response = answer.await?;
            Ok(match permit {
                Permit::Stream(permit) => response.map(|body| holding(body, permit)),
                Permit::Unlimited | Permit::Call(_) => response,
            })
        })))
    }
}

/// A response body that holds its call's permit.
fn holding(body: Body, permit: Box<dyn Send>) -> Body {
    Body::new(body.map_frame(move |frame| {
        let _held = &permit;
        frame
    }))
}
