//! An OTLP collector that keeps what it is sent, over gRPC or HTTP.

use std::io::Read;
use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, Uri};
use opentelemetry_proto::tonic::collector::trace::v1::trace_service_server::{
    TraceService, TraceServiceServer,
};
use opentelemetry_proto::tonic::collector::trace::v1::{
    ExportTraceServiceRequest, ExportTraceServiceResponse,
};
use opentelemetry_proto::tonic::common::v1::KeyValue;
use opentelemetry_proto::tonic::common::v1::any_value::Value;
use prost::Message;
use teban_runtime::Reply;
use tonic::codec::CompressionEncoding;
use tonic::service::Routes;
use tonic::transport::server::TcpIncoming;
use tonic::transport::{Certificate, Identity, Server, ServerTlsConfig};

use crate::authority::Authority;

#[derive(Clone, Debug)]
pub struct Span {
    pub trace: u128,
    pub id: u128,
    pub parent: u128,
    /// The program and the span's name, less its gRPC service.
    pub label: String,
    pub batch_size: i64,
}

#[derive(Clone, Debug)]
pub struct Export {
    /// `None` for gRPC.
    pub path: Option<String>,
    pub headers: HeaderMap,
}

#[derive(Clone)]
pub struct Collector {
    pub url: String,
    spans: Arc<Mutex<Vec<Span>>>,
    exports: Arc<Mutex<Vec<Export>>>,
}

impl Collector {
    pub fn start() -> Self {
        Self::serve(Server::builder(), "http://127.0.0.1")
    }

    /// It takes only clients that show a certificate of the authority's.
    pub fn over_tls(authority: &Authority) -> Self {
        let [ca, cert, key] = [&authority.ca, &authority.cert, &authority.key]
            .map(|file| std::fs::read(file).unwrap());
        let tls = ServerTlsConfig::new().identity(Identity::from_pem(cert, key));
        let tls = tls.client_ca_root(Certificate::from_pem(ca));
        Self::serve(Server::builder().tls_config(tls).unwrap(), "https://localhost")
    }

    fn serve(server: Server, origin: &str) -> Self {
        let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let url = format!("{origin}:{}", incoming.local_addr().unwrap().port());
        let collector = Self { url, spans: Arc::default(), exports: Arc::default() };
        let http = axum::Router::new().fallback(export_over_http).with_state(collector.clone());
        let grpc = TraceServiceServer::new(collector.clone());
        let routes =
            Routes::from(http).add_service(grpc.accept_compressed(CompressionEncoding::Gzip));
        tokio::spawn(server.accept_http1(true).add_routes(routes).serve_with_incoming(incoming));
        collector
    }

    pub fn exports(&self) -> Vec<Export> {
        self.exports.lock().unwrap().clone()
    }

    pub fn spans(&self) -> Vec<Span> {
        self.spans.lock().unwrap().clone()
    }

    /// Each span of a trace under `parent`, as the labels on the way down to it.
    pub fn paths(&self, trace: u128, parent: u128) -> Vec<String> {
        let mut paths = Vec::new();
        for span in self.spans().iter().filter(|span| span.trace == trace && span.parent == parent)
        {
            paths.push(span.label.clone());
            let below = self.paths(trace, span.id);
            paths.extend(below.iter().map(|path| format!("{} > {path}", span.label)));
        }
        paths.sort();
        paths
    }

    fn keep(&self, export: Export, request: ExportTraceServiceRequest) {
        self.exports.lock().unwrap().push(export);
        for sent in request.resource_spans {
            let program = value(&sent.resource.unwrap().attributes, "service.name");
            let Some(Value::StringValue(program)) = program else { panic!("no service name") };
            for span in sent.scope_spans.into_iter().flat_map(|scope| scope.spans) {
                self.spans.lock().unwrap().push(Span {
                    trace: number(&span.trace_id),
                    id: number(&span.span_id),
                    parent: number(&span.parent_span_id),
                    label: format!("{program} {}", span.name.rsplit('/').next().unwrap()),
                    batch_size: match value(&span.attributes, "teban.batch.size") {
                        Some(Value::IntValue(size)) => size,
                        _ => 0,
                    },
                });
            }
        }
    }
}

async fn export_over_http(
    State(collector): State<Collector>,
    url: Uri,
    headers: HeaderMap,
    body: Bytes,
) {
    assert_eq!(headers["content-type"], "application/x-protobuf");
    let mut message = body.to_vec();
    if headers.contains_key("content-encoding") {
        message.clear();
        flate2::read::GzDecoder::new(&body[..]).read_to_end(&mut message).unwrap();
    }
    let request = ExportTraceServiceRequest::decode(&message[..]).unwrap();
    collector.keep(Export { path: Some(url.path().to_owned()), headers }, request);
}

#[tonic::async_trait]
impl TraceService for Collector {
    async fn export(
        &self,
        request: tonic::Request<ExportTraceServiceRequest>,
    ) -> Reply<ExportTraceServiceResponse> {
        let (metadata, _, request) = request.into_parts();
        self.keep(Export { path: None, headers: metadata.into_headers() }, request);
        Ok(tonic::Response::new(ExportTraceServiceResponse::default()))
    }
}

fn value(attributes: &[KeyValue], key: &str) -> Option<Value> {
    attributes.iter().find(|attribute| attribute.key == key)?.value.clone()?.value
}

fn number(id: &[u8]) -> u128 {
    id.iter().fold(0, |number, &byte| number << 8 | u128::from(byte))
}
