//! Sends spans to a collector, from a thread of its own. A full queue drops them.
//!
//! The SDK does the work, but teban reads the variables itself. The SDK ignores bad values without
//! a warning, treats some empty ones as set, and does not read those for certificates.

mod collector;
mod counted;
mod grpc;
mod http;
mod queue;
mod resource;
mod sampler;
mod tls;
mod variables;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use opentelemetry_sdk::trace::{BatchSpanProcessor, SpanData, SpanProcessor};

use self::collector::{Collector, Protocol};
use self::counted::Counted;
use self::sampler::Sampler;
use self::variables::Variables;
use crate::StartError;

const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);

const UNSUPPORTED: [&str; 8] = [
    "OTEL_CONFIG_FILE",
    "OTEL_EXPERIMENTAL_CONFIG_FILE",
    "OTEL_ENTITIES",
    "OTEL_LOG_LEVEL",
    "OTEL_ATTRIBUTE_COUNT_LIMIT",
    "OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT",
    "OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT",
    "OTEL_SPAN_ATTRIBUTE_VALUE_LENGTH_LIMIT",
];

/// No setting for traces may stop a program, so clap checks none of these.
#[derive(Clone, Debug, clap::Args)]
pub struct ExportConfig {
    /// An OTLP collector for traces [default: OTEL_EXPORTER_OTLP_ENDPOINT]
    #[arg(long, env = "TEBAN_OTLP_URL", hide_env_values = true)]
    otlp_url: Option<OsString>,

    /// The fraction of calls without a traceparent that start a trace, from 0 to 1 [default: as
    /// OTEL_TRACES_SAMPLER says, or 0.01]
    #[arg(long, env = "TEBAN_TRACE_RATIO")]
    trace_ratio: Option<OsString>,

    /// `otlp` or `none` [default: otlp if a collector is named]
    #[arg(long, env = "OTEL_TRACES_EXPORTER")]
    traces_exporter: Option<OsString>,
}

#[derive(Debug)]
pub struct Exporter {
    queue: BatchSpanProcessor,
    pub(super) sampler: Sampler,
}

impl Exporter {
    /// `None` if traces are off. A bad setting logs a warning, and at worst turns traces off.
    pub(super) fn start(config: &ExportConfig, program: String) -> Option<Self> {
        let flags = [
            ("TEBAN_OTLP_URL", &config.otlp_url),
            ("TEBAN_TRACE_RATIO", &config.trace_ratio),
            ("OTEL_TRACES_EXPORTER", &config.traces_exporter),
        ];
        let flags = flags.map(|(name, value)| (name.into(), value.clone().unwrap_or_default()));
        let mut variables = Variables::new(std::env::vars_os().chain(flags));
        let started = is_enabled(&mut variables).then(|| Self::new(&mut variables, program));
        variables.warnings.into_iter().for_each(warn_once);
        started?.map_err(|error| warn_once(format!("traces are off: {error}"))).ok()
    }

    fn new(variables: &mut Variables, program: String) -> Result<Self, StartError> {
        warn_of_unsupported(variables);
        let collector = Collector::read(variables)?;
        let otlp = match collector.protocol {
            Protocol::Grpc => grpc::exporter(collector)?,
            Protocol::Http => http::exporter(collector)?,
        };
        let queue = BatchSpanProcessor::builder(Counted::new(otlp));
        let mut queue = queue.with_batch_config(queue::config(variables)).build();
        queue.set_resource(&resource::read(variables, program));
        Ok(Self { queue, sampler: Sampler::read(variables) })
    }

    pub(super) fn send(&self, span: SpanData) {
        self.queue.on_end(span);
    }

    /// Blocks until the queued spans are sent, or the flush times out.
    pub(super) fn stop(&self) {
        if let Err(error) = self.queue.shutdown_with_timeout(FLUSH_TIMEOUT) {
            tracing::warn!(%error, "the last spans were not exported");
        }
    }
}

fn is_enabled(variables: &mut Variables) -> bool {
    let exporters = variables.list("OTEL_TRACES_EXPORTER", &["otlp", "none"]);
    !exporters.contains(&"none")
        && !variables.boolean(&["OTEL_SDK_DISABLED"])
        && (exporters.contains(&"otlp") || Collector::is_configured(variables))
}

fn warn_of_unsupported(variables: &mut Variables) {
    for name in UNSUPPORTED {
        if variables.get(&[name]).is_some() {
            variables.warnings.push(format!("{name} is ignored: it is not supported"));
        }
    }
    variables.list("OTEL_PROPAGATORS", &["tracecontext"]);
}

/// The four services of `teban up` read the same variables.
fn warn_once(warning: String) {
    static WARNED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if WARNED.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.clone()) {
        tracing::warn!("{warning}");
    }
}

#[cfg(test)]
mod tests;
