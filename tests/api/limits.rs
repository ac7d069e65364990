//! Past a limit, a call is refused with its own reason, and others go on.

use std::time::Duration;

use futures_util::future::join_all;
use futures_util::stream;
use teban_gateway::Scope;
use teban_proto::gateway::v1::*;
use teban_runtime::Running;
use tokio::task::JoinSet;
use tonic::body::Body;
use tonic::codegen::{Service, http};
use tonic::{Code, Status, Streaming};
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;
use tonic_types::StatusExt;

use crate::stack::*;

/// One more gateway for the stack, with the limits of a deployment unless `flags` set them.
async fn limited(stack: &Stack, flags: &[&str]) -> Running {
    let (rules, history) = (stack.rules.url(), stack.histories[0].url());
    gateway_with(&rules, &history, &stack.simulation.url(), flags).await
}

fn player(gateway: &Running, name: &str, scopes: &[Scope]) -> Caller {
    Caller::new(&gateway.url(), &token(name, scopes))
}

/// Gives the time to wait, if the refusal has one.
#[track_caller]
fn assert_limited<T: std::fmt::Debug>(result: Result<T, Status>, reason: &str) -> Option<Duration> {
    assert_refused(result, Code::ResourceExhausted, reason).get_details_retry_info()?.retry_delay
}

/// Takes all `permits` with calls whose message never comes, and requires that one more call is
/// refused. Dropping the result ends the calls.
async fn fill(caller: &Caller, call: &str, permits: usize, reason: &str) -> JoinSet<Status> {
    let mut calls = JoinSet::new();
    for _ in 0..=permits {
        let silence = axum::body::Body::from_stream(stream::pending::<Result<Vec<u8>, Status>>());
        let request = http::Request::post(format!("/teban.gateway.v1.{call}"));
        let request = request.header("content-type", "application/grpc");
        let request = request.body(Body::new(silence)).unwrap();
        let mut connection = caller.0.clone();
        calls.spawn(async move {
            std::future::poll_fn(|context| connection.poll_ready(context)).await.unwrap();
            Status::from_header_map(connection.call(request).await.unwrap().headers()).unwrap()
        });
    }
    let refusal = calls.join_next().await.unwrap().unwrap();
    assert!(assert_limited::<()>(Err(refusal), reason).is_some());
    calls
}

async fn watch(caller: &Caller, id: &str) -> Result<Streaming<WatchMatchResponse>, Status> {
    let request = WatchMatchRequest { match_id: id.to_owned(), ..Default::default() };
    Ok(caller.matches().watch_match(request).await?.into_inner())
}

async fn list_games(caller: &Caller) -> Result<(), Status> {
    caller.matches().list_games(ListGamesRequest {}).await.map(drop)
}

async fn playout(caller: &Caller) -> Result<(), Status> {
    let subject = Some(Subject { game: "blokus".into(), ..Default::default() });
    let request = RunPlayoutsRequest { subject, playouts: 1, seed: 0 };
    caller.simulation().run_playouts(request).await.map(drop)
}

#[tokio::test]
async fn a_message_past_the_set_size_is_refused_with_no_time_to_retry() {
    let stack = Stack::start().await;
    let gateway = limited(&stack, &["--max-message-bytes=1000"]).await;
    let caller = player(&gateway, "p0", &[]);
    let id = caller.classic().await;
    let refusal = caller.play(&id, &"a".repeat(1000)).await;
    assert_eq!(assert_limited(refusal, "MESSAGE_TOO_LARGE"), None);
}

#[tokio::test]
async fn a_rate_limited_player_is_told_when_to_retry_and_holds_nobody_else_up() {
    let stack = Stack::start().await;
    let gateway = limited(&stack, &["--max-player-rate=1"]).await;
    let fast = player(&gateway, "p0", &[]);
    let refusal = loop {
        if let refusal @ Err(_) = list_games(&fast).await {
            break refusal;
        }
    };
    let wait = assert_limited(refusal, "RATE_LIMITED").unwrap();
    assert!(wait <= Duration::from_secs(1));
    list_games(&player(&gateway, "p1", &[])).await.unwrap();
    for scope in [Scope::Host, Scope::Feed] {
        let trusted = player(&gateway, "p0", &[scope]);
        assert!(join_all([(); 20].map(|()| list_games(&trusted))).await.iter().all(Result::is_ok));
    }
    tokio::time::sleep(wait).await;
    list_games(&fast).await.unwrap();
}

