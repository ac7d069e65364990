//! Calls from one service to another.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::future::BoxFuture;
use http::HeaderValue;
use http::header::AUTHORIZATION;
use tonic::body::Body;
use tonic::{Code, Status};
use tower::Service;

use crate::balance::{Balancer, Route};
use crate::{Deadline, Secret, StartError, Tenant, failure, reason_of, tls, tunnel};

/// Another service's address: `http://HOST:PORT`, `https://HOST:PORT`, or just `HOST:PORT`.
#[derive(Clone, Debug)]
pub struct UpstreamUrl(http::Uri);

impl FromStr for UpstreamUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let url = if text.contains("://") { text.to_owned() } else { format!("http://{text}") };
        let uri = url.parse::<http::Uri>().ok().filter(|uri| {
            matches!(uri.scheme_str(), Some("http" | "https")) && is_host_and_port(uri)
        });
        uri.map(Self).ok_or_else(|| "expected http://HOST:PORT or https://HOST:PORT".to_owned())
    }
}

impl std::fmt::Display for UpstreamUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// `Uri` alone would also accept a user, a path, or a port that is not a number.
fn is_host_and_port(uri: &http::Uri) -> bool {
    let Some(authority) = uri.authority() else { return false };
    let plain = authority.port_u16().is_some() || authority.as_str() == authority.host();
    plain && !authority.host().is_empty() && !authority.as_str().contains('@') && uri.path() == "/"
}

/// A channel that sends a credential and the current deadline with each call. It balances calls
/// over the addresses of its host name, connects on first use, and reconnects when needed.
#[derive(Clone, Debug)]
pub struct Upstream {
    balancer: Arc<Balancer>,
    route: Route,
    authorization: Option<HeaderValue>,
}

impl Upstream {
    /// A channel to `url`. For https it trusts the PEM roots in `ca`, or else the system's.
    pub fn new<'a>(
        url: &UpstreamUrl,
        secret: impl Into<Option<&'a Secret>>,
        ca: Option<&Path>,
    ) -> Result<Self, StartError> {
        let url = url.0.clone();
        let host = url.host().unwrap_or_default().trim_matches(['[', ']']).to_owned();
        let (tls, default_port) = match url.scheme_str() {
            Some("https") => (Some((tls::connector(ca)?, host.clone().try_into()?)), 443),
            _ => (None, 80),
        };
        let name = (host, url.port_u16().unwrap_or(default_port));
        let balancer = Balancer::new(url, tls, move || {
            let addresses = tokio::net::lookup_host(name.clone());
            async { Ok(addresses.await?.collect()) }
        });
        let authorization = secret.into().map(|secret| {
            let mut header = HeaderValue::try_from(format!("Bearer {}", secret.expose()))
                .expect("a secret is printable ASCII");
            header.set_sensitive(true);
            header
        });
        Ok(Self { balancer: Arc::new(balancer), route: Route::Calls, authorization })
    }

    /// The same service on connections of their own, for streams that may be read slowly.
    pub fn for_streams(&self) -> Self {
        Self { route: Route::Streams, ..self.clone() }
    }

    /// Like [`Self::for_streams`], but inside a few `Tunnel` calls of the named service, so that
    /// no proxy's limit on streams applies.
    pub fn tunnelled(&self, service: &'static str) -> Self {
        Self { route: Route::Tunnelled(service), ..self.clone() }
    }
}

impl Service<http::Request<Body>> for Upstream {
    type Response = http::Response<Body>;
    type Error = Status;
    type Future = BoxFuture<'static, Result<Self::Response, Status>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Self::Error>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, mut request: http::Request<Body>) -> Self::Future {
        let headers = request.headers_mut();
        headers.extend(self.authorization.clone().map(|value| (AUTHORIZATION, value)));
        crate::telemetry::propagate(headers);
        Tenant::propagate(headers);
        if let Some(deadline) = Deadline::current() {
            headers.insert("grpc-timeout", timeout_header(deadline.remaining()));
        }
        let (balancer, route) = (self.balancer.clone(), self.route);
        Box::pin(async move { balancer.send(route, request).await })
    }
}

/// Whether the call at a path is one of those between services whose request is a stream.
pub(crate) fn streams_requests(path: &str) -> bool {
    path.rsplit_once('/')
        .is_some_and(|(_, method)| [tunnel::METHOD, "WatchMatches"].contains(&method))
}

/// Formats a duration for `grpc-timeout`, which allows eight digits.
pub fn timeout_header(time: Duration) -> HeaderValue {
    const EIGHT_DIGITS: u128 = 99_999_999;
    let text = match time.as_millis() + 1 {
        millis @ ..=EIGHT_DIGITS => format!("{millis}m"),
        millis => format!("{}S", (millis / 1000).min(EIGHT_DIGITS)),
    };
    HeaderValue::try_from(text).expect("digits and a letter")
}

/// What to tell our own caller when a call to `service` fails.
///
/// A status that has a reason is passed on unchanged. Any other failure, including a refused
/// service credential, is not the caller's fault and leaves the outcome of a write unknown.
pub fn relay(service: &str, status: Status) -> Status {
    if status.code() != Code::Unauthenticated && reason_of(&status).is_some() {
        return status;
    }
    tracing::warn!(service, code = ?status.code(), "a call failed: {}", status.message());
    let message = format!("the {service} service did not answer: {}", status.message());
    failure(Code::Unavailable, &format!("{}_UNAVAILABLE", service.to_uppercase()), message)
}
