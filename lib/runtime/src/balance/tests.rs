use std::collections::BTreeSet;
use std::convert::Infallible;
use std::future::{pending, ready};
use std::sync::Mutex;
use std::task::{Context, Poll};

use clap::Parser;
use futures_util::future::BoxFuture;
use futures_util::{FutureExt, StreamExt, stream};
use http_body_util::StreamBody;
use tokio::net::{TcpListener, TcpSocket};
use tonic::codegen::Bytes;
use tonic::{Code, Streaming};
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;
use tonic_prost::ProstCodec;

use super::*;
use crate::{Running, Server, ServerConfig, Tunnels};

const SECRET: &str = "a-secret-for-tests";
const TUNNELLED: Route = Route::Tunnelled("test.Named");
const ANY_PORT: &str = "127.0.0.1:0";

/// Answers with its name and the request's authority. The response to `Flood` never ends. The one
/// named `frozen` never answers `Tunnel`, like a proxy in front of a frozen replica.
#[derive(Clone)]
struct Named(&'static str, Tunnels);

impl tonic::server::NamedService for Named {
    const NAME: &str = "test.Named";
}

impl tower::Service<Request<Body>> for Named {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response<Body>, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let head = (Response::builder().header("name", self.0))
            .header("authority", request.uri().authority().unwrap().as_str());
        let frame = || Ok::<_, Status>(http_body::Frame::data(Bytes::from_static(&[0; 8192])));
        let body = match request.uri().path() {
            "/test.Named/Flood" => Body::new(StreamBody::new(stream::repeat_with(frame))),
            "/test.Named/Tunnel" if self.0 == "frozen" => return pending().boxed(),
            "/test.Named/Tunnel" => return tunnel(self.1.clone(), request).map(Ok).boxed(),
            _ => request.into_body(),
        };
        ready(Ok(head.body(body).unwrap())).boxed()
    }
}

async fn tunnel(tunnels: Tunnels, request: Request<Body>) -> Response<Body> {
    let accept = tower::service_fn(move |request: tonic::Request<Streaming<Bytes>>| {
        ready(Ok(tonic::Response::new(tunnels.accept(request.into_inner()).map(Ok))))
    });
    tonic::server::Grpc::new(ProstCodec::<Bytes, Bytes>::default()).streaming(accept, request).await
}

async fn start(name: &'static str, address: &str, flags: &[&str]) -> Running {
    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        server: ServerConfig,
    }
    let config = Flags::parse_from([&["test", "--service-secret", SECRET], flags].concat()).server;
    let server = Server::bind(address.parse().unwrap(), &config).unwrap();
    let named = Named(name, server.tunnels());
    server
        .with(named)
        .serve(teban_proto::rules::v1::DESCRIPTORS, config.service_secret)
        .await
        .unwrap()
}

/// What the name resolves to, `None` being a failure, and how often it has been looked up.
type Dns = Arc<Mutex<(Option<Vec<SocketAddr>>, usize)>>;

fn balancer(addresses: &[SocketAddr]) -> (Balancer, Dns) {
    let dns = Arc::new(Mutex::new((Some(addresses.to_vec()), 0)));
    let asked = dns.clone();
    let balancer = Balancer::new(Uri::from_static("http://service.test:7701"), None, move || {
        let (addresses, lookups) = &mut *asked.lock().unwrap();
        *lookups += 1;
        ready(addresses.clone().ok_or_else(|| io::Error::other("no answer")))
    });
    (balancer, dns)
}

fn request(method: &str) -> Request<Body> {
    let head = Request::post(format!("/test.Named/{method}"));
    let body = Body::new(Full::new(Bytes::from_static(b"message")));
    head.header("authorization", format!("Bearer {SECRET}")).body(body).unwrap()
}

