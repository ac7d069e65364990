//! A gateway that answers each call, whatever its name, with the next script.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use teban_client::{Client, Code};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tonic::metadata::MetadataMap;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Status};
use tonic_types::{ErrorDetails, StatusExt};

/// One step of the answer to a call.
#[derive(Clone)]
pub enum Step<T> {
    Send(T),
    Fail(Code, &'static str),
    /// Refuses the call, and asks the client to wait this long.
    RetryAfter(Duration),
    Hang,
    /// Drops the TCP connection.
    Cut,
}

pub struct Gateway<Q> {
    pub client: Client,
    calls: Arc<Mutex<Vec<(MetadataMap, Q)>>>,
}

impl<Q: prost::Message + Default + Clone + 'static> Gateway<Q> {
    /// The last script answers all further calls.
    pub async fn start<T: prost::Message + Clone + 'static>(scripts: Vec<Vec<Step<T>>>) -> Self {
        let calls = Arc::new(Mutex::new(Vec::new()));
        let scripts = Arc::new(Mutex::new(VecDeque::from(scripts)));
        let cut = Arc::new(Notify::new());
        let (seen, cutter) = (calls.clone(), cut.clone());
        let answer = tower::service_fn(move |request: Request<Q>| {
            let (metadata, _, message) = request.into_parts();
            seen.lock().expect("lock").push((metadata, message));
            let mut scripts = scripts.lock().expect("lock");
            let script =
                if scripts.len() > 1 { scripts.pop_front() } else { scripts.front().cloned() };
            let cutter = cutter.clone();
            let steps = stream::iter(script.expect("a script"));
            std::future::ready(Ok(Response::new(
                steps.then(move |step| run_step(step, cutter.clone())),
            )))
        });
        let service = tower::service_fn(move |request| {
            let mut grpc = tonic::server::Grpc::new(tonic_prost::ProstCodec::<T, Q>::default());
            let answer = answer.clone();
            async move { Ok::<_, Infallible>(grpc.server_streaming(answer, request).await) }
        });
        let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into()).expect("a port");
        let behind = incoming.local_addr().expect("an address");
        tokio::spawn(Server::builder().serve_with_incoming(service, incoming));

        let front = TcpListener::bind("127.0.0.1:0").await.expect("a port");
        let address = front.local_addr().expect("an address").to_string();
        tokio::spawn(relay(front, behind, cut));
        Self { client: Client::new(&address, "token").expect("a client"), calls }
    }

    pub fn requests(&self) -> Vec<Q> {
        self.calls.lock().expect("lock").iter().map(|(_, request)| request.clone()).collect()
    }

    pub fn first_headers(&self) -> MetadataMap {
        self.calls.lock().expect("lock")[0].0.clone()
    }
}

async fn run_step<T>(step: Step<T>, cut: Arc<Notify>) -> Result<T, Status> {
    match step {
        Step::Send(message) => return Ok(message),
        Step::Fail(code, reason) => {
            let metadata = HashMap::from([("line".to_owned(), "7".to_owned())]);
            let details = ErrorDetails::with_error_info(reason, "teban", metadata);
            return Err(Status::with_error_details(code, "as scripted", details));
        }
        Step::RetryAfter(wait) => {
            let mut details = ErrorDetails::with_error_info("OVERLOADED", "teban", HashMap::new());
            details.set_retry_info(Some(wait));
            return Err(Status::with_error_details(Code::ResourceExhausted, "later", details));
        }
        Step::Cut => cut.notify_one(),
        Step::Hang => {}
    }
    std::future::pending().await
}

async fn relay(front: TcpListener, behind: std::net::SocketAddr, cut: Arc<Notify>) {
    while let Ok((mut caller, _)) = front.accept().await {
        let mut server = TcpStream::connect(behind).await.expect("the server listens");
        tokio::select! {
            _ = tokio::io::copy_bidirectional(&mut caller, &mut server) => {}
            () = cut.notified() => {}
        }
    }
}
