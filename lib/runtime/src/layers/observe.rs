//! Counts, times and traces each call, and passes its trace on to the calls that the handler makes.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Instant;

use http::HeaderMap;
use http_body::Frame;
use opentelemetry::KeyValue;
use opentelemetry::trace::SpanKind;
use tonic::body::Body;
use tonic::{Code, Status};

use super::auth::has_secret;
use super::{Answer, Inner, Middleware, Request};
use crate::Secret;
use crate::telemetry::{Exporter, Method, Methods, Spans, Trace};

/// Health checks and reflection are left out, because they would outnumber the real calls.
const UNOBSERVED: &str = "/grpc.";

pub struct Observer {
    pub calls: Methods,
    pub exporter: Option<Arc<Exporter>>,
    pub secret: Secret,
}

impl<S: Inner> Middleware<S> for Arc<Observer> {
    type Future = Answer;

    fn call(&self, request: Request, inner: &mut S) -> Answer {
        if request.uri().path().starts_with(UNOBSERVED) {
            return Box::pin(inner.call(request));
        }
        let mut call = self.begin(&request);
        let answer = call.trace.sync_scope(|| inner.call(request));
        Box::pin(async move {
            let response = call.trace.clone().scope(answer).await?;
            call.answered();
            // A call that fails before its first message has its status in the headers.
            if let Some(code) = code_in(response.headers()) {
                call.end(code);
                return Ok(response);
            }
            Ok(response.map(|body| Body::new(Observed { body, call: Some(call) })))
        })
    }
}

impl Observer {
    fn begin(&self, request: &Request) -> Call {
        let is_internal = || has_secret(request.headers(), &self.secret);
        let mut trace = Trace::of_call(request.headers(), self.exporter.as_ref(), is_internal);
        let spans = Spans::start(&mut trace);
        let method = self.calls.at(request.uri().path());
        if let Some(open) = &method.open_streams {
            open.inc();
        }
        Call { method, trace, spans, waiting_since: Some(Instant::now()), code: Code::Cancelled }
    }
}

/// A call is recorded when this is dropped, so one that its caller cancels counts too.
struct Call {
    method: Arc<Method>,
    trace: Trace,
    spans: Option<Spans>,
    waiting_since: Option<Instant>,
    code: Code,
}

impl Call {
    fn end(mut self, code: Code) {
        self.code = code;
    }

    fn answered(&mut self) {
        if let Some(start) = self.waiting_since.take() {
            self.method.seconds.observe(start.elapsed().as_secs_f64());
        }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.answered();
        let Method { service, name, open_streams, .. } = &*self.method;
        if let Some(open) = open_streams {
            open.dec();
        }
        self.method.ended(self.code).inc();
        if let Some(spans) = self.spans.take() {
            let attributes = [
                KeyValue::new("rpc.system", "grpc"),
                KeyValue::new("rpc.service", service.clone()),
                KeyValue::new("rpc.method", name.clone()),
                KeyValue::new("rpc.grpc.status_code", self.code as i64),
            ];
            spans.end(format!("{service}/{name}"), SpanKind::Server, self.code, &attributes);
        }
    }
}

/// A response whose status is still to come, in its trailers.
struct Observed {
    body: Body,
    call: Option<Call>,
}

impl http_body::Body for Observed {
    type Data = <Body as http_body::Body>::Data;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Self::Data>, Status>>> {
        let Self { body, call: open } = &mut *self;
        let Some(call) = open else { return Pin::new(body).poll_frame(context) };
        let frame = ready!(call.trace.sync_scope(|| Pin::new(body).poll_frame(context)));
        let code = match &frame {
            Some(Ok(frame)) => frame.trailers_ref().and_then(code_in),
            Some(Err(status)) => Some(status.code()),
            None => Some(Code::Unknown),
        };
        if let Some(code) = code
            && let Some(call) = open.take()
        {
            call.end(code);
        }
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}

fn code_in(headers: &HeaderMap) -> Option<Code> {
    headers.get(Status::GRPC_STATUS).map(|code| Code::from_bytes(code.as_bytes()))
}
