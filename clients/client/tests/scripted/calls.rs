use std::time::{Duration, Instant};

use teban_client::proto::gateway::v1::*;
use teban_client::{Client, Code};

use crate::gateway::Gateway;
use crate::gateway::Step::{self, Cut, Fail, Hang, RetryAfter, Send};

type Submissions = Gateway<SubmitActionRequest>;

fn stored() -> Step<SubmitActionResponse> {
    Send(SubmitActionResponse { version: 2, ..Default::default() })
}

#[tokio::test]
async fn a_write_of_unknown_outcome_is_repeated_with_the_same_request_id() {
    let busy = Fail(Code::Unavailable, "HISTORY_UNAVAILABLE");
    let gateway = Submissions::start(vec![vec![Cut], vec![busy], vec![Hang], vec![stored()]]).await;
    let client = gateway.client.clone().with_deadline(Duration::from_secs(1));
    assert_eq!(client.submit_action(Default::default()).await.unwrap().version, 2);
    let requests = gateway.requests();
    assert!(requests.len() >= 4 && !requests[0].request_id.is_empty());
    assert!(requests.iter().all(|request| *request == requests[0]));
}

#[tokio::test]
async fn each_write_gets_a_new_request_id_unless_it_has_one() {
    let gateway = Submissions::start(vec![vec![stored()]]).await;
    for request_id in ["", "", "mine"] {
        let request = SubmitActionRequest { request_id: request_id.into(), ..Default::default() };
        gateway.client.submit_action(request).await.unwrap();
    }
    let requests = gateway.requests();
    assert_ne!(requests[0].request_id, requests[1].request_id);
    assert_eq!(requests[2].request_id, "mine");
}

#[tokio::test]
async fn a_call_carries_its_token_and_a_deadline() {
    let gateway = Submissions::start(vec![vec![stored()]]).await;
    let client = gateway.client.with_token("other\n").unwrap().with_deadline(Duration::MAX);
    // Spawning also checks that a call's future is `Send`.
    let call = tokio::spawn(async move { client.submit_action(Default::default()).await });
    call.await.unwrap().unwrap();
    let headers = gateway.first_headers();
    assert_eq!(headers.get("authorization").unwrap(), "Bearer other");
    assert!(headers.contains_key("grpc-timeout"));
}

#[tokio::test]
async fn a_refusal_is_given_whole_and_not_repeated() {
    let refusal = Fail(Code::FailedPrecondition, "EDGE_CONTACT");
    let gateway = Submissions::start(vec![vec![refusal], vec![stored()]]).await;
    let error = gateway.client.submit_action(Default::default()).await.unwrap_err();
    assert_eq!(error.to_string(), "as scripted (EDGE_CONTACT)");
    assert_eq!((error.code, &*error.metadata["line"]), (Code::FailedPrecondition, "7"));
    assert_eq!(gateway.requests().len(), 1);
}

#[tokio::test]
async fn retries_end_with_the_last_error_when_the_retry_window_ends() {
    let busy: Step<SubmitActionResponse> = Fail(Code::Unavailable, "RULES_UNAVAILABLE");
    let gateway = Submissions::start(vec![vec![busy]]).await;
    let client = gateway.client.with_patience(Duration::from_millis(200));
    let error = client.submit_action(Default::default()).await.unwrap_err();
    assert_eq!((&*error.reason, error.is_transient()), ("RULES_UNAVAILABLE", true));
}

#[tokio::test]
async fn a_call_that_meets_a_limit_is_repeated_no_sooner_than_the_gateway_asks() {
    let wait = Duration::from_millis(300);
    let gateway = Submissions::start(vec![vec![RetryAfter(wait)], vec![stored()]]).await;
    let began = Instant::now();
    assert_eq!(gateway.client.submit_action(Default::default()).await.unwrap().version, 2);
    assert!(began.elapsed() >= wait);
}

#[tokio::test]
async fn a_limit_is_reported_at_once_if_its_wait_is_too_long_or_it_names_none() {
    let hour = Duration::from_secs(3600);
    let lasting = Fail(Code::ResourceExhausted, "OPEN_MATCH_LIMIT");
    for (step, wait) in [(RetryAfter(hour), Some(hour)), (lasting, None)] {
        let gateway = Submissions::start(vec![vec![step], vec![stored()]]).await;
        let error = gateway.client.submit_action(Default::default()).await.unwrap_err();
        assert_eq!((error.code, error.retry_after), (Code::ResourceExhausted, wait));
    }
}

#[tokio::test]
async fn an_answer_may_be_larger_than_four_mebibytes() {
    let large = ExportMatchResponse { content: vec![b'x'; 5 << 20], ..Default::default() };
    let gateway = Gateway::<ExportMatchRequest>::start(vec![vec![Send(large)]]).await;
    let answer = gateway.client.export_match(Default::default()).await.unwrap();
    assert_eq!(answer.content.len(), 5 << 20);
}

#[tokio::test]
async fn an_address_that_refuses_the_first_connection_is_not_waited_for() {
    // Bound but not listening, so the port stays ours.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let address = socket.local_addr().unwrap().to_string();
    let client = Client::new(&address, "token").unwrap().with_patience(Duration::MAX);
    let error = client.list_games().await.unwrap_err();
    assert_eq!(error.reason, "UNREACHABLE");
    assert!(error.message.contains(&address), "{error}");
}

#[tokio::test]
async fn a_malformed_url_or_token_is_refused_before_any_call() {
    for url in ["", "ftp://127.0.0.1", "two words"] {
        assert_eq!(Client::new(url, "token").unwrap_err().reason, "INVALID_URL", "{url}");
    }
    assert_eq!(Client::new("127.0.0.1:0", "a\r\nb: c").unwrap_err().reason, "TOKEN_INVALID");
}
