//! A proxy that notes the headers of the calls that pass.

use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};

use teban_runtime::Running;
use tonic::body::Body;
use tonic::codegen::Service;
use tonic::codegen::http::{HeaderMap, Request};
use tonic::transport::server::TcpIncoming;
use tonic::transport::{Channel, Endpoint, Server};

#[derive(Clone)]
pub struct Tap {
    pub url: String,
    onward: Channel,
    calls: Arc<Mutex<Vec<(String, HeaderMap)>>>,
}

impl Tap {
    pub fn before(service: &Running) -> Self {
        let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let tap = Self {
            url: format!("http://{}", incoming.local_addr().unwrap()),
            onward: Endpoint::from_shared(service.url()).unwrap().connect_lazy(),
            calls: Arc::default(),
        };
        let incoming = incoming.with_nodelay(Some(true));
        tokio::spawn(Server::builder().serve_with_incoming(tap.clone(), incoming));
        tap
    }

    /// The gateway's own probes come at any time, and have no trace.
    pub fn last_traced_headers_of(&self, method: &str) -> HeaderMap {
        let calls = self.calls.lock().unwrap();
        let mut traced = calls.iter().filter(|(_, headers)| headers.contains_key("traceparent"));
        traced.rfind(|(path, _)| path.ends_with(method)).unwrap().1.clone()
    }
}

impl Service<Request<Body>> for Tap {
    type Response = <Channel as Service<Request<Body>>>::Response;
    type Error = tonic::transport::Error;
    type Future = <Channel as Service<Request<Body>>>::Future;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Self::Error>> {
        self.onward.poll_ready(context)
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let call = (request.uri().path().to_owned(), request.headers().clone());
        self.calls.lock().unwrap().push(call);
        self.onward.call(request)
    }
}