#[tokio::test]
async fn a_stream_counts_for_its_player_and_the_gateway_until_it_is_left() {
    let stack = Stack::start().await;
    let gateway = limited(&stack, &["--max-player-streams=1", "--max-streams=3"]).await;
    let (caller, host) = (player(&gateway, "p0", &[]), player(&gateway, "p0", &[Scope::Host]));
    let id = caller.classic().await;
    let first = watch(&caller, &id).await.unwrap();
    assert!(assert_limited(watch(&caller, &id).await, "PLAYER_STREAM_LIMIT").is_some());
    let _others = (watch(&host, &id).await.unwrap(), watch(&host, &id).await.unwrap());
    assert!(assert_limited(host.events_after("").await, "TOO_MANY_STREAMS").is_some());
    caller.play(&id, "a20").await.unwrap();
    drop(first);
    retry_while(Code::ResourceExhausted, async || watch(&caller, &id).await).await;
}

#[tokio::test]
async fn a_full_gateway_sheds_calls_before_it_reads_a_token_and_stays_healthy() {
    let stack = Stack::start().await;
    let gateway = limited(&stack, &["--max-calls=2"]).await;
    let (host, anonymous) =
        (player(&gateway, "h", &[Scope::Host]), Caller::new(&gateway.url(), ""));
    let id = host.classic().await;
    let moves = fill(&host, "MatchService/SubmitAction", 2, "OVERLOADED").await;
    let _reads = fill(&host, "MatchService/GetMatch", 2, "OVERLOADED").await;
    assert_limited(anonymous.play(&id, "a20").await, "OVERLOADED");
    HealthClient::new(anonymous.0).check(HealthCheckRequest::default()).await.unwrap();
    drop(moves);
    retry_while(Code::ResourceExhausted, async || host.play(&id, "a20").await).await;
}

#[tokio::test]
async fn no_other_class_of_call_takes_the_permit_of_a_move() {
    let stack = Stack::start().await;
    let gateway = limited(&stack, &["--max-calls=1", "--max-streams=1"]).await;
    let host = player(&gateway, "h", &[Scope::Host]);
    let id = host.classic().await;
    let _held = [
        fill(&host, "SimulationService/RunPlayouts", 1, "OVERLOADED").await,
        fill(&host, "MatchService/ImportMatch", 1, "OVERLOADED").await,
        fill(&host, "MatchService/ListMatches", 1, "OVERLOADED").await,
        fill(&host, "MatchService/WatchMatch", 1, "TOO_MANY_STREAMS").await,
    ];
    host.play(&id, "a20").await.unwrap();
}

#[tokio::test]
async fn one_player_cannot_take_every_permit() {
    let stack = Stack::start().await;
    let gateway = limited(&stack, &["--max-player-calls=4"]).await;
    let (greedy, other) = (player(&gateway, "p1", &[]), player(&gateway, "p0", &[]));
    let held = [
        fill(&greedy, "SimulationService/RunSkills", 2, "PLAYER_JOB_LIMIT").await,
        fill(&greedy, "MatchService/SubmitAction", 4, "PLAYER_CALL_LIMIT").await,
        fill(&greedy, "MatchService/ImportMatch", 1, "PLAYER_CALL_LIMIT").await,
    ];
    assert_limited(playout(&greedy).await, "PLAYER_JOB_LIMIT");
    playout(&other).await.unwrap();
    other.play(&other.classic().await, "a20").await.unwrap();
    drop(held);
    retry_while(Code::ResourceExhausted, async || playout(&greedy).await).await;
}

#[tokio::test]
async fn a_full_simulation_queue_gives_a_time_to_retry() {
    let stack = Stack::start().await;
    let full = teban_simulation::start(config(&["--max-jobs=0"])).await.unwrap();
    let gateway = gateway(&stack.rules.url(), &stack.histories[0].url(), &full.url()).await;
    let refusal = playout(&player(&gateway, "p0", &[])).await;
    assert!(assert_limited(refusal, "SIMULATION_BUSY").is_some());
}

#[tokio::test]
async fn a_burst_of_creations_stops_at_the_limit_until_a_match_ends() {
    let stack = Stack::start().await;
    let gateway = limited(&stack, &["--max-open-matches=3"]).await;
    let caller = player(&gateway, "p0", &[]);
    let request = |id: usize| CreateMatchRequest {
        request_id: id.to_string(),
        ..new_match("blokus", "duo", 2)
    };
    let answers = join_all((0..12).map(|id| caller.create(request(id)))).await;
    let (created, refused): (Vec<_>, Vec<_>) =
        answers.into_iter().enumerate().partition(|(_, answer)| answer.is_ok());
    assert_eq!(created.len(), 3);
    for (_, refusal) in refused {
        assert_eq!(assert_limited(refusal, "OPEN_MATCH_LIMIT"), None);
    }
    let (id, first) = (created[0].0, created[0].1.as_ref().unwrap());
    assert_eq!(&caller.create(request(id)).await.unwrap(), first);
    player(&gateway, "p1", &[]).classic().await;

    stack.host(0).play_out(&first.match_id).await;
    caller.classic().await;
    assert_limited(caller.create(request(99)).await, "OPEN_MATCH_LIMIT");
    player(&gateway, "p0", &[Scope::Host]).classic().await;
}
