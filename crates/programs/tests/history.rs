//! `teban-history` as an operator runs it.
#![cfg(test)]

use std::process::Stdio;
use std::time::Duration;

use sqlx::{Connection, PgConnection};
use teban_postgres::{ProxyMode, TestDatabase, TestProxy};
use teban_proto::history::v1::ListMatchesRequest;
use teban_proto::history::v1::history_service_client::HistoryServiceClient;
use teban_runtime::{Secret, Upstream, reason_of};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::{Child, ChildStderr, Command};
use tonic::Code;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus::{self, NotServing, Serving};
use tonic_health::pb::health_client::HealthClient;

const SECRET: &str = "a-secret-for-tests";

fn program(variables: &[(&str, &str)]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_teban-history"));
    command.env_clear().env("TEBAN_LISTEN", "127.0.0.1:0").envs(variables.iter().copied());
    command.kill_on_drop(true).stderr(Stdio::piped());
    command
}

/// What a program that must fail has logged.
async fn refusal(command: &mut Command) -> String {
    let output = command.output().await.unwrap();
    assert!(!output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

async fn run_once(database: &TestDatabase, subcommand: &str) {
    let output = program(&[("TEBAN_DATABASE_URL", &database.url())]).arg(subcommand).output().await;
    assert!(output.as_ref().unwrap().status.success(), "{output:?}");
}

async fn number(database: &TestDatabase, sql: &'static str) -> i64 {
    let mut connection = PgConnection::connect(&database.url()).await.unwrap();
    sqlx::query_scalar(sql).fetch_one(&mut connection).await.unwrap()
}

async fn serving(database_url: &str) -> (Child, BufReader<ChildStderr>, Upstream) {
    let variables = [("TEBAN_SERVICE_SECRET", SECRET), ("TEBAN_DATABASE_URL", database_url)];
    let mut child = program(&variables).env("TEBAN_LOG_FORMAT", "text").spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap());
    let url = loop {
        let mut line = String::new();
        assert_ne!(log.read_line(&mut line).await.unwrap(), 0, "it did not start");
        if let Some((_, address)) = line.split_once("serving address=") {
            break address.trim().parse().unwrap();
        }
    };
    (child, log, Upstream::new(&url, &Secret::new(SECRET).unwrap(), None).unwrap())
}

async fn health(upstream: &Upstream, service: &str) -> ServingStatus {
    let request = HealthCheckRequest { service: service.into() };
    HealthClient::new(upstream.clone()).check(request).await.unwrap().into_inner().status()
}

#[tokio::test]
async fn it_does_not_start_without_its_secret_or_its_database() {
    let empty = [("TEBAN_SERVICE_SECRET", ""), ("TEBAN_PROBE_LISTEN", "")];
    assert!(refusal(&mut program(&empty)).await.contains("required arguments were not provided"));
    let no_database = [("TEBAN_SERVICE_SECRET", SECRET), ("TEBAN_PROBE_LISTEN", "")];
    assert!(refusal(&mut program(&no_database)).await.contains("TEBAN_DATABASE_URL"));
}

#[tokio::test]
async fn migrate_needs_only_the_database_and_may_be_repeated() {
    let database = TestDatabase::create().await.unwrap();
    for _ in 0..2 {
        run_once(&database, "migrate").await;
    }
    assert_eq!(number(&database, "SELECT count(*) FROM log_head").await, 1);
}

#[tokio::test]
async fn rebuild_tables_removes_a_row_that_no_event_accounts_for() {
    let database = TestDatabase::create().await.unwrap();
    run_once(&database, "migrate").await;
    let stray = "INSERT INTO matches VALUES (7, gen_random_uuid(), 1, false, 'go', '', '')
        RETURNING position";
    assert_eq!(number(&database, stray).await, 7);
    run_once(&database, "rebuild-tables").await;
    assert_eq!(number(&database, "SELECT count(*) FROM matches").await, 0);
}

#[tokio::test]
async fn it_is_live_without_postgres_and_ready_once_it_has_migrated() {
    let database = TestDatabase::create().await.unwrap();
    let proxy = TestProxy::before(&database).await.unwrap();
    proxy.set(ProxyMode::Cut);
    let (_child, _log, upstream) = serving(&proxy.url).await;
    let list = async || {
        let mut client = HistoryServiceClient::new(upstream.clone());
        let answer = client.list_matches(ListMatchesRequest::default()).await;
        answer.map(drop).map_err(|status| (status.code(), reason_of(&status)))
    };
    let unavailable = Err((Code::Unavailable, Some("DATABASE_UNAVAILABLE".to_owned())));
    assert_eq!(health(&upstream, "liveness").await, Serving);
    assert_eq!(health(&upstream, "").await, NotServing);
    assert_eq!(list().await, unavailable);

    proxy.set(ProxyMode::Open);
    while health(&upstream, "").await != Serving {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    list().await.unwrap();

    proxy.set(ProxyMode::Cut);
    assert_eq!(list().await, unavailable);
    assert_eq!(health(&upstream, "").await, Serving);
}

#[tokio::test]
async fn a_wrong_password_stops_it_even_after_a_wait() {
    let database = TestDatabase::create().await.unwrap();
    let proxy = TestProxy::before(&database).await.unwrap();
    proxy.set(ProxyMode::Cut);
    let wrong = format!("postgres://teban:hunter2@{}", proxy.url.split_once('@').unwrap().1);
    let (mut child, mut lines, _) = serving(&wrong).await;
    proxy.set(ProxyMode::Open);
    let mut said = String::new();
    lines.read_to_string(&mut said).await.unwrap();
    assert_eq!(child.wait().await.unwrap().code(), Some(1));
    assert!(said.contains("authentication failed") && !said.contains("hunter2"), "{said}");
}

#[tokio::test]
async fn the_database_password_reaches_no_log_at_any_level() {
    let database = TestDatabase::create().await.unwrap();
    let url = database.url();
    let location = url.split_once('@').unwrap().1;
    let server = location.split_once('/').unwrap().0;
    for url in [
        format!("postgres://teban:hunter2@{location}"),
        format!("postgres://teban@{server}/teban?password=hunter2&sslpassword=hunter2"),
        format!("postgres://teban:x@{server}/hunter2@{location}"),
        format!("postgres://teban:hunter2@{server}x/teban"),
        "host=127.0.0.1 password=hunter2".to_owned(),
    ] {
        let variables = [("TEBAN_SERVICE_SECRET", SECRET), ("TEBAN_LOG", "trace")];
        for arguments in [
            &["--database-url", &url][..],
            &["migrate", "--database-url", &url],
            &["migrate", &url],
            &["--listen=127.0.0.1:0", &url],
            &[&url],
        ] {
            let said = refusal(program(&variables).args(arguments)).await;
            assert!(!said.is_empty() && !said.contains("hunter2"), "{arguments:?}: {said}");
        }
    }
}
