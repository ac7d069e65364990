//! Logs, metrics and traces. Logs and metrics are the process's; spans are a service's.

mod calls;
mod export;
mod logs;
pub mod metrics;
mod scrape;
mod span;
mod trace;

use std::net::SocketAddr;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use calls::{Method, Methods};
pub(crate) use export::Exporter;
pub use logs::{init_logging, init_terminal_logging};
pub(crate) use span::Spans;
pub(crate) use trace::{MOST_PARENTS, Trace, propagate};

use crate::layers::ObserveLayer;
use crate::{Secret, StartError};

/// The alias hides the `Option` from clap, so that the parser may give `None` for an empty value.
type Blankable<T> = Option<T>;

const DEFAULT_RATIO: f64 = 0.01;

#[derive(Clone, Debug, clap::Args)]
pub struct TelemetryConfig {
    /// An address for Prometheus to read /metrics from, over plain HTTP
    #[arg(long, env = "TEBAN_METRICS_LISTEN", value_parser = blank_or::<SocketAddr>)]
    #[arg(default_value = "", hide_default_value = true)]
    metrics_listen: Blankable<SocketAddr>,

    /// An OTLP/gRPC collector for traces [default: OTEL_EXPORTER_OTLP_ENDPOINT]
    #[arg(long, env = "TEBAN_OTLP_URL", hide_env_values = true)]
    otlp_url: Option<String>,

    /// The share of calls without a traceparent that start a trace, from 0 to 1
    #[arg(long, env = "TEBAN_TRACE_RATIO", value_parser = ratio, default_value_t = DEFAULT_RATIO)]
    trace_ratio: f64,
}

fn blank_or<T: FromStr>(text: &str) -> Result<Option<T>, T::Err> {
    (!text.is_empty()).then(|| text.parse()).transpose()
}

fn ratio(text: &str) -> Result<f64, &'static str> {
    let ratio = blank_or(text).ok().map(|ratio| ratio.unwrap_or(DEFAULT_RATIO));
    ratio.filter(|ratio| (0.0..=1.0).contains(ratio)).ok_or("expected a number from 0 to 1")
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// One service's metrics port and span exporter.
#[derive(Debug)]
pub struct Telemetry {
    port: Option<scrape::Port>,
    exporter: Option<Arc<Exporter>>,
}

impl Telemetry {
    /// Also gives the layer that observes the calls of `services`, which `descriptors` describe.
    pub fn start(
        config: &TelemetryConfig,
        secret: &Secret,
        services: &[&str],
        descriptors: &[u8],
    ) -> Result<(Self, ObserveLayer), StartError> {
        let url = config.otlp_url.clone().filter(|url| !url.is_empty());
        let exporter = (url.or_else(|| variable("OTEL_EXPORTER_OTLP_ENDPOINT")))
            .map(|url| Exporter::new(&url, program_of(services), config.trace_ratio))
            .transpose()?
            .map(Arc::new);
        let calls = Methods::new(services, descriptors)?;
        let layer = ObserveLayer::new(calls, exporter.clone(), secret.clone());
        let port = config.metrics_listen.map(scrape::Port::open).transpose()?;
        Ok((Self { port, exporter }, layer))
    }

    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.port.as_ref().map(|port| port.address)
    }

    /// Sends the spans that are waiting, for a bounded time.
    pub async fn flush(&self) {
        if let Some(exporter) = self.exporter.clone() {
            let _ = tokio::task::spawn_blocking(move || exporter.stop()).await;
        }
    }
}

/// `teban-rules` serves `teban.rules.v1.RulesService`.
fn program_of(services: &[&str]) -> String {
    let package = services.first().into_iter().flat_map(|name| name.split('.').take(2));
    variable("OTEL_SERVICE_NAME").unwrap_or_else(|| package.collect::<Vec<_>>().join("-"))
}
