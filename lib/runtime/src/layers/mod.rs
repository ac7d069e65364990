//! The tower layers around every service, outermost first: observation, the overall limits, errors,
//! deadline, authentication, and the limits on each caller.

mod auth;
mod body_timeout;
mod deadline;
mod errors;
mod limit;
mod observe;

use std::convert::Infallible;
use std::task::{Context, Poll};

use tower::{Layer, Service};

pub(crate) use auth::Authentication;
pub use auth::{Authenticator, bearer_token};
pub use body_timeout::with_body_timeout;
pub use deadline::Deadline;
pub(crate) use deadline::Deadlines;
pub(crate) use errors::Errors;
pub(crate) use limit::Limit;
pub use limit::{Limiter, Permit, Rejection};
pub(crate) use observe::Observer;

type Request = http::Request<tonic::body::Body>;
type Response = http::Response<tonic::body::Body>;
type Answer = futures_util::future::BoxFuture<'static, Result<Response, Infallible>>;

/// What one layer does with a call on its way to the `inner` service, which is ready for it.
pub(crate) trait Middleware<S> {
    type Future: Future<Output = Result<Response, Infallible>>;

    fn call(&self, request: Request, inner: &mut S) -> Self::Future;
}

/// The routes, or a layer around them.
trait Inner: Service<Request, Response = Response, Error = Infallible, Future: Send + 'static> {}

impl<S> Inner for S where
    S: Service<Request, Response = Response, Error = Infallible, Future: Send + 'static>
{
}

/// Makes a tower layer of a [`Middleware`].
#[derive(Clone)]
pub(crate) struct Around<M>(pub M);

impl<M: Clone, S> Layer<S> for Around<M> {
    type Service = Wrapped<M, S>;

    fn layer(&self, inner: S) -> Wrapped<M, S> {
        Wrapped { middleware: self.0.clone(), inner }
    }
}

#[derive(Clone)]
pub(crate) struct Wrapped<M, S> {
    middleware: M,
    inner: S,
}

impl<M: Middleware<S>, S: Inner> Service<Request> for Wrapped<M, S> {
    type Response = Response;
    type Error = Infallible;
    type Future = M::Future;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> M::Future {
        self.middleware.call(request, &mut self.inner)
    }
}
