//! The tower layers around every service, outermost first: observation, capacity, errors,
//! deadline, admission, the caller's share.

mod admit;
mod deadline;
mod errors;
mod gate;
mod observe;
mod upload;

pub(crate) use admit::AdmitLayer;
pub use admit::{Admit, bearer_token};
pub use deadline::Deadline;
pub(crate) use deadline::DeadlineLayer;
pub(crate) use errors::ErrorsLayer;
pub(crate) use gate::GateLayer;
pub use gate::{Gate, Pass, Rejection};
pub(crate) use observe::ObserveLayer;
pub use upload::hurry;

type Request = http::Request<tonic::body::Body>;
type Response = http::Response<tonic::body::Body>;
type Answer<E> = futures_util::future::BoxFuture<'static, Result<Response, E>>;
