use clap::Parser;
use futures_util::future::join_all;
use teban_history::Config;
use teban_proto::history::v1::ListMatchesRequest;
use teban_proto::history::v1::history_service_client::HistoryServiceClient;
use teban_runtime::{Secret, Upstream};
use tonic::Code;

use crate::log::{Log, Replica};
use crate::script::Match;
use crate::streams::assert_fails;

#[tokio::test]
async fn replicas_may_migrate_at_once() {
    let url = Log::new().await.0.url();
    let starts = (0..3)
        .map(|_| url.clone())
        .map(|url| tokio::spawn(async move { Replica::start(&url).await }));
    for (replica, number) in join_all(starts).await.into_iter().zip(0..) {
        Match::started(&replica.unwrap().unwrap(), number).await;
    }
}

#[tokio::test]
async fn a_newer_schema_stops_a_build_only_if_it_says_so() {
    let log = Log::new().await;
    log.replica().await;
    let newer = "INSERT INTO _sqlx_migrations VALUES (999, 'newer', now(), true, '', 0)";
    log.execute(newer).await.unwrap();
    Match::started(&log.replica().await, 1).await;
    log.execute("UPDATE log_head SET oldest_schema = 999").await.unwrap();
    let refusal = Replica::start(&log.0.url()).await.err().unwrap().to_string();
    assert!(refusal.contains("needs schema 999"), "{refusal}");
}

#[tokio::test]
async fn a_caller_without_the_service_secret_is_refused() {
    let replica = Log::new().await.replica().await;
    let wrong = Secret::new("not-the-secret-at-all").unwrap();
    let upstream = Upstream::new(&replica.running.url().parse().unwrap(), &wrong, None).unwrap();
    let answer =
        HistoryServiceClient::new(upstream).list_matches(ListMatchesRequest::default()).await;
    assert_fails(answer, Code::Unauthenticated, "INVALID_SERVICE_CREDENTIAL");
}

#[tokio::test]
async fn the_database_password_is_never_shown() {
    let url = Log::new().await.0.url();
    let wrong = format!("postgres://teban:hunter2@{}", url.split_once('@').unwrap().1);
    for url in [&wrong, "postgres://teban:hunter2@127.0.0.1:port/x", "teban:hunter2@127.0.0.1"] {
        let refusal = Replica::start(url).await.err().unwrap().to_string();
        let arguments =
            ["teban-history", "--service-secret=0123456789abcdef", "--database-url", url];
        let shown = format!("{refusal} {:?}", Config::parse_from(arguments));
        assert!(!shown.contains("hunter2"), "{shown}");
    }
}
