//! A task's trace context, and how it is read from and written to headers.

use std::sync::Arc;

use http::{HeaderMap, HeaderName, HeaderValue};
use opentelemetry::trace::{SpanId, TraceId};
use tokio::task::futures::TaskLocalFuture;

use super::Exporter;

/// A batch serves at most this many sampled calls, so that its headers stay under 8 KiB.
pub const MAX_PARENTS: usize = 96;

const TRACEPARENT: &str = "traceparent";
/// A batch's other sampled parents, each written as a `traceparent`, with commas between.
const BATCH_PARENTS: &str = "teban-batch-parents";
const MAX_FORWARDED_BYTES: usize = 1536;

tokio::task_local! {
    static CURRENT: Trace;
}

/// A span that further work belongs under.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parent {
    pub trace: TraceId,
    pub span: SpanId,
    pub flags: u8,
}

impl Parent {
    pub fn is_sampled(&self) -> bool {
        self.flags & 1 == 1
    }

    fn parse(text: &str) -> Option<Self> {
        let mut fields = text.split('-');
        let mut hex = |digits: usize| {
            let lower_hex = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
            let field = fields.next().filter(|field| field.len() == digits)?;
            field.bytes().all(lower_hex).then(|| u128::from_str_radix(field, 16).ok())?
        };
        let (version, trace, span, flags) = (hex(2)?, hex(32)?, hex(16)?, hex(2)?);
        // Later versions may add fields.
        let complete = version != 0 || fields.next().is_none();
        (complete && version != 0xff && trace != 0 && span != 0).then(|| Self {
            trace: trace.into(),
            span: (span as u64).into(),
            flags: flags as u8,
        })
    }

    fn text(&self) -> String {
        format!("00-{}-{}-{:02x}", self.trace, self.span, self.flags)
    }
}

/// It is empty, and costs nothing to clone, when a call has no context and starts no trace.
#[derive(Clone, Default)]
pub struct Trace(pub(super) Option<Arc<Context>>);

#[derive(Clone, Default)]
pub struct Context {
    /// The first goes in `traceparent`. Only a batch has more.
    pub parents: Vec<Parent>,
    /// Headers that are passed on unread.
    pub forwarded: Vec<(HeaderName, HeaderValue)>,
    pub exporter: Option<Arc<Exporter>>,
}

impl Trace {
    pub fn current() -> Self {
        CURRENT.try_with(Self::clone).unwrap_or_default()
    }

    /// The context of an incoming call. Only another teban service may list a batch's parents. Only
    /// an external call may start a trace, since an internal one has been through sampling.
    pub fn of_call(
        headers: &HeaderMap,
        exporter: Option<&Arc<Exporter>>,
        is_internal: impl Fn() -> bool,
    ) -> Self {
        let (mut parents, mut forwarded, mut batch) = (Vec::new(), Vec::new(), "");
        let mut room = MAX_FORWARDED_BYTES;
        for (name, value) in headers {
            match name.as_str() {
                TRACEPARENT if parents.is_empty() => {
                    parents.extend(value.to_str().ok().and_then(Parent::parse));
                }
                BATCH_PARENTS if is_internal() => batch = value.to_str().unwrap_or_default(),
                text if is_forwarded(text) => {
                    // HTTP/2 counts 32 bytes more for each header.
                    if let Some(left) = room.checked_sub(text.len() + value.len() + 32) {
                        room = left;
                        forwarded.push((name.clone(), value.clone()));
                    }
                }
                _ => {}
            }
        }
        if parents.is_empty() {
            forwarded.retain(|(name, _)| name != "tracestate");
            let root = exporter.and_then(|exporter| exporter.sampler.draw_root());
            parents.extend(root.filter(|_| !is_internal()));
        } else {
            parents.extend(batch.split(',').take(MAX_PARENTS).filter_map(Parent::parse));
            if let Some(exporter) = exporter {
                exporter.sampler.resample(&mut parents);
            }
        }
        if parents.is_empty() && forwarded.is_empty() {
            return Self(None);
        }
        Self(Some(Arc::new(Context { parents, forwarded, exporter: exporter.cloned() })))
    }

    /// The context of work for several calls: all their sampled parents, and one call's headers.
    pub fn of_batch<'a>(calls: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let sampled = calls.clone().filter(|call| call.is_sampled());
        let mut sampled = sampled.filter_map(|call| call.0.as_deref());
        let Some(mut batch) = sampled.next().cloned() else {
            let known = calls.filter(|call| call.0.is_some());
            return known.min_by_key(|call| call.id().is_none()).cloned().unwrap_or_default();
        };
        batch.parents.extend(sampled.flat_map(|call| &call.parents));
        Self(Some(Arc::new(batch)))
    }

    pub fn id(&self) -> Option<TraceId> {
        Some(self.0.as_ref()?.parents.first()?.trace)
    }

    pub fn is_sampled(&self) -> bool {
        self.0.as_ref().and_then(|context| context.parents.first()).is_some_and(Parent::is_sampled)
    }

    /// Makes this the current trace while `work` runs.
    pub fn scope<F: Future>(self, work: F) -> TaskLocalFuture<Self, F> {
        CURRENT.scope(self, work)
    }

    /// The same, for synchronous work.
    pub fn sync_scope<T>(&self, work: impl FnOnce() -> T) -> T {
        if self.0.is_some() { CURRENT.sync_scope(self.clone(), work) } else { work() }
    }
}

fn is_forwarded(name: &str) -> bool {
    matches!(name, "tracestate" | "x-request-id" | "b3") || name.starts_with("x-b3-")
}

/// Writes the current trace into an outgoing call's headers.
pub fn propagate(headers: &mut HeaderMap) {
    let Trace(Some(context)) = Trace::current() else { return };
    for (name, value) in &context.forwarded {
        headers.append(name, value.clone());
    }
    let mut parents = context.parents.iter().take(MAX_PARENTS).map(Parent::text);
    let first = parents.next().unwrap_or_default();
    let others = parents.collect::<Vec<_>>().join(",");
    for (name, text) in [(TRACEPARENT, first), (BATCH_PARENTS, others)] {
        if let Some(value) = HeaderValue::try_from(text).ok().filter(|value| !value.is_empty()) {
            headers.insert(name, value);
        }
    }
}

#[cfg(test)]
mod tests;
