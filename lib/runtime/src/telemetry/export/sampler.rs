//! Decides which traces are recorded.

use opentelemetry::trace::{SpanId, SpanKind, TraceId};
use opentelemetry_sdk::trace::Sampler::TraceIdRatioBased;
use opentelemetry_sdk::trace::{IdGenerator, RandomIdGenerator, SamplingDecision, ShouldSample};

use super::variables::Variables;
use crate::telemetry::trace::Parent;

const SAMPLER: &str = "OTEL_TRACES_SAMPLER";
const DEFAULT_RATIO: f64 = 0.01;

/// Each sampler's name, whether it is parent-based, and its ratio if that is fixed.
const SAMPLERS: [(&str, (bool, Option<f64>)); 6] = [
    ("always_on", (false, Some(1.0))),
    ("always_off", (false, Some(0.0))),
    ("traceidratio", (false, None)),
    ("parentbased_always_on", (true, Some(1.0))),
    ("parentbased_always_off", (true, Some(0.0))),
    ("parentbased_traceidratio", (true, None)),
];

#[derive(Debug, PartialEq)]
pub struct Sampler {
    pub(super) is_parent_based: bool,
    pub(super) ratio: f64,
}

impl Sampler {
    pub(super) fn read(variables: &mut Variables) -> Self {
        if let Some(ratio) = variables.ratio("TEBAN_TRACE_RATIO") {
            if variables.get(&[SAMPLER]).is_some() {
                variables.warnings.push(format!("{SAMPLER} is ignored: TEBAN_TRACE_RATIO is set"));
            }
            return Self { is_parent_based: true, ratio };
        }
        let (is_parent_based, ratio) =
            variables.choice(&[SAMPLER], &SAMPLERS).unwrap_or((true, Some(DEFAULT_RATIO)));
        let ratio = ratio.or_else(|| variables.ratio("OTEL_TRACES_SAMPLER_ARG")).unwrap_or(1.0);
        Self { is_parent_based, ratio }
    }

    /// Starts a new trace for the configured fraction of calls.
    pub fn draw_root(&self) -> Option<Parent> {
        let trace = RandomIdGenerator::default().new_trace_id();
        self.samples(trace).then_some(Parent { trace, span: SpanId::INVALID, flags: 1 })
    }

    /// Replaces the callers' sampling decisions, unless this sampler is parent-based. It keeps the
    /// sampled parents, or just the first parent if none is sampled.
    pub fn resample(&self, parents: &mut Vec<Parent>) {
        if self.is_parent_based {
            return;
        }
        for parent in parents.iter_mut() {
            parent.flags = parent.flags & !1 | u8::from(self.samples(parent.trace));
        }
        if parents.iter().any(Parent::is_sampled) {
            parents.retain(Parent::is_sampled);
        } else {
            parents.truncate(1);
        }
    }

    fn samples(&self, trace: TraceId) -> bool {
        let sampler = TraceIdRatioBased(self.ratio);
        let result = sampler.should_sample(None, trace, "", &SpanKind::Server, &[], &[]);
        result.decision == SamplingDecision::RecordAndSample
    }
}
