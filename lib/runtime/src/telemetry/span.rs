//! One piece of work, recorded once in each sampled trace that it serves.

use std::sync::Arc;
use std::time::SystemTime;

use opentelemetry::trace::{SpanContext, SpanId, SpanKind, Status, TraceFlags, TraceState};
use opentelemetry::{InstrumentationScope, KeyValue};
use opentelemetry_sdk::trace::{IdGenerator, RandomIdGenerator, SpanData};
use tonic::Code;

use super::trace::{Context, Parent};
use super::{Exporter, Trace};

pub struct Spans {
    exporter: Arc<Exporter>,
    /// Each parent, and the id of the span under it.
    spans: Vec<(Parent, SpanId)>,
    start: SystemTime,
}

impl Spans {
    /// Starts a span under each parent, and makes the new spans the trace's parents. With no
    /// exporter it changes nothing, so that the next service's spans have a parent that was
    /// recorded.
    pub fn start(trace: &mut Trace) -> Option<Self> {
        let sampled = trace.is_sampled();
        let context = trace.0.as_mut().filter(|_| sampled)?;
        let exporter = context.exporter.clone()?;
        let Context { parents, .. } = Arc::make_mut(context);
        let spans = parents.iter_mut().map(|parent| {
            let above = *parent;
            parent.span = RandomIdGenerator::default().new_span_id();
            (above, parent.span)
        });
        Some(Self { exporter, spans: spans.collect(), start: SystemTime::now() })
    }

    pub fn end(self, name: String, kind: SpanKind, code: Code, attributes: &[KeyValue]) {
        let end_time = SystemTime::now();
        for (parent, id) in self.spans {
            let flags = TraceFlags::new(parent.flags);
            self.exporter.send(SpanData {
                span_context: SpanContext::new(parent.trace, id, flags, false, TraceState::NONE),
                parent_span_id: parent.span,
                parent_span_is_remote: kind == SpanKind::Server && parent.span != SpanId::INVALID,
                span_kind: kind.clone(),
                name: name.clone().into(),
                start_time: self.start,
                end_time,
                attributes: attributes.to_vec(),
                dropped_attributes_count: 0,
                events: Default::default(),
                links: Default::default(),
                status: status_of(code),
                instrumentation_scope: InstrumentationScope::builder("teban").build(),
            });
        }
    }
}

/// A refusal, such as that of an illegal move, is not the service's failure.
fn status_of(code: Code) -> Status {
    use Code::{DataLoss, DeadlineExceeded, Internal, Unavailable, Unimplemented, Unknown};
    match code {
        Unknown | DeadlineExceeded | Unimplemented | Internal | Unavailable | DataLoss => {
            Status::error(code.description())
        }
        _ => Status::Unset,
    }
}