async fn call(balancer: &Balancer, route: Route) -> Result<String, Status> {
    let (head, body) = balancer.send(route, request("Echo")).await?.into_parts();
    assert_eq!(head.headers["authority"], "service.test:7701");
    assert_eq!(body.collect().await?.to_bytes(), "message");
    Ok(head.headers["name"].to_str().unwrap().to_owned())
}

async fn until(condition: impl AsyncFn() -> bool) {
    let wait = async {
        while !condition().await {
            sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(Duration::from_secs(60), wait).await.expect("the condition never held");
}

/// No call may fail meanwhile.
async fn until_served_by(balancer: &Balancer, expected: &[&str]) {
    until(async || {
        let mut names = BTreeSet::new();
        for _ in 0..8 {
            names.insert(call(balancer, Route::Calls).await.unwrap());
        }
        names.iter().eq(expected)
    })
    .await;
}

/// A port that is ours, and refuses connections.
fn closed_port() -> (TcpSocket, SocketAddr) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_reuseaddr(true).unwrap();
    socket.bind(ANY_PORT.parse().unwrap()).unwrap();
    let address = socket.local_addr().unwrap();
    (socket, address)
}

#[tokio::test]
async fn calls_follow_the_names_addresses_and_outlive_a_failed_lookup() {
    let (a, b) = (start("a", ANY_PORT, &[]).await, start("b", ANY_PORT, &[]).await);
    let (balancer, dns) = balancer(&[a.address()]);
    until_served_by(&balancer, &["a"]).await;
    dns.lock().unwrap().0 = Some(vec![a.address(), b.address()]);
    until_served_by(&balancer, &["a", "b"]).await;
    *dns.lock().unwrap() = (None, 0);
    until(async || dns.lock().unwrap().1 > 0).await;
    until_served_by(&balancer, &["a", "b"]).await;
    dns.lock().unwrap().0 = Some(vec![b.address()]);
    until_served_by(&balancer, &["b"]).await;
    drop(balancer);
    until(async || Arc::strong_count(&dns) == 1).await;
}

#[tokio::test]
async fn a_replica_that_stops_refuses_or_hangs_up_fails_no_call() {
    let (a, b) = (start("a", ANY_PORT, &[]).await, start("b", ANY_PORT, &[]).await);
    let closing = TcpListener::bind(ANY_PORT).await.unwrap();
    let (_closed, refusing) = closed_port();
    let (balancer, _) =
        balancer(&[refusing, closing.local_addr().unwrap(), a.address(), b.address()]);
    tokio::spawn(async move { while closing.accept().await.is_ok() {} });
    until_served_by(&balancer, &["a", "b"]).await;
    tokio::join!(a.stop(), until_served_by(&balancer, &["b"]));
}

#[tokio::test]
async fn a_draining_replica_is_live_and_serving_but_passed_over() {
    let a = start("a", ANY_PORT, &["--drain-seconds=600", "--probe-listen", ANY_PORT]).await;
    let b = start("b", ANY_PORT, &[]).await;
    let ((both, _), (only_a, _)) =
        (balancer(&[a.address(), b.address()]), balancer(&[a.address()]));
    let probes = tonic::transport::Endpoint::new(format!("http://{}", a.probe_address().unwrap()));
    let probes = HealthClient::new(probes.unwrap().connect_lazy());
    let probe = async |service: &str| {
        let request = HealthCheckRequest { service: service.into() };
        probes.clone().check(request).await.unwrap().into_inner().status()
    };
    until_served_by(&both, &["a", "b"]).await;
    assert_eq!(probe("").await, ServingStatus::Serving);

    tokio::spawn(a.stop());
    until_served_by(&both, &["b"]).await;
    until_served_by(&only_a, &["a"]).await;
    assert_eq!(probe("").await, ServingStatus::NotServing);
    assert_eq!(probe("test.Named").await, ServingStatus::NotServing);
    assert_eq!(probe("liveness").await, ServingStatus::Serving);
}

#[tokio::test]
async fn with_no_replica_a_call_is_unavailable_until_one_is_back() {
    let ((_first, first), (_second, second)) = (closed_port(), closed_port());
    for addresses in [&[][..], &[first], &[first, second]] {
        let refusal = call(&balancer(addresses).0, Route::Calls).await.unwrap_err();
        assert_eq!(refusal.code(), Code::Unavailable, "{refusal}");
    }
    let (balancer, _) = balancer(&[first, second]);
    call(&balancer, Route::Calls).await.unwrap_err();
    let _back = start("back", &second.to_string(), &[]).await;
    assert_eq!(call(&balancer, Route::Calls).await.unwrap(), "back");
}

#[tokio::test(start_paused = true)]
async fn calls_to_a_silent_address_share_one_time_out() {
    let silent = TcpListener::bind(ANY_PORT).await.unwrap();
    let tls = (
        crate::tls::trusting(rustls::RootCertStore::empty()).unwrap(),
        "service.test".try_into().unwrap(),
    );
    let url = Uri::from_static("https://service.test");
    let replica = Replica::new(&url, silent.local_addr().unwrap(), Some(&tls));
    let began = Instant::now();
    for answer in join_all((0..100).map(|_| replica.send(Route::Calls, request("Echo")))).await {
        assert_eq!(answer.unwrap_err().code(), Code::Unavailable);
    }
    assert!(began.elapsed() < Duration::from_secs(3), "on the paused clock");
}

#[tokio::test]
async fn unread_streams_hold_up_neither_calls_nor_other_streams() {
    let a = start("a", ANY_PORT, &[]).await;
    let (balancer, _) = balancer(&[a.address()]);
    for route in [Route::Streams, TUNNELLED] {
        let floods = (0..300).map(|_| balancer.send(route, request("Flood")));
        let mut unread = futures_util::future::try_join_all(floods).await.unwrap();
        let others = async {
            // More than any window, so it ends only if the unread ones leave room.
            let mut read =
                http_body_util::Limited::new(unread.pop().unwrap().into_body(), 16 << 20);
            while read.frame().await.unwrap().is_ok() {}
            call(&balancer, route).await.unwrap();
            call(&balancer, Route::Calls).await.unwrap();
        };
        timeout(Duration::from_secs(60), others).await.unwrap();
    }
}

#[tokio::test]
async fn a_tunnel_that_nobody_answers_fails_its_calls() {
    let frozen = start("frozen", ANY_PORT, &[]).await;
    let (balancer, _) = balancer(&[frozen.address()]);
    let calls = join_all((0..100).map(|_| call(&balancer, TUNNELLED)));
    for answer in timeout(Duration::from_secs(20), calls).await.unwrap() {
        assert_eq!(answer.unwrap_err().code(), Code::Unavailable);
    }
}

#[tokio::test]
async fn an_aged_connection_is_retired_without_cutting_its_streams() {
    let a = start("a", ANY_PORT, &["--max-connection-age-seconds=1"]).await;
    let (front, target) = (TcpListener::bind(ANY_PORT).await.unwrap(), a.address());
    let (balancer, _) = balancer(&[front.local_addr().unwrap()]);
    let connections = Arc::new(AtomicUsize::new(0));
    let counted = connections.clone();
    tokio::spawn(async move {
        while let Ok((mut client, _)) = front.accept().await {
            counted.fetch_add(1, Relaxed);
            let mut server = tokio::net::TcpStream::connect(target).await.unwrap();
            tokio::spawn(
                async move { tokio::io::copy_bidirectional(&mut client, &mut server).await },
            );
        }
    });
    let mut flood = balancer.send(Route::Streams, request("Flood")).await.unwrap().into_body();
    until(async || call(&balancer, Route::Streams).await.is_ok() && connections.load(Relaxed) > 1)
        .await;
    for _ in 0..100 {
        flood.frame().await.unwrap().unwrap();
    }
}
