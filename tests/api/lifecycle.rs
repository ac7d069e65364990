//! Health, reflection, deadlines and stopping.

use std::convert::Infallible;
use std::task::{Context, Poll};
use std::time::Duration;

use teban_gateway::Scope;
use teban_proto::game::v1::Budget;
use teban_proto::gateway::v1::*;
use teban_proto::simulation::v1 as simulation;
use teban_proto::simulation::v1::simulation_service_server::SERVICE_NAME;
use teban_runtime::{Deadline, Reply, Running, Server, ServerConfig};
use tokio::sync::{mpsc, oneshot};
use tonic::body::Body;
use tonic::codegen::{BoxFuture, Service, http};
use tonic::server::{Grpc, NamedService, UnaryService};
use tonic::{Code, Request, Response, Status, Streaming};
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;
use tonic_reflection::pb::v1::ServerReflectionRequest;
use tonic_reflection::pb::v1::server_reflection_client::ServerReflectionClient;
use tonic_reflection::pb::v1::server_reflection_request::MessageRequest;
use tonic_reflection::pb::v1::server_reflection_response::MessageResponse;

use crate::stack::*;

async fn reflected_services(anonymous: &Caller) -> Vec<String> {
    let message_request = Some(MessageRequest::ListServices(String::new()));
    let ask = futures_util::stream::iter([ServerReflectionRequest {
        host: String::new(),
        message_request,
    }]);
    let answers =
        ServerReflectionClient::new(anonymous.0.clone()).server_reflection_info(ask).await;
    let answer = answers.unwrap().into_inner().message().await.unwrap().unwrap();
    let Some(MessageResponse::ListServicesResponse(list)) = answer.message_response else {
        panic!("no list of services");
    };
    list.service
        .into_iter()
        .map(|service| service.name)
        .filter(|name| name.starts_with("teban"))
        .collect()
}

#[tokio::test]
async fn every_service_has_health_and_reflection_with_no_credential() {
    let stack = Stack::start().await;
    let services = [
        (&stack.gateways[0], 4),
        (&stack.rules, 1),
        (&stack.histories[0], 1),
        (&stack.simulation, 1),
    ];
    for (service, count) in services {
        let anonymous = Caller::new(&service.url(), "");
        let names = reflected_services(&anonymous).await;
        assert_eq!(names.len(), count, "{names:?}");
        for service in names.into_iter().chain([String::new()]) {
            let health =
                HealthClient::new(anonymous.0.clone()).check(HealthCheckRequest { service }).await;
            assert_eq!(health.unwrap().into_inner().status(), ServingStatus::Serving);
        }
    }
}

/// A simulation service that reports each call's time left, and answers only when told to.
#[derive(Clone)]
struct Held(mpsc::UnboundedSender<HeldCall>);

type HeldCall = (Option<Duration>, oneshot::Sender<()>);

impl NamedService for Held {
    const NAME: &str = SERVICE_NAME;
}

impl Service<http::Request<Body>> for Held {
    type Response = http::Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<Self::Response, Infallible>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: http::Request<Body>) -> Self::Future {
        let held = self.clone();
        Box::pin(async move {
            if !request.uri().path().ends_with("/RunPlayouts") {
                return Ok(Status::unimplemented("only playouts are held").into_http());
            }
            Ok(Grpc::new(tonic_prost::ProstCodec::default()).unary(Playouts(held), request).await)
        })
    }
}

struct Playouts(Held);

impl UnaryService<simulation::RunPlayoutsRequest> for Playouts {
    type Response = simulation::RunPlayoutsResponse;
    type Future = BoxFuture<Response<Self::Response>, Status>;

    fn call(&mut self, _: Request<simulation::RunPlayoutsRequest>) -> Self::Future {
        let (release, released) = oneshot::channel();
        let Self(Held(report)) = self;
        report.send((Deadline::current().map(Deadline::remaining), release)).unwrap();
        Box::pin(async move {
            released.await.unwrap();
            Ok(Response::new(simulation::RunPlayoutsResponse { playouts: 7, ..Default::default() }))
        })
    }
}

