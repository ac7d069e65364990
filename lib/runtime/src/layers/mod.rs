//! The tower layers around every service, outermost first: observation, the overall limits, errors,
//! deadline, authentication, and the limits on each caller.

mod auth;
mod body_timeout;
mod deadline;
mod errors;
mod limit;
mod observe;

pub(crate) use auth::AuthLayer;
pub use auth::{Authenticator, bearer_token};
pub use body_timeout::with_body_timeout;
pub use deadline::Deadline;
pub(crate) use deadline::DeadlineLayer;
pub(crate) use errors::ErrorsLayer;
pub(crate) use limit::LimitLayer;
pub use limit::{Limiter, Permit, Rejection};
pub(crate) use observe::ObserveLayer;

type Request = http::Request<tonic::body::Body>;
type Response = http::Response<tonic::body::Body>;
type Answer<E> = futures_util::future::BoxFuture<'static, Result<Response, E>>;
