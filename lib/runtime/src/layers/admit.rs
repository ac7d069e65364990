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
const OPEN_PREFIXES: [&str; 2] = ["/grpc.health.", "/grpc.reflection."];

/// Decides who may call a service.
pub trait Admit: Send + Sync + 'static {
    /// Refuses a call, or lets it in and perhaps notes who is calling in `extensions`.
    fn admit(&self, headers: &HeaderMap, extensions: &mut Extensions) -> Result<(), Status>;

    /// Whether the call at a path needs no credential.
    fn is_open(&self, _: &str) -> bool {
        false
    }

    /// What to wait for before trying an UNAUTHENTICATED call once more, if anything could help.
    fn reconsider(&self, _: &HeaderMap) -> Option<BoxFuture<'static, Result<(), Status>>> {
        None
    }
}

/// The service credential admits those who show it.
impl Admit for Secret {
    fn admit(&self, headers: &HeaderMap, _: &mut Extensions) -> Result<(), Status> {
        let shown = bearer_token(headers).unwrap_or_default();
        if shown.as_bytes().ct_eq(self.expose().as_bytes()).into() {
            return Ok(());
        }
        let message = "this service answers only callers with the service credential";
        Err(failure(Code::Unauthenticated, "INVALID_SERVICE_CREDENTIAL", message))
    }
}

/// With no credential, anyone is admitted.
impl Admit for Option<Secret> {
    fn admit(&self, headers: &HeaderMap, extensions: &mut Extensions) -> Result<(), Status> {
        self.as_ref().map_or(Ok(()), |secret| secret.admit(headers, extensions))
    }
}

/// The token of an `authorization: Bearer TOKEN` header.
pub fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) =
        headers.get(http::header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

#[derive(Clone)]
pub struct AdmitLayer(Arc<dyn Admit>);

impl AdmitLayer {
    pub fn new(admit: impl Admit) -> Self {
        Self(Arc::new(admit))
    }
}

impl<S> Layer<S> for AdmitLayer {
    type Service = Admitting<S>;

    fn layer(&self, inner: S) -> Admitting<S> {
        Admitting { inner, admit: self.0.clone() }
    }
}

#[derive(Clone)]
pub struct Admitting<S> {
    inner: S,
    admit: Arc<dyn Admit>,
}

impl<S> Service<Request> for Admitting<S>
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
        let (mut parts, body) = request.into_parts();
        let path = parts.uri.path();
        let open = OPEN_PREFIXES.iter().any(|it| path.starts_with(it)) || self.admit.is_open(path);
        if !open && let Err(refusal) = self.admit.admit(&parts.headers, &mut parts.extensions) {
            // The clone may not be ready, so it is the one that stays.
            let spare = self.inner.clone();
            let ready = Self {
                inner: std::mem::replace(&mut self.inner, spare),
                admit: self.admit.clone(),
            };
            return Either::Right(Box::pin(
                ready.appeal(refusal, Request::from_parts(parts, body)),
            ));
        }
        Either::Left(self.inner.call(Request::from_parts(parts, body)))
    }
}

impl<S: Service<Request, Response = Response>> Admitting<S> {
    async fn appeal(mut self, refusal: Status, request: Request) -> Result<Response, S::Error> {
        let (mut parts, body) = request.into_parts();
        let is_unknown = refusal.code() == Code::Unauthenticated;
        let Some(news) = is_unknown.then(|| self.admit.reconsider(&parts.headers)).flatten() else {
            return Ok(refusal.into_http());
        };
        match news.await.and_then(|()| self.admit.admit(&parts.headers, &mut parts.extensions)) {
            Ok(()) => self.inner.call(Request::from_parts(parts, body)).await,
            Err(refusal) => Ok(refusal.into_http()),
        }
    }
}
