//! A real backup is put back under running gateways and history replicas, and the log regrows.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use teban_postgres::Cluster;
use teban_proto::gateway::v1::*;
use teban_proto::log::v1::event::Kind;
use teban_referee::position_digest;
use tokio::time::{sleep, timeout};
use tonic::{Code, Status};

use crate::stack::*;

const LOST: [&str; 2] = ["e10", "j5"];
const REGROWN: [&str; 2] = ["e10,f10", "j5"];
const LEGAL_ONLY_IF_LOST: &str = "f9,g9,h9";
const LEGAL_ONLY_IF_REGROWN: &str = "g9";
const LEGAL_IN_BOTH: &str = "b11,c11,d11";

fn back_up(cluster: &Cluster, backup: &Path) {
    let output = Command::new(cluster.bin_dir().join("pg_basebackup"))
        .args(["--checkpoint=fast", "--no-sync", "--dbname", &cluster.url(), "--pgdata"])
        .arg(backup)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

async fn restore(cluster: Cluster, home: &Path, backup: &Path) -> Cluster {
    let url = cluster.url();
    cluster.stop().await.unwrap();
    fs::remove_dir_all(home.join("data")).unwrap();
    fs::rename(backup, home.join("data")).unwrap();
    let cluster = Cluster::start(home).await.unwrap();
    assert!(cluster.url() == url, "another program took the port");
    cluster
}

/// A replica learns that a connection died with the old server only by using it.
async fn answer<T>(call: impl AsyncFn() -> Result<T, Status>) -> Result<T, Status> {
    loop {
        match call().await {
            Err(status) if status.code() == Code::Unavailable => {
                sleep(Duration::from_millis(20)).await;
            }
            answer => return answer,
        }
    }
}

async fn play(host: &Caller, id: &str, text: &str) -> Result<SubmitActionResponse, Status> {
    answer(async || host.submit(submission(id, text, text)).await).await
}

async fn assert_cursor_refused(hosts: &[Caller], cursor: &str, reason: &str) {
    for host in hosts {
        let feed = answer(async || host.events_after(cursor).await).await;
        assert_refused(feed, Code::FailedPrecondition, reason);
    }
}

/// Reads a stream past its heartbeats. It may have met the outage before it could see the rewind.
async fn assert_broken_off(mut count_next: impl AsyncFnMut() -> Result<Option<usize>, Status>) {
    let status = loop {
        match count_next().await {
            Ok(count) => assert_eq!(count, Some(0), "the stream went on, or ended as if whole"),
            Err(status) => break status,
        }
    };
    let reason = teban_runtime::reason_of(&status);
    assert!(matches!(reason.as_deref(), Some("LOG_REWOUND" | "DATABASE_UNAVAILABLE")), "{status}");
}

#[tokio::test(flavor = "multi_thread")]
async fn after_a_restore_old_cursors_are_refused_and_no_move_lands_on_another_history() {
    timeout(Duration::from_secs(180), restore_and_regrow()).await.expect("it never recovered");
}

async fn restore_and_regrow() {
    let folder = tempfile::tempdir().unwrap();
    let (home, backup) = (folder.path().join("postgres"), folder.path().join("backup"));
    let cluster = Cluster::start(&home).await.unwrap();
    let stack = Stack::at(&cluster.url(), ()).await;
    let hosts = [stack.host(0), stack.host(1)];
    let [stale, other] = &hosts;

    // A match for each late move, since the first to be tried refreshes the cache.
    let duo = async || stale.create(new_match("blokus", "duo", 2)).await.unwrap().match_id;
    let ids = [duo().await, duo().await, duo().await];
    let (_, kept_cursor) = stale.events_after("").await.unwrap();
    back_up(&cluster, &backup);

    for id in &ids {
        for text in LOST {
            play(stale, id, text).await.unwrap();
        }
        let legal = stale.legal(id).await;
        let late = [LEGAL_ONLY_IF_LOST, LEGAL_ONLY_IF_REGROWN, LEGAL_IN_BOTH];
        assert_eq!(late.map(|text| legal.contains(&text.to_owned())), [true, false, true]);
    }
    let (lost, lost_cursor) = stale.events_after(&kept_cursor).await.unwrap();
    let follow =
        ReadFeedRequest { cursor: lost_cursor.clone(), follow: true, ..Default::default() };
    let mut feed = stale.feed().read_feed(follow).await.unwrap().into_inner();
    feed.message().await.unwrap().unwrap();
    let mut resume = WatchMatchRequest { match_id: ids[1].clone(), ..Default::default() };
    let mut watch = stale.matches().watch_match(resume.clone()).await.unwrap().into_inner();
    let watched = watch.message().await.unwrap().unwrap();
    assert_eq!(moves(&watched.events), LOST);
    resume.cursor = watched.cursor;
    let own = WatchPlayerRequest { player_id: "p0".into(), cursor: String::new() };
    let own = stale.players().watch_player(own).await;
    let mut own = own.unwrap().into_inner();
    own.message().await.unwrap().unwrap();

    let _cluster = restore(cluster, &home, &backup).await;
    assert_cursor_refused(&hosts, &lost_cursor, "LOG_REWOUND").await;
    for id in &ids {
        for text in REGROWN {
            play(other, id, text).await.unwrap();
        }
    }
    assert_cursor_refused(&hosts, &lost_cursor, "LOG_REWOUND").await;
    for host in &hosts {
        let (regrown, _) = answer(async || host.events_after(&kept_cursor).await).await.unwrap();
        let resumed = answer(async || host.matches().watch_match(resume.clone()).await).await;
        assert_refused(resumed, Code::FailedPrecondition, "LOG_REWOUND");
        assert_eq!(regrown.len(), lost.len());
        assert_eq!(moves(&regrown), REGROWN.repeat(ids.len()));
    }
    let (_, foreign_cursor) = Stack::start().await.host(0).events_after("").await.unwrap();
    assert_cursor_refused(&hosts, &foreign_cursor, "CURSOR_FROM_ANOTHER_LOG").await;

    // The writer must be back first, or a failed append would refresh the cache by luck.
    let unrelated = CreateMatchRequest { request_id: "r".into(), ..new_match("blokus", "duo", 2) };
    answer(async || stale.create(unrelated.clone()).await).await.unwrap();
    let refused = play(stale, &ids[0], LEGAL_ONLY_IF_LOST).await;
    assert_refused(refused, Code::FailedPrecondition, "EDGE_CONTACT");
    for (id, text) in ids[1..].iter().zip([LEGAL_ONLY_IF_REGROWN, LEGAL_IN_BOTH]) {
        let stored = play(stale, id, text).await.unwrap();
        let Some(Kind::ActionAccepted(accepted)) = &stored.events[0].kind else { panic!() };
        let position = answer(async || other.get_at(id, Some(4)).await).await.unwrap().position;
        let position = position.unwrap().text;
        assert!(position.contains(REGROWN[0]) && position.contains(text), "{position}");
        assert_eq!((stored.version, accepted.position_digest), (4, position_digest(&position)));
    }

    assert_broken_off(async || Ok(feed.message().await?.map(|page| page.events.len()))).await;
    assert_broken_off(async || Ok(watch.message().await?.map(|page| page.events.len()))).await;
    assert_broken_off(async || Ok(own.message().await?.map(|page| page.events.len()))).await;
    let verified = stack.verify().await.unwrap();
    assert_eq!((verified.matches, verified.events, verified.details), (4, 12, vec![]));
}
