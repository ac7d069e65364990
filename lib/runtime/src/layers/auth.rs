//! Refuses callers without a credential, before their message is read.

use std::sync::Arc;
use std::task::{Context, Poll};

use futures_util::future::{BoxFuture, Either};
use http::{Extensions, HeaderMap};
use subtle::ConstantTimeEq;
use tonic::{Code, Status};
use tower::{Layer, Service};

use super::{Answer, Request, Response};
use crate::{Secret, failure};

/// Probes and tools send no credential.
const PUBLIC_PREFIXES: [&str; 2] = ["/grpc.health.", "/grpc.reflection."];

/// Decides who may call a service.
pub trait Authenticator: Send + Sync + 'static {
    /// Refuses or accepts a call. It may record who is calling in `extensions`.
    fn authenticate(&self, headers: &HeaderMap, extensions: &mut Extensions) -> Result<(), Status>;

    /// Whether the call at a path needs no credential.
    fn is_public(&self, _: &str) -> bool {
        false
    }

    /// If newer keys could change an UNAUTHENTICATED refusal, a future that fetches them. The call
    /// is then authenticated once more.
    fn refresh_keys(&self, _: &HeaderMap) -> Option<BoxFuture<'static, Result<(), Status>>> {
        None
    }
}

/// Accepts the callers that send this secret as their bearer token.
impl Authenticator for Secret {
    fn authenticate(&self, headers: &HeaderMap, _: &mut Extensions) -> Result<(), Status> {
        let token = bearer_token(headers).unwrap_or_default();
        if token.as_bytes().ct_eq(self.expose().as_bytes()).into() {
            return Ok(());
        }
        let message = "this service answers only callers with the service credential";
        Err(failure(Code::Unauthenticated, "INVALID_SERVICE_CREDENTIAL", message))
    }
}

/// With no secret, every caller is accepted.
impl Authenticator for Option<Secret> {
    fn authenticate(&self, headers: &HeaderMap, extensions: &mut Extensions) -> Result<(), Status> {
        self.as_ref().map_or(Ok(()), |secret| secret.authenticate(headers, extensions))
    }
}

/// The token of an `authorization: Bearer TOKEN` header.
pub fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) =
        headers.get(http::header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

#[derive(Clone)]
pub struct AuthLayer(Arc<dyn Authenticator>);

impl AuthLayer {
    pub fn new(auth: impl Authenticator) -> Self {
        Self(Arc::new(auth))
    }
}

impl<S> Layer<S> for AuthLayer {
    type Service = Authenticated<S>;

    fn layer(&self, inner: S) -> Authenticated<S> {
        Authenticated { inner, auth: self.0.clone() }
    }
}

#[derive(Clone)]
pub struct Authenticated<S> {
    inner: S,
    auth: Arc<dyn Authenticator>,
}

impl<S> Service<Request> for Authenticated<S>
where
    S: Service<Request, Response = Response> + Clone + Send + 'static,
    S::Future: Send,
{
    type Response = Response;
    type Error = S::Error;
    type Future = Either<S::Future, Answer<S::Error>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let (mut head, body) = request.into_parts();
        let path = head.uri.path();
        let public = PUBLIC_PREFIXES.iter().any(|prefix| path.starts_with(prefix))
            || self.auth.is_public(path);
        if !public && let Err(refusal) = self.auth.authenticate(&head.headers, &mut head.extensions)
        {
            // Only the original is known to be ready, so it takes the call and the clone stays.
            let spare = self.inner.clone();
            let ready =
                Self { inner: std::mem::replace(&mut self.inner, spare), auth: self.auth.clone() };
            return Either::Right(Box::pin(ready.retry(refusal, Request::from_parts(head, body))));
        }
        Either::Left(self.inner.call(Request::from_parts(head, body)))
    }
}

impl<S: Service<Request, Response = Response>> Authenticated<S> {
    async fn retry(mut self, refusal: Status, request: Request) -> Result<Response, S::Error> {
        let (mut head, body) = request.into_parts();
        let may_retry = refusal.code() == Code::Unauthenticated;
        let refresh = may_retry.then(|| self.auth.refresh_keys(&head.headers)).flatten();
        let Some(refresh) = refresh else { return Ok(refusal.into_http()) };
        let refreshed = refresh.await;
        match refreshed.and_then(|()| self.auth.authenticate(&head.headers, &mut head.extensions)) {
            Ok(()) => self.inner.call(Request::from_parts(head, body)).await,
            Err(refusal) => Ok(refusal.into_http()),
        }
    }
}
