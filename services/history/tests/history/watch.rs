use std::time::Duration;

use tonic::Code;

use crate::log::Log;
use crate::script::{Match, action, ended};
use crate::streams::{assert_fails, following, take};

#[tokio::test]
async fn a_watch_gives_stored_then_live_events_of_its_match_and_ends_with_it() {
    let log = Log::new().await;
    let (writer, reader) = (log.replica().await, log.replica().await);
    let (mut match_, mut other) =
        (Match::started(&writer, 1).await, Match::started(&writer, 2).await);
    match_.play(&writer, [action("a1")]).await;
    let mut watch = reader.watch(&match_.id, 1).await.unwrap();
    other.play(&writer, [action("x")]).await;
    match_.play(&writer, [action("b2")]).await;
    match_.play(&writer, [action("c3"), ended()]).await;
    assert_eq!(take(&mut watch, 4).await.unwrap(), match_.events[1..]);
    assert_eq!(watch.message().await.unwrap(), None);

    let mut late = reader.watch(&match_.id, 5).await.unwrap();
    assert_eq!(late.message().await.unwrap().unwrap().events, []);
    assert_eq!(late.message().await.unwrap(), None);
}

#[tokio::test]
async fn watchers_that_join_during_play_miss_and_repeat_nothing() {
    let log = Log::new().await;
    let (writer, reader) = (log.replica().await, log.replica().await);
    let mut match_ = Match::started(&writer, 1).await;
    let (id, mut watches) = (match_.id.clone(), Vec::new());
    for _ in 0..30 {
        let (watch, ()) = tokio::join!(reader.watch(&id, 0), match_.play(&writer, [action("a1")]));
        watches.push(watch.unwrap());
    }
    for mut watch in watches {
        assert_eq!(take(&mut watch, 31).await.unwrap(), match_.events);
    }
}

#[tokio::test]
async fn a_live_stream_makes_no_query_of_its_own() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    let mut watch = replica.watch(&match_.id, 1).await.unwrap();
    log.execute("DROP FUNCTION match_page").await.unwrap();
    match_.play(&replica, [action("a1")]).await;
    assert_eq!(take(&mut watch, 1).await.unwrap(), match_.events[1..]);
}

#[tokio::test]
async fn an_idle_stream_answers_at_once_and_then_sends_heartbeats() {
    let replica = Log::new().await.replica().await;
    let match_ = Match::started(&replica, 1).await;
    let mut watch = replica.watch(&match_.id, 1).await.unwrap();
    let mut feed = replica.feed(following()).await.unwrap();
    let cursor = feed.message().await.unwrap().unwrap().cursor;
    for _ in 0..2 {
        assert_eq!(watch.message().await.unwrap().unwrap().events, []);
    }
    let heartbeat = feed.message().await.unwrap().unwrap();
    assert_eq!((heartbeat.events.len(), heartbeat.cursor), (0, cursor));
}

#[tokio::test]
async fn a_reader_that_stops_reading_holds_up_nobody_and_later_gets_everything() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    let mut slow_watch = replica.watch(&match_.id, 0).await.unwrap();
    let mut slow_feed = replica.feed(following()).await.unwrap();
    let mut quick = replica.watch(&match_.id, 1).await.unwrap();
    for _ in 0..30 {
        match_.play(&replica, [action(&"a".repeat(500_000))]).await;
        take(&mut quick, 1).await.unwrap();
    }
    assert!(take(&mut slow_watch, 31).await.unwrap() == match_.events);
    assert!(take(&mut slow_feed, 31).await.unwrap() == match_.events);
}

#[tokio::test]
async fn a_replica_listens_once_and_only_while_someone_is_subscribed() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let match_ = Match::started(&replica, 1).await;
    let listeners_become = async |count| {
        let listeners = "SELECT count(*) FROM pg_stat_activity
            WHERE datname = current_database() AND query LIKE 'LISTEN%'";
        let waiting = async {
            while log.number(listeners).await != count {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(50), waiting).await.unwrap();
    };
    let streams =
        (replica.watch(&match_.id, 0).await.unwrap(), replica.feed(following()).await.unwrap());
    listeners_become(1).await;
    drop(streams);
    listeners_become(0).await;
}

#[tokio::test]
async fn a_watch_of_what_is_not_there_is_refused_by_name() {
    let replica = Log::new().await.replica().await;
    let (id, unknown) = (Match::started(&replica, 1).await.id, Match::numbered(2).id);
    assert_fails(replica.watch("", 0).await, Code::InvalidArgument, "INVALID_MATCH_ID");
    assert_fails(replica.watch(&id, -1).await, Code::InvalidArgument, "INVALID_VERSION");
    assert_fails(replica.watch(&id, 2).await, Code::OutOfRange, "VERSION_NOT_FOUND");
    assert_fails(replica.watch(&unknown, 0).await, Code::NotFound, "MATCH_NOT_FOUND");
}

#[tokio::test]
async fn a_stop_ends_streams_with_unavailable() {
    let replica = Log::new().await.replica().await;
    let match_ = Match::started(&replica, 1).await;
    let mut watch = replica.watch(&match_.id, 1).await.unwrap();
    let mut feed = replica.feed(following()).await.unwrap();
    replica.running.stop().await;
    assert_fails(take(&mut watch, 1).await, Code::Unavailable, "SHUTTING_DOWN");
    assert_fails(take(&mut feed, 2).await, Code::Unavailable, "SHUTTING_DOWN");
}
