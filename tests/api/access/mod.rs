mod call;
mod preconditions;
mod private;
mod table;

use std::time::Duration;

use futures_util::TryStreamExt;
use jsonwebtoken::{EncodingKey, Header};
use serde_json::json;
use teban_gateway::Scope;
use teban_proto::gateway::v1::*;
use teban_proto::history::v1::history_service_client::HistoryServiceClient;
use teban_proto::rules::v1::rules_service_client::RulesServiceClient;
use teban_proto::simulation::v1::simulation_service_client::SimulationServiceClient;
use teban_proto::{history, rules, simulation};
use teban_runtime::Secret;
use tonic::Code;

use crate::stack::*;

fn signed(claims: serde_json::Value) -> String {
    let key = EncodingKey::from_secret(JWT_SECRET.as_bytes()).unwrap();
    jsonwebtoken::encode(&Header::default(), &claims, &key).unwrap()
}

#[tokio::test]
async fn a_call_needs_a_valid_token() {
    let stack = Stack::start().await;
    let other_secret = Secret::new("some-other-servers-secret").unwrap();
    let forged = teban_gateway::issue_token(&other_secret, "p0", &[], Duration::from_secs(60));
    let valid = token("p0", &[]);
    let unsigned = format!("eyJhbGciOiJub25lIn0.{}.", valid.split('.').nth(1).unwrap());
    let far = 4_000_000_000u64;
    for (token, reason) in [
        (String::new(), "TOKEN_MISSING"),
        ("nonsense".to_owned(), "TOKEN_INVALID"),
        (SERVICE_SECRET.to_owned(), "TOKEN_INVALID"),
        (forged.unwrap(), "TOKEN_INVALID"),
        (unsigned, "TOKEN_INVALID"),
        (signed(json!({"sub": "p0"})), "TOKEN_INVALID"),
        (signed(json!({"exp": far})), "TOKEN_INVALID"),
        (signed(json!({"sub": "p0", "exp": far, "nbf": far})), "TOKEN_INVALID"),
        (signed(json!({"sub": "p0", "exp": 1})), "TOKEN_EXPIRED"),
    ] {
        let caller = Caller::new(&stack.gateways[0].url(), &token);
        assert_refused(
            caller.create(new_match("blokus", "", 4)).await,
            Code::Unauthenticated,
            reason,
        );
    }
    assert_eq!(stack.log().await, []);
}

#[tokio::test]
async fn only_the_holder_of_the_seat_to_move_or_a_host_may_act() {
    let stack = Stack::start().await;
    let id = stack.host(0).classic().await;
    let for_seat = |seat| SubmitActionRequest { seat: Some(seat), ..submission(&id, "", "a20") };
    let reader = Caller::new(&stack.gateways[0].url(), &token("job", &[Scope::Feed]));
    let (second, host) = (stack.player(0, "p1"), stack.host(0));
    assert_refused(reader.play(&id, "a20").await, Code::PermissionDenied, "NOT_A_PLAYER");
    assert_refused(second.submit(for_seat(0)).await, Code::PermissionDenied, "NOT_YOUR_SEAT");
    assert_refused(second.play(&id, "1:a20").await, Code::FailedPrecondition, "NOT_YOUR_TURN");
    assert_refused(host.submit(for_seat(1)).await, Code::FailedPrecondition, "NOT_YOUR_TURN");
    assert_refused(host.submit(for_seat(4)).await, Code::InvalidArgument, "INVALID_SEAT");
    assert_eq!(host.submit(for_seat(0)).await.unwrap().events[0].actor, "host");
    assert_eq!(second.play(&id, "t20").await.unwrap().version, 3);
}

#[tokio::test]
async fn the_feed_needs_its_scope() {
    let stack = Stack::start().await;
    let read = async |token: String| {
        let caller = Caller::new(&stack.gateways[0].url(), &token);
        caller.feed().read_feed(ReadFeedRequest::default()).await
    };
    let scoped = |scope| signed(json!({"sub": "job", "exp": 4_000_000_000u64, "scope": scope}));
    assert_refused(read(token("p0", &[])).await, Code::PermissionDenied, "SCOPE_REQUIRED");
    assert_refused(
        read(scoped(json!("feeder hosts"))).await,
        Code::PermissionDenied,
        "SCOPE_REQUIRED",
    );
    assert!(read(scoped(json!("openid feed"))).await.is_ok());
    assert!(read(scoped(json!(["host"]))).await.is_ok());
}

#[tokio::test]
async fn the_inner_services_refuse_callers_without_the_service_credential() {
    let stack = Stack::start().await;
    for shown in [String::new(), token("host", &[Scope::Host]), SERVICE_SECRET[1..].to_owned()] {
        let to = |url: String| Caller::new(&url, &shown).0;
        let mut rules = RulesServiceClient::new(to(stack.rules.url()));
        let mut history = HistoryServiceClient::new(to(stack.histories[0].url()));
        let mut simulation = SimulationServiceClient::new(to(stack.simulation.url()));
        for answer in [
            rules.list_games(rules::v1::ListGamesRequest {}).await.map(drop),
            history.append(history::v1::AppendRequest::default()).await.map(drop),
            simulation.run_playouts(simulation::v1::RunPlayoutsRequest::default()).await.map(drop),
        ] {
            assert_refused(answer, Code::Unauthenticated, "INVALID_SERVICE_CREDENTIAL");
        }
    }
}

#[tokio::test]
async fn a_stream_ends_when_its_token_does_and_the_token_is_not_remembered() {
    let stack = Stack::start().await;
    let match_id = stack.host(0).classic().await;
    // With the leeway for clocks, this has four seconds left.
    let exp = jsonwebtoken::get_current_timestamp() - 1;
    let token = signed(json!({"sub": "job", "exp": exp, "scope": "feed"}));
    let caller = Caller::new(&stack.gateways[0].url(), &token);
    let watch = async {
        let request = WatchMatchRequest { match_id, ..Default::default() };
        let pages = caller.matches().watch_match(request).await.unwrap().into_inner();
        pages.try_collect::<Vec<_>>().await
    };
    let feed = async {
        let request = ReadFeedRequest { follow: true, ..Default::default() };
        let pages = caller.feed().read_feed(request).await.unwrap().into_inner();
        pages.try_collect::<Vec<_>>().await
    };
    let both = tokio::time::timeout(Duration::from_secs(60), async { tokio::join!(watch, feed) });
    let (watch, feed) = both.await.expect("the streams to end");
    for ending in [watch.map(drop), feed.map(drop), caller.events_after("").await.map(drop)] {
        assert_refused(ending, Code::Unauthenticated, "TOKEN_EXPIRED");
    }
}
