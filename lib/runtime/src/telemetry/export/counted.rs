//! Counts and logs failed exports, which the SDK does not report.

use std::sync::atomic::{AtomicBool, Ordering};

use opentelemetry_sdk::Resource;
use opentelemetry_sdk::error::OTelSdkResult;
use opentelemetry_sdk::trace::{SpanData, SpanExporter};

use crate::telemetry::metrics::{self, Counter};

#[derive(Debug)]
pub struct Counted {
    otlp: opentelemetry_otlp::SpanExporter,
    sent: Counter,
    lost: Counter,
    failing: AtomicBool,
}

impl Counted {
    pub fn new(otlp: opentelemetry_otlp::SpanExporter) -> Self {
        let spans = |result| {
            let help = "Spans sent to the collector";
            metrics::counter("teban_exported_spans", help, &[("result", result)])
        };
        Self { otlp, sent: spans("ok"), lost: spans("failed"), failing: AtomicBool::new(false) }
    }
}

impl SpanExporter for Counted {
    async fn export(&self, spans: Vec<SpanData>) -> OTelSdkResult {
        let count = spans.len() as u64;
        let result = self.otlp.export(spans).await;
        if result.is_ok() { &self.sent } else { &self.lost }.inc_by(count);
        let was_failing = self.failing.swap(result.is_err(), Ordering::Relaxed);
        if !was_failing && let Err(error) = &result {
            tracing::warn!(%error, "cannot export spans");
        }
        result
    }

    fn set_resource(&mut self, resource: &Resource) {
        self.otlp.set_resource(resource);
    }
}
