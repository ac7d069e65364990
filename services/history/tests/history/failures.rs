use teban_postgres::{ProxyMode, TestProxy};
use teban_proto::history::v1::AppendRequest;
use tonic::Code;

use crate::log::{Log, Replica};
use crate::script::{Match, action};
use crate::streams::{assert_fails, take};

async fn fails_and_recovers(fault: ProxyMode) {
    let log = Log::new().await;
    let proxy = TestProxy::before(&log.0).await.unwrap();
    let replica = Replica::start(&proxy.url).await.unwrap();
    let mut match_ = Match::started(&replica, 1).await;
    let mut watch = replica.watch(&match_.id, 1).await.unwrap();

    proxy.set(fault);
    let append = match_.next([action("a1")]);
    let mut client = replica.client();
    let (written, read, watched) = tokio::join!(
        client.append(AppendRequest { appends: vec![append.clone()], together: false }),
        replica.read(&match_.id, None),
        take(&mut watch, 1),
    );
    for result in [written.map(drop), read.map(drop), watched.map(drop)] {
        assert_fails(result, Code::Unavailable, "DATABASE_UNAVAILABLE");
    }

    proxy.set(ProxyMode::Open);
    let mut watch = replica.watch(&match_.id, 1).await.unwrap();
    match_.store(&replica, append).await;
    assert_eq!(take(&mut watch, 1).await.unwrap(), match_.events[1..]);
}

#[tokio::test]
async fn a_lost_database_is_reported_and_found_again() {
    fails_and_recovers(ProxyMode::Cut).await;
}

#[tokio::test]
async fn a_stalled_connection_is_reported_and_never_used_again() {
    fails_and_recovers(ProxyMode::Stalled).await;
}

#[tokio::test]
async fn connections_that_died_while_idle_cost_no_call() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    let mut watch = replica.watch(&match_.id, 1).await.unwrap();
    let end_all = "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
        WHERE datname = current_database() AND application_name = 'teban-history'";
    log.execute(end_all).await.unwrap();
    match_.play(&replica, [action("a1")]).await;
    assert_eq!(replica.read(&match_.id, None).await.unwrap().events, match_.events);
    assert_eq!(take(&mut watch, 1).await.unwrap(), match_.events[1..]);
}
