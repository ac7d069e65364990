//! Which other sites' pages may call the gateway.

use std::str::FromStr;
use std::time::Duration;

use http::{HeaderName, Method};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

/// `https://example.com`, `http://localhost:*` for any port, or `*`.
#[derive(Clone, Debug)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let is_host = |host: &str| {
            let port = host.rsplit(']').next().and_then(|rest| rest.split_once(':'));
            !host.is_empty()
                && !host.contains(['/', '*', ' ', '@'])
                && port.is_none_or(|(_, port)| port.parse::<u16>().is_ok())
        };
        let parts = text.strip_suffix(":*").unwrap_or(&text).split_once("://");
        if text == "*" || parts.is_some_and(|(scheme, host)| !scheme.is_empty() && is_host(host)) {
            // A browser leaves the default port out.
            let default_port = if text.starts_with("https:") { ":443" } else { ":80" };
            return Ok(Self(text.strip_suffix(default_port).unwrap_or(&text).to_owned()));
        }
        Err("expected SCHEME://HOST, perhaps with :PORT or :*, or else *")
    }
}

impl Origin {
    fn allows(&self, origin: &str) -> bool {
        let Some(host) = self.0.strip_suffix(":*") else {
            return self.0 == "*" || self.0 == origin;
        };
        let is_port =
            |rest: &str| rest.strip_prefix(':').is_some_and(|port| port.parse::<u16>().is_ok());
        origin.strip_prefix(host).is_some_and(|rest| rest.is_empty() || is_port(rest))
    }
}

pub fn layer(origins: Vec<Origin>) -> Option<CorsLayer> {
    if origins.is_empty() {
        return None;
    }
    let allowed = AllowOrigin::predicate(move |origin, _| {
        origin.to_str().is_ok_and(|origin| origins.iter().any(|allowed| allowed.allows(origin)))
    });
    let status = ["grpc-status", "grpc-message", "grpc-status-details-bin"];
    let encodings = ["accept-encoding", "connect-accept-encoding", "grpc-accept-encoding"];
    let layer = (CorsLayer::new().allow_origin(allowed))
        .allow_methods([Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(Vec::from_iter(
            status.into_iter().chain(encodings).map(HeaderName::from_static),
        ))
        .max_age(Duration::from_secs(3600));
    Some(layer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_port_does_not_mean_any_host_that_begins_alike() {
        let local: Origin = "HTTP://localhost:*".parse().unwrap();
        assert!(local.allows("http://localhost") && local.allows("http://localhost:5173"));
        for other in ["http://localhost.example.com", "http://localhost:1@a", "https://localhost"] {
            assert!(!local.allows(other), "{other}");
        }
    }

    #[test]
    fn the_default_port_may_be_written_out() {
        for (text, sent) in [("https://a:443", "https://a"), ("http://[::1]:80", "http://[::1]")] {
            assert!(text.parse::<Origin>().unwrap().allows(sent), "{text}");
        }
    }

    #[test]
    fn what_could_never_match_is_refused() {
        for text in ["example.com", "https://*.example.com", "https://a/app", "http://a:x", ""] {
            assert!(text.parse::<Origin>().is_err(), "{text}");
        }
    }
}
