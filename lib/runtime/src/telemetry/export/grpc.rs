//! OTLP over gRPC.

use opentelemetry_otlp::{SpanExporter, WithExportConfig, WithTonicConfig};
use tonic::metadata::MetadataMap;
use tonic::transport::{Certificate, ClientTlsConfig, Endpoint, Identity};

use super::collector::Collector;
use super::tls::Tls;
use crate::StartError;

pub fn exporter(collector: Collector) -> Result<SpanExporter, StartError> {
    let Collector { url, tls, headers, compression, timeout, .. } = collector;
    let mut endpoint = Endpoint::from(url).connect_timeout(timeout).timeout(timeout);
    if let Some(tls) = tls {
        endpoint = endpoint.tls_config(tls_config(tls)).map_err(|error| {
            let cause = std::error::Error::source(&error).unwrap_or(&error);
            format!("cannot set up TLS for the collector: {cause}")
        })?;
    }
    let mut exporter = (SpanExporter::builder().with_tonic())
        .with_channel(endpoint.connect_lazy())
        .with_metadata(MetadataMap::from_headers(headers))
        .with_timeout(timeout);
    if let Some(compression) = compression {
        exporter = exporter.with_compression(compression);
    }
    Ok(exporter.build()?)
}

fn tls_config(tls: Tls) -> ClientTlsConfig {
    let config = match tls.roots {
        Some(roots) => ClientTlsConfig::new().ca_certificate(Certificate::from_pem(roots)),
        None => ClientTlsConfig::new().with_native_roots(),
    };
    match tls.client {
        Some(client) => config.identity(Identity::from_pem(client.chain, client.key)),
        None => config,
    }
}
