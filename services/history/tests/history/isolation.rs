//! No caller's work harms another's.

use std::time::Duration;

use futures_util::future::join_all;
use sqlx::Executor;
use teban_proto::history::v1::{AppendRequest, AppendStatus};
use tokio::time::{sleep, timeout};
use tonic::Code;

use crate::log::Log;
use crate::script::{Match, action, created};
use crate::streams::assert_fails;

#[tokio::test]
async fn an_append_that_breaks_a_constraint_fails_alone() {
    let log = Log::new().await;
    let replica = log.replica().await;
    Match::started(&replica, 3).await;
    log.execute("ALTER TABLE events DISABLE TRIGGER append_only; DELETE FROM events")
        .await
        .unwrap();
    let appends = (0..7).map(|number| Match::numbered(number).next([created(&["ann"])]));
    let results = replica.append(appends.collect()).await;
    let refused = |number| if number == 3 { AppendStatus::Invalid } else { AppendStatus::Stored };
    assert_eq!(
        Vec::from_iter(results.iter().map(|result| result.status())),
        Vec::from_iter((0..7).map(refused))
    );
}

#[tokio::test]
async fn abandoned_queries_behind_a_lock_end_and_take_no_more_connections() {
    const WAITING: &str = "SELECT count(*) FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock'";
    let log = Log::new().await;
    let replica = log.replica().await;
    let match_ = Match::started(&replica, 1).await;
    let (mut holder, mut observer) = (log.connect().await, log.connect().await);
    holder.execute("BEGIN; LOCK events").await.unwrap();
    let (mut rounds, mut peak, mut patience) = (0, 0, Duration::from_millis(100));
    while rounds < 20 {
        let abandoned_read = || timeout(patience, replica.read(&match_.id, None));
        join_all((0..12).map(|_| abandoned_read())).await;
        let waiting: i64 = sqlx::query_scalar(WAITING).fetch_one(&mut observer).await.unwrap();
        peak = peak.max(waiting);
        // On a busy machine, the reads may be abandoned before they have connected.
        if peak == 0 {
            patience *= 2;
        } else {
            rounds += 1;
        }
    }
    // The pool has six, and Postgres may be a round behind in noticing.
    assert!(peak <= 18, "{peak}");
    while log.number(WAITING).await > 0 {
        sleep(Duration::from_millis(20)).await;
    }
}

#[tokio::test]
async fn a_large_import_is_many_short_commits() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let import = |number| Match::numbered(number).next([created(&[]), action("a1")]);
    let request = AppendRequest { appends: (0..1000).map(import).collect(), together: true };
    let results = replica.client().append(request).await.unwrap().into_inner().results;
    assert_eq!(
        results.iter().filter(|result| result.status() == AppendStatus::Stored).count(),
        1000
    );
    let largest = "SELECT max(n) FROM (SELECT count(*) n FROM events GROUP BY tag) commits";
    assert_eq!(log.number(largest).await, 332);
}

#[tokio::test]
async fn a_probe_fails_while_the_disk_is_full_and_stores_nothing() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    let send =
        async |appends| replica.client().append(AppendRequest { appends, together: false }).await;
    send(Vec::new()).await.unwrap();
    let full =
        "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER full_disk BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION fail()";
    log.execute(full).await.unwrap();
    for appends in [vec![match_.next([action("a1")])], Vec::new()] {
        assert_fails(send(appends).await, Code::Unavailable, "DATABASE_UNAVAILABLE");
    }
    log.execute("DROP TRIGGER full_disk ON events").await.unwrap();
    match_.play(&replica, [action("a1")]).await;
    send(Vec::new()).await.unwrap();
    assert_eq!(log.number("SELECT position FROM log_head").await, 2);
}
