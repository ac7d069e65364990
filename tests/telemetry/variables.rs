//! OpenTelemetry's variables, given to the real command.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use teban_postgres::TestDatabase;
use teban_proto::gateway::v1::CreateGuestRequest;
use teban_proto::gateway::v1::player_service_client::PlayerServiceClient;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;
use tonic::transport::Endpoint;

use crate::authority::Authority;
use crate::collector::Collector;

const SAMPLED: u128 = 1;
const UNSAMPLED: u128 = 2;

/// Runs `teban up` for three calls: one with each of those parents, and one with none. Gives its
/// log. In a name, `*` stands for `OTEL_EXPORTER_OTLP`.
async fn serve(variables: &[(&str, &str)]) -> String {
    let (folder, database) = (TempDir::new().unwrap(), TestDatabase::create().await.unwrap());
    let log = folder.path().join("log");
    let variables =
        variables.iter().map(|(name, value)| (name.replace('*', "OTEL_EXPORTER_OTLP"), value));
    let mut up = (Command::new(crate::stack::teban_program()).env_clear())
        .args(["up", "--json", "--listen=127.0.0.1:0", "--database-url", &database.url()])
        .env("TEBAN_DATA_DIR", folder.path().join("data"))
        .envs(variables)
        .stdout(Stdio::piped())
        .stderr(std::fs::File::create(&log).unwrap())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(up.stdout.take().unwrap()).lines();
    let announcement: Value =
        serde_json::from_str(&lines.next_line().await.unwrap().unwrap()).unwrap();
    let url = announcement["url"].as_str().unwrap_or_else(|| panic!("{announcement}"));
    let channel = Endpoint::from_shared(url.to_owned()).unwrap().connect_lazy();
    let mut players = PlayerServiceClient::new(channel);
    for trace in [Some(SAMPLED), Some(UNSAMPLED), None] {
        let mut request = tonic::Request::new(CreateGuestRequest::default());
        if let Some(trace) = trace {
            let parent = format!("00-{trace:032x}-{:016x}-0{}", 1, u8::from(trace == SAMPLED));
            request.metadata_mut().insert("traceparent", parent.parse().unwrap());
        }
        players.create_guest(request).await.unwrap();
    }
    kill_process(Pid::from_raw(up.id().unwrap() as i32).unwrap(), Signal::TERM).unwrap();
    assert!(up.wait().await.unwrap().success());
    std::fs::read_to_string(log).unwrap()
}

fn has_the_sampled_call(collector: &Collector) -> bool {
    collector.spans().iter().any(|span| span.trace == SAMPLED)
}

#[tokio::test]
async fn spans_go_to_the_endpoint_for_traces_under_the_name_in_the_attributes() {
    let (general, traces) = (Collector::start(), Collector::start());
    let log = serve(&[
        ("*_ENDPOINT", &general.url),
        ("*_TRACES_ENDPOINT", traces.url.strip_prefix("http://").unwrap()),
        ("*_INSECURE", "true"),
        ("OTEL_RESOURCE_ATTRIBUTES", "service.name=my%20games"),
    ])
    .await;
    assert_eq!(traces.paths(SAMPLED, 1), ["my games CreateGuest"]);
    assert!(general.exports().is_empty() && !log.contains("WARN"), "{log}");
}

#[tokio::test]
async fn each_protocol_compresses_and_sends_headers_that_are_never_logged() {
    for (protocol, path, encoding) in [
        ("grpc", None, "grpc-encoding"),
        ("http/protobuf", Some("/v1/traces"), "content-encoding"),
        ("http/json", Some("/v1/traces"), "content-encoding"),
    ] {
        let collector = Collector::start();
        let log = serve(&[
            ("*_ENDPOINT", &collector.url),
            ("*_PROTOCOL", protocol),
            ("*_COMPRESSION", "GZIP"),
            ("*_HEADERS", "Authorization=Basic%20hunter2==, hunter2, bad name=hunter2"),
            ("*_TRACES_HEADERS", ""),
            ("TEBAN_LOG", "trace"),
        ])
        .await;
        assert!(has_the_sampled_call(&collector), "{protocol}");
        let export = &collector.exports()[0];
        assert_eq!(export.path.as_deref(), path);
        assert_eq!(export.headers[encoding], "gzip");
        assert_eq!(export.headers["authorization"], "Basic hunter2==");
        assert!(log.contains("entry 3 of OTEL_EXPORTER_OTLP_HEADERS") && !log.contains("hunter2"));
        assert_eq!(log.contains("http/json is not supported"), protocol == "http/json");
    }
}

