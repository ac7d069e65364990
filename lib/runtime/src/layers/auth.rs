//! Refuses callers without a credential, before their message is read.

use std::sync::Arc;

use futures_util::future::{BoxFuture, Either};
use http::{Extensions, HeaderMap};
use subtle::ConstantTimeEq;
use tonic::{Code, Status};

use super::{Answer, Inner, Middleware, Request};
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
        if has_secret(headers, self) {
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

/// Whether the bearer token is this secret, compared in constant time.
pub fn has_secret(headers: &HeaderMap, secret: &Secret) -> bool {
    bearer_token(headers).unwrap_or_default().as_bytes().ct_eq(secret.expose().as_bytes()).into()
}

#[derive(Clone)]
pub struct Authentication(pub Arc<dyn Authenticator>);

impl<S: Inner + Clone + Send + 'static> Middleware<S> for Authentication {
    type Future = Either<S::Future, Answer>;

    fn call(&self, request: Request, inner: &mut S) -> Self::Future {
        let (mut head, body) = request.into_parts();
        let path = head.uri.path();
        let public =
            PUBLIC_PREFIXES.iter().any(|prefix| path.starts_with(prefix)) || self.0.is_public(path);
        let verdict =
            if public { Ok(()) } else { self.0.authenticate(&head.headers, &mut head.extensions) };
        let Err(refusal) = verdict else {
            return Either::Left(inner.call(Request::from_parts(head, body)));
        };
        // Only the original is known to be ready, so it takes the call and the clone stays.
        let (spare, auth) = (inner.clone(), self.0.clone());
        let mut ready = std::mem::replace(inner, spare);
        Either::Right(Box::pin(async move {
            let may_retry = refusal.code() == Code::Unauthenticated;
            let refresh = may_retry.then(|| auth.refresh_keys(&head.headers)).flatten();
            let Some(refresh) = refresh else { return Ok(refusal.into_http()) };
            let refreshed = refresh.await;
            match refreshed.and_then(|()| auth.authenticate(&head.headers, &mut head.extensions)) {
                Ok(()) => ready.call(Request::from_parts(head, body)).await,
                Err(refusal) => Ok(refusal.into_http()),
            }
        }))
    }
}
