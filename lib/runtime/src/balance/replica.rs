//! One address of a service.

use std::net::SocketAddr;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use http::header::AUTHORIZATION;
use http::{Request, Response, Uri};
use tonic::body::Body;
use tonic::transport::{Channel, Endpoint};
use tonic::{Code, Status};
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;
use tower::ServiceExt;

use super::dial::{self, Tls};
use crate::server::STREAMS_PER_CONNECTION;
use crate::{tunnel, without_details};

const CHECK_TIMEOUT: Duration = Duration::from_secs(1);

/// The bytes that a stream with a slow reader may buffer. The connection's window has room for
/// every stream to buffer that much, so none can stall another.
const STREAM_WINDOW: u32 = 96 << 10;
const CONNECTION_WINDOW: u32 = STREAM_WINDOW * STREAMS_PER_CONNECTION;

/// Each frame of an answer costs system calls, and the default is 16 KiB.
const FRAME_BYTES: u32 = 256 << 10;

/// Behind a mesh, one address stands for many replicas. With several tunnels, the mesh can still
/// spread the load.
const TUNNELS: usize = 8;

/// Which connection a call takes. Streams have their own, so a move never queues behind their data.
#[derive(Clone, Copy, Debug)]
pub enum Route {
    Calls,
    Streams,
    /// Streams inside the `Tunnel` calls of this service.
    Tunnelled(&'static str),
}

#[derive(Debug)]
pub struct Replica {
    pub address: SocketAddr,
    calls: Channel,
    streams: Channel,
    tunnel_endpoint: Endpoint,
    tunnels: OnceLock<[Channel; TUNNELS]>,
    next_tunnel: AtomicUsize,
    ready: AtomicBool,
}

impl Replica {
    /// Calls carry the scheme and authority of `url`, because a mesh routes by them.
    pub fn new(url: &Uri, address: SocketAddr, tls: Option<&Tls>) -> Self {
        // Pings find a frozen peer, which a call with no deadline would wait on for ever.
        let calls = Endpoint::from_static("http://dialled-by-address")
            .origin(url.clone())
            .max_frame_size(FRAME_BYTES)
            .http2_keep_alive_interval(Duration::from_secs(5))
            .keep_alive_timeout(Duration::from_secs(5));
        let streams = (calls.clone().initial_stream_window_size(STREAM_WINDOW))
            .initial_connection_window_size(CONNECTION_WINDOW);
        Self {
            address,
            calls: dial::channel(&calls, address, tls.cloned()),
            streams: dial::channel(&streams, address, tls.cloned()),
            // Pings also keep a proxy from ending a tunnel that is idle.
            tunnel_endpoint: streams.keep_alive_while_idle(true),
            tunnels: OnceLock::new(),
            next_tunnel: AtomicUsize::new(0),
            ready: AtomicBool::new(false),
        }
    }

    /// Whether it passed its last health check, and no call to it has failed in transport since.
    pub fn is_ready(&self) -> bool {
        self.ready.load(Relaxed)
    }

    pub async fn send(
        &self,
        route: Route,
        request: Request<Body>,
    ) -> Result<Response<Body>, Status> {
        let channel = match route {
            Route::Calls => self.calls.clone(),
            Route::Streams => self.streams.clone(),
            Route::Tunnelled(service) => self.tunnel(service, &request),
        };
        channel.oneshot(request).await.map_err(|error| {
            self.ready.store(false, Relaxed);
            Status::from_error(error.into())
        })
    }

    /// A tunnel sends the same credential as the calls inside it.
    fn tunnel(&self, service: &'static str, request: &Request<Body>) -> Channel {
        let new_tunnel = |_| {
            let authorization = request.headers().get(AUTHORIZATION).cloned();
            let outer = self.streams.clone();
            let open = move || tunnel::open(outer.clone(), service, authorization.clone());
            dial::lazy(&self.tunnel_endpoint, open)
        };
        let tunnels = self.tunnels.get_or_init(|| std::array::from_fn(new_tunnel));
        tunnels[self.next_tunnel.fetch_add(1, Relaxed) % TUNNELS].clone()
    }

    pub async fn check(&self) {
        let mut health = HealthClient::new(self.calls.clone().map_response(without_details));
        let check = health.check(HealthCheckRequest::default());
        let ready = match tokio::time::timeout(CHECK_TIMEOUT, check).await {
            Ok(Ok(answer)) => answer.get_ref().status() == ServingStatus::Serving,
            // A third party's rules service need not offer health checks.
            Ok(Err(status)) => matches!(
                status.code(),
                Code::Unimplemented
                    | Code::NotFound
                    | Code::Unauthenticated
                    | Code::PermissionDenied
            ),
            Err(_) => false,
        };
        if self.ready.swap(ready, Relaxed) != ready {
            tracing::debug!(address = %self.address, ready, "a replica's health changed");
        }
    }
}
