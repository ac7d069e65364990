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
use export::ExportConfig;
pub(crate) use export::Exporter;
pub use logs::{init_logging, init_terminal_logging};
pub(crate) use span::Spans;
pub(crate) use trace::{MAX_PARENTS, Trace, propagate};

use crate::layers::Observer;
use crate::{Secret, StartError};

/// The alias hides the `Option` from clap, so that the parser may give `None` for an empty value.
type Blankable<T> = Option<T>;

#[derive(Clone, Debug, clap::Args)]
pub struct TelemetryConfig {
    /// An address for Prometheus to read /metrics from, over plain HTTP
    #[arg(long, env = "TEBAN_METRICS_LISTEN", value_parser = blank_or::<SocketAddr>)]
    #[arg(default_value = "", hide_default_value = true)]
    metrics_listen: Blankable<SocketAddr>,

    #[command(flatten)]
    export: ExportConfig,
}

fn blank_or<T: FromStr>(text: &str) -> Result<Option<T>, T::Err> {
    (!text.is_empty()).then(|| text.parse()).transpose()
}

/// One service's metrics port and span exporter.
#[derive(Debug)]
pub struct Telemetry {
    port: Option<scrape::Port>,
    exporter: Option<Arc<Exporter>>,
}

impl Telemetry {
    /// Also gives the observer of the calls of `services`, which `descriptors` describe.
    pub fn start(
        config: &TelemetryConfig,
        secret: &Secret,
        services: &[&str],
        descriptors: &[u8],
    ) -> Result<(Self, Observer), StartError> {
        let exporter = Exporter::start(&config.export, program_of(services)).map(Arc::new);
        let calls = Methods::new(services, descriptors)?;
        let observer = Observer { calls, exporter: exporter.clone(), secret: secret.clone() };
        let port = config.metrics_listen.map(scrape::Port::open).transpose()?;
        Ok((Self { port, exporter }, observer))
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
    package.collect::<Vec<_>>().join("-")
}
