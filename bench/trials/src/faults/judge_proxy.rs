//! A gRPC proxy in front of the rules, which fails or delays Judge and passes every other call on.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tonic::Status;
use tonic::body::Body;
use tonic::transport::server::TcpIncoming;
use tonic::transport::{Endpoint, Server};
use tower::{ServiceExt, service_fn};

use crate::Result;

const JUDGE: &str = "/teban.rules.v1.RulesService/Judge";
const DRAIN_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JudgeFault {
    Fails,
    Slow,
}

pub struct JudgeProxy {
    pub address: SocketAddr,
    stop: oneshot::Sender<()>,
    serving: JoinHandle<std::result::Result<(), tonic::transport::Error>>,
}

impl JudgeProxy {
    /// `delay` is that of each call when Judge is slow.
    pub fn start(rules_url: String, fault: JudgeFault, delay: Duration) -> Result<Self> {
        let rules = Endpoint::from_shared(rules_url)?.connect_lazy();
        // A request goes on whole, with its authorization and its deadline.
        let forward = service_fn(move |request: http::Request<Body>| {
            let rules = rules.clone();
            async move {
                match (request.uri().path(), fault) {
                    (JUDGE, JudgeFault::Fails) => {
                        return Ok(Status::internal("a fault").into_http());
                    }
                    (JUDGE, JudgeFault::Slow) => sleep(delay).await,
                    _ => {}
                }
                rules.oneshot(request).await
            }
        });
        let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into())?.with_nodelay(Some(true));
        let (address, (stop, stopped)) = (incoming.local_addr()?, oneshot::channel());
        let stopped = async { drop(stopped.await) };
        let serving = Server::builder().serve_with_incoming_shutdown(forward, incoming, stopped);
        Ok(Self { address, stop, serving: tokio::spawn(serving) })
    }

    /// Answers the calls that it holds, and has its callers connect anew.
    pub async fn stop(self) -> Result {
        drop(self.stop);
        let drained = timeout(DRAIN_TIMEOUT, self.serving).await;
        Ok(drained.map_err(|_| "a call to the rules is stuck")???)
    }
}
