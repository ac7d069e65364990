//! The log of a program. All four share its code.

use std::process::Stdio;

use serde_json::Value;
use teban_proto::rules::v1::ListGamesRequest;
use teban_proto::rules::v1::rules_service_client::RulesServiceClient;
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStderr, Command};

const TRACE: &str = "000000000000000000000000000abcde";

fn start(variables: &[(&str, &str)]) -> (Child, Lines<BufReader<ChildStderr>>) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_teban-rules"))
        .env_clear()
        .args(["--listen", "127.0.0.1:0", "--service-secret", "the-services-own-secret"])
        .env("TEBAN_LOG", "teban_runtime=debug")
        .envs(["TEBAN_METRICS_LISTEN", "TEBAN_OTLP_URL", "TEBAN_TRACE_RATIO"].map(|key| (key, "")))
        .envs(variables.iter().copied())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines();
    (child, lines)
}

async fn refused_call(address: &str) {
    let channel = tonic::transport::Endpoint::from_shared(format!("http://{address}")).unwrap();
    let mut request = tonic::Request::new(ListGamesRequest::default());
    let parent = format!("00-{TRACE}-0000000000000001-01");
    request.metadata_mut().insert("traceparent", parent.parse().unwrap());
    RulesServiceClient::new(channel.connect_lazy()).list_games(request).await.unwrap_err();
}

#[tokio::test]
async fn lines_are_json_by_default_and_those_of_a_call_have_its_trace_id() {
    let (_child, mut lines) = start(&[]);
    let mut next =
        async || serde_json::from_str::<Value>(&lines.next_line().await.unwrap().unwrap()).unwrap();
    let serving = next().await;
    assert_eq!((&serving["message"], &serving["trace_id"]), (&"serving".into(), &Value::Null));
    refused_call(serving["address"].as_str().unwrap()).await;
    assert_eq!(next().await["trace_id"], TRACE);
}

#[tokio::test]
async fn text_lines_have_the_trace_id_too() {
    let (_child, mut lines) = start(&[("TEBAN_LOG_FORMAT", "text")]);
    let serving = lines.next_line().await.unwrap().unwrap();
    refused_call(serving.split_once("serving address=").unwrap().1).await;
    let line = lines.next_line().await.unwrap().unwrap();
    assert!(line.ends_with(&format!(" trace_id={TRACE}")), "{line}");
}

#[tokio::test]
async fn a_collector_that_hangs_up_is_reported() {
    let collector = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", collector.local_addr().unwrap());
    std::thread::spawn(move || collector.incoming().for_each(drop));
    let (_child, mut lines) =
        start(&[("OTEL_EXPORTER_OTLP_ENDPOINT", &url), ("OTEL_BSP_SCHEDULE_DELAY", "10")]);
    let mut next =
        async || serde_json::from_str::<Value>(&lines.next_line().await.unwrap().unwrap()).unwrap();
    refused_call(next().await["address"].as_str().unwrap()).await;
    while next().await["message"] != "cannot export spans" {}
}
