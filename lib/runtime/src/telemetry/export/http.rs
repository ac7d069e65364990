//! OTLP as protobuf over HTTP.

use std::sync::atomic::{AtomicBool, Ordering};

use http::{HeaderMap, Request, Response};
use opentelemetry_http::{Bytes, HttpClient, HttpError};
use opentelemetry_otlp::{Protocol, SpanExporter, WithExportConfig, WithHttpConfig};
use ureq::Agent;
use ureq::tls::{Certificate, ClientCert, PemItem, PrivateKey, RootCerts, TlsConfig, parse_pem};

use super::collector::Collector;
use super::tls::Tls;
use crate::StartError;

const MAX_RESPONSE_BYTES: u64 = 4 << 20;

pub fn exporter(collector: Collector) -> Result<SpanExporter, StartError> {
    let Collector { url, tls, headers, compression, timeout, .. } = collector;
    let mut agent = Agent::config_builder()
        .timeout_global(Some(timeout))
        .max_redirects(0)
        .http_status_as_error(false)
        .proxy(None);
    if let Some(tls) = tls {
        agent = agent.tls_config(tls_config(tls)?);
    }
    let client = Client { agent: agent.build().into(), headers, failing: AtomicBool::new(false) };
    let mut exporter = (SpanExporter::builder().with_http())
        .with_http_client(client)
        .with_protocol(Protocol::HttpBinary)
        .with_endpoint(url.to_string())
        .with_timeout(timeout);
    if let Some(compression) = compression {
        exporter = exporter.with_compression(compression);
    }
    Ok(exporter.build()?)
}

fn tls_config(tls: Tls) -> Result<TlsConfig, ureq::Error> {
    let roots = match &tls.roots {
        Some(roots) => certificates(roots),
        None => (rustls_native_certs::load_native_certs().certs.iter())
            .map(|root| Certificate::from_der(root).to_owned())
            .collect(),
    };
    let client = tls.client.map(|client| {
        let key = PrivateKey::from_pem(&client.key);
        key.map(|key| ClientCert::new_with_certs(&certificates(&client.chain), key))
    });
    Ok(TlsConfig::builder()
        .unversioned_rustls_crypto_provider(crate::tls::crypto_provider().into())
        .root_certs(RootCerts::from(roots))
        .client_cert(client.transpose()?)
        .build())
}

fn certificates(pem: &[u8]) -> Vec<Certificate<'static>> {
    let certificates = parse_pem(pem).filter_map(|item| match item {
        Ok(PemItem::Certificate(certificate)) => Some(certificate),
        _ => None,
    });
    certificates.collect()
}

/// A blocking client. That is safe, because the exporter has a thread of its own.
#[derive(Debug)]
struct Client {
    agent: Agent,
    headers: HeaderMap,
    failing: AtomicBool,
}

impl Client {
    fn send(&self, request: Request<Bytes>) -> Result<Response<Bytes>, ureq::Error> {
        let (mut head, body) = request.into_parts();
        head.headers.extend(self.headers.clone());
        let (head, body) = self.agent.run(Request::from_parts(head, &body[..]))?.into_parts();
        let body = body.into_with_config().limit(MAX_RESPONSE_BYTES).read_to_vec()?;
        Ok(Response::from_parts(head, body.into()))
    }
}

#[tonic::async_trait]
impl HttpClient for Client {
    async fn send_bytes(&self, request: Request<Bytes>) -> Result<Response<Bytes>, HttpError> {
        let response = self.send(request);
        // The SDK says only "network error".
        let was_failing = self.failing.swap(response.is_err(), Ordering::Relaxed);
        if !was_failing && let Err(error) = &response {
            tracing::warn!(%error, "cannot reach the collector");
        }
        Ok(response?)
    }
}
