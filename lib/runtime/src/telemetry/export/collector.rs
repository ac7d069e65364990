//! Where the collector is, and how to talk to it.

use std::time::Duration;

use http::{HeaderMap, HeaderName, HeaderValue, Uri};
use opentelemetry_otlp::{Compression, OTEL_EXPORTER_OTLP_TIMEOUT_DEFAULT};

use super::tls::Tls;
use super::variables::{Variables, otlp};

const TRACES_ENDPOINT: &str = "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT";
const ENDPOINTS: [&str; 3] = ["TEBAN_OTLP_URL", TRACES_ENDPOINT, "OTEL_EXPORTER_OTLP_ENDPOINT"];
const DEFAULT_BATCH_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    Grpc,
    Http,
}

pub struct Collector {
    pub protocol: Protocol,
    pub url: Uri,
    /// `None` for an `http://` URL.
    pub tls: Option<Tls>,
    pub headers: HeaderMap,
    pub compression: Option<Compression>,
    pub timeout: Duration,
}

impl Collector {
    pub fn is_configured(variables: &Variables) -> bool {
        variables.get(&ENDPOINTS).is_some()
    }

    /// A bad URL or certificate is an error, since no default is safe in its place.
    pub fn read(variables: &mut Variables) -> Result<Self, String> {
        let protocol = protocol(variables);
        let url = url(variables, protocol)?;
        let is_secure = url.scheme_str() == Some("https");
        let tls = is_secure.then(|| Tls::read(variables)).transpose()?;
        if !is_secure && let Some(name) = Tls::any_variable(variables) {
            variables.warnings.push(format!("{name} is ignored: the collector is not https://"));
        }
        let compressions = [("gzip", Some(Compression::Gzip)), ("none", None)];
        let compression = variables.choice(otlp!("COMPRESSION"), &compressions).flatten();
        let (headers, timeout) = (headers(variables), timeout(variables));
        Ok(Self { protocol, url, tls, headers, compression, timeout })
    }
}

fn protocol(variables: &mut Variables) -> Protocol {
    if let Some((name, value)) = variables.get(otlp!("PROTOCOL"))
        && value.eq_ignore_ascii_case("http/json")
    {
        // A collector accepts JSON and protobuf at the same URL, but not gRPC.
        variables.warnings.push(format!("{name}=http/json is not supported; using http/protobuf"));
        return Protocol::Http;
    }
    let protocols = [("grpc", Protocol::Grpc), ("http/protobuf", Protocol::Http)];
    variables.choice(otlp!("PROTOCOL"), &protocols).unwrap_or(Protocol::Grpc)
}

/// The error does not quote the URL, which may hold a password.
fn url(variables: &mut Variables, protocol: Protocol) -> Result<Uri, String> {
    let is_insecure = variables.boolean(otlp!("INSECURE"));
    let Some((name, endpoint)) = variables.get(&ENDPOINTS) else {
        return Ok(Uri::from_static(match protocol {
            Protocol::Grpc => "http://localhost:4317",
            Protocol::Http => "http://localhost:4318/v1/traces",
        }));
    };
    // gRPC's own way to write HOST:PORT.
    let mut url = endpoint.strip_prefix("dns:///").unwrap_or(&endpoint).to_owned();
    if !url.contains("://") {
        url.insert_str(0, if is_insecure { "http://" } else { "https://" });
    }
    if protocol == Protocol::Http && name != TRACES_ENDPOINT {
        let (base, query) = url.split_at(url.find('?').unwrap_or(url.len()));
        url = format!("{}/v1/traces{query}", base.strip_suffix('/').unwrap_or(base));
    }
    (url.parse().ok().filter(is_usable))
        .ok_or_else(|| format!("{name} must be http://HOST:PORT, https://HOST:PORT or HOST:PORT"))
}

fn is_usable(url: &Uri) -> bool {
    let Some(authority) = url.authority() else { return false };
    // The parser treats an invalid port as a missing one.
    let has_good_port = url.port().is_some() || authority.as_str().ends_with(authority.host());
    matches!(url.scheme_str(), Some("http" | "https"))
        && !authority.host().is_empty()
        && has_good_port
}

fn headers(variables: &mut Variables) -> HeaderMap {
    let headers = variables.pairs(otlp!("HEADERS"), |name, value| {
        let mut value = HeaderValue::try_from(value).ok()?;
        value.set_sensitive(true);
        Some((HeaderName::try_from(name).ok()?, value))
    });
    headers.into_iter().collect()
}

/// The SDK's queue has no time-out of its own, so the exporter's stands for both.
fn timeout(variables: &mut Variables) -> Duration {
    let export = variables.timeout(otlp!("TIMEOUT")).unwrap_or(OTEL_EXPORTER_OTLP_TIMEOUT_DEFAULT);
    export.min(variables.timeout(&["OTEL_BSP_EXPORT_TIMEOUT"]).unwrap_or(DEFAULT_BATCH_TIMEOUT))
}