/// A gateway in front of a held simulation service.
async fn held(stack: &Stack) -> (Running, Running, mpsc::UnboundedReceiver<HeldCall>) {
    #[derive(clap::Parser)]
    struct Flags {
        #[arg(long)]
        listen: std::net::SocketAddr,
        #[command(flatten)]
        server: ServerConfig,
    }
    let (flags, (report, calls)) = (config::<Flags>(&[]), mpsc::unbounded_channel());
    let server = Server::bind(flags.listen, &flags.server).unwrap();
    let server = server.with(Held(report));
    let service = server.serve(simulation::DESCRIPTORS, flags.server.service_secret).await.unwrap();
    (gateway(&stack.rules.url(), &stack.histories[0].url(), &service.url()).await, service, calls)
}

fn playouts(
    gateway: &Running,
    timeout: Option<&str>,
) -> tokio::task::JoinHandle<Reply<RunPlayoutsResponse>> {
    let subject = Some(Subject { game: "blokus".into(), ..Default::default() });
    let mut request = Request::new(RunPlayoutsRequest { subject, ..Default::default() });
    if let Some(timeout) = timeout {
        request.metadata_mut().insert("grpc-timeout", timeout.parse().unwrap());
    }
    let caller = Caller::new(&gateway.url(), &token("p0", &[]));
    tokio::spawn(async move { caller.simulation().run_playouts(request).await })
}

#[tokio::test]
async fn a_deadline_is_passed_on_and_a_callers_leaving_too() {
    let stack = Stack::start().await;
    let (gateway, _service, mut calls) = held(&stack).await;
    let _without_deadline = playouts(&gateway, None);
    let (time_left, _release) = calls.recv().await.unwrap();
    assert_eq!(time_left, None);

    let call = playouts(&gateway, Some("1H"));
    let (time_left, mut release) = calls.recv().await.unwrap();
    assert!((3000..3600).contains(&time_left.unwrap().as_secs()), "{time_left:?}");
    call.abort();
    release.closed().await;
}

/// tonic's client does not time a stream's body, so only the server can end these.
#[tokio::test]
async fn a_deadline_ends_every_kind_of_stream() {
    fn brief<T>(message: T) -> Request<T> {
        let mut request = Request::new(message);
        request.set_timeout(Duration::from_secs(1));
        request
    }
    /// On a busy machine the deadline may pass before the stream has opened.
    async fn end_of<T>(open: impl AsyncFn() -> Reply<Streaming<T>>) -> Result<(), Status> {
        for _ in 0..60 {
            let Ok(mut stream) = open().await.map(Response::into_inner) else { continue };
            while stream.message().await?.is_some() {}
            return Ok(());
        }
        panic!("the stream never opened");
    }
    let stack = Stack::start().await;
    let caller = Caller::new(&stack.gateways[0].url(), &token("p0", &[Scope::Feed]));
    let watch = WatchMatchRequest { match_id: caller.classic().await, ..Default::default() };
    let feed = ReadFeedRequest { follow: true, ..Default::default() };
    let analysis = AnalyzeRequest {
        subject: Some(Subject { game: "blokus".into(), ..Default::default() }),
        budget: Some(Budget { nodes: 1_000_000_000, ..Default::default() }),
        ..Default::default()
    };
    let ends = [
        end_of(async || caller.matches().watch_match(brief(watch.clone())).await).await,
        end_of(async || caller.players().watch_player(brief(WatchPlayerRequest::default())).await)
            .await,
        end_of(async || caller.feed().read_feed(brief(feed.clone())).await).await,
        end_of(async || caller.simulation().analyze(brief(analysis.clone())).await).await,
    ];
    for end in ends {
        assert_refused(end, Code::DeadlineExceeded, "DEADLINE_EXCEEDED");
    }
}

#[tokio::test]
async fn a_stop_ends_streams_and_finishes_the_calls_in_progress() {
    let stack = Stack::start().await;
    let (gateway, _service, mut calls) = held(&stack).await;
    let caller = Caller::new(&gateway.url(), &token("p0", &[]));
    let request = WatchMatchRequest { match_id: caller.classic().await, ..Default::default() };
    let mut watch = caller.matches().watch_match(request).await.unwrap().into_inner();
    let call = playouts(&gateway, None);
    let (_, release) = calls.recv().await.unwrap();

    let stopped = tokio::spawn(gateway.stop());
    let end = loop {
        match watch.message().await {
            Ok(Some(_)) => {}
            end => break end,
        }
    };
    assert_refused(end, Code::Unavailable, "SHUTTING_DOWN");
    release.send(()).unwrap();
    assert_eq!(call.await.unwrap().unwrap().into_inner().playouts, 7);
    stopped.await.unwrap();
}