#[tokio::test]
async fn each_protocol_checks_the_collectors_certificate_and_shows_its_own() {
    let (authority, stranger) = (Authority::new(), Authority::new());
    for protocol in ["grpc", "http/protobuf"] {
        for (roots, is_trusted) in [(&authority.ca, true), (&stranger.ca, false)] {
            let collector = Collector::over_tls(&authority);
            let log = serve(&[
                ("*_ENDPOINT", collector.url.strip_prefix("https://").unwrap()),
                ("*_PROTOCOL", protocol),
                ("*_CERTIFICATE", roots),
                ("*_CLIENT_CERTIFICATE", &authority.cert),
                ("*_TRACES_CLIENT_KEY", &authority.key),
            ])
            .await;
            assert_eq!(has_the_sampled_call(&collector), is_trusted, "{protocol}: {log}");
            assert_eq!(log.contains("WARN"), !is_trusted, "{protocol}: {log}");
        }
    }
}

#[tokio::test]
async fn the_sampler_and_the_two_switches_decide_which_calls_are_exported() {
    for (variable, expected) in [
        (("OTEL_TRACES_SAMPLER", "always_on"), [true, true, true]),
        (("OTEL_TRACES_SAMPLER", "parentbased_always_on"), [true, false, true]),
        (("OTEL_TRACES_SAMPLER", "parentbased_always_off"), [true, false, false]),
        (("OTEL_TRACES_SAMPLER", "always_off"), [false; 3]),
        (("OTEL_TRACES_EXPORTER", "none"), [false; 3]),
        (("OTEL_SDK_DISABLED", "true"), [false; 3]),
    ] {
        let collector = Collector::start();
        serve(&[("TEBAN_OTLP_URL", &collector.url), variable]).await;
        let traces: Vec<_> = collector.spans().iter().map(|span| span.trace).collect();
        let has_root = traces.iter().any(|&trace| trace > UNSAMPLED);
        let exported = [traces.contains(&SAMPLED), traces.contains(&UNSAMPLED), has_root];
        assert_eq!(exported, expected, "{variable:?}");
    }
}

#[tokio::test]
async fn a_bad_or_unsupported_value_is_reported_once_and_spans_still_arrive() {
    let bad = [
        ("*_PROTOCOL", "thrift"),
        ("*_COMPRESSION", "zstd"),
        ("*_TIMEOUT", "10s"),
        ("*_INSECURE", "yes"),
        ("*_CERTIFICATE", "ca.crt"),
        ("OTEL_SDK_DISABLED", "1"),
        ("OTEL_TRACES_EXPORTER", "otlp,zipkin"),
        ("OTEL_TRACES_SAMPLER", "xray"),
        ("OTEL_RESOURCE_ATTRIBUTES", "no-value"),
        ("OTEL_PROPAGATORS", "tracecontext,b3"),
        ("OTEL_CONFIG_FILE", "otel.yaml"),
        ("OTEL_BSP_MAX_QUEUE_SIZE", "99999999999999"),
        ("OTEL_BSP_MAX_EXPORT_BATCH_SIZE", "0"),
        ("OTEL_BSP_SCHEDULE_DELAY", "-1"),
        ("TEBAN_TRACE_RATIO", "half"),
    ];
    let collector = Collector::start();
    let log = serve(&[&bad[..], &[("*_ENDPOINT", &collector.url)]].concat()).await;
    for (name, _) in bad {
        assert_eq!(log.matches(name.trim_start_matches('*')).count(), 1, "{name} in {log}");
    }
    assert!(has_the_sampled_call(&collector));
}

#[tokio::test]
async fn an_unusable_collector_turns_traces_off_and_stops_nothing() {
    for name in ["TEBAN_OTLP_URL", "OTEL_EXPORTER_OTLP_ENDPOINT"] {
        let log = serve(&[(name, "not a URL")]).await;
        assert!(log.contains(&format!("traces are off: {name} must be")), "{log}");
    }
}
