//! An older state of the log is put back under running replicas.

use teban_proto::history::v1::AppendStatus;
use tonic::Code;

use crate::log::Log;
use crate::script::{Match, action};
use crate::streams::{assert_fails, following, from, take};

const BACK_TO_THE_FIRST_EVENT: &str = "
    DELETE FROM events WHERE position > 1;
    UPDATE log_head SET (position, tag) = (SELECT position, tag FROM events)";

/// What a replica sees if the log is restored and then grows again between two of its reads.
const REGROWN: &str = "
    UPDATE events SET tag = 5, action = 'other' WHERE position = 2;
    INSERT INTO events (position, tag, match_id, version, kind, game, action, body)
        SELECT 3, 5, match_id, 3, kind, game, action, body FROM events WHERE position = 2;
    UPDATE log_head SET position = 3, tag = 5";

#[tokio::test]
async fn a_restore_ends_streams_and_refuses_cursors_and_marks_from_beyond_it() {
    for restore in [BACK_TO_THE_FIRST_EVENT, REGROWN] {
        let log = Log::new().await;
        let replica = log.replica().await;
        let mut match_ = Match::started(&replica, 1).await;
        let (_, kept) = replica.whole_feed(from("")).await;
        match_.play(&replica, [action("lost")]).await;
        let (_, lost) = replica.whole_feed(from("")).await;
        let mut watch = replica.watch(&match_.id, 2).await.unwrap();
        let mut feed = replica.feed(following()).await.unwrap();
        take(&mut feed, 2).await.unwrap();

        log.rewrite(restore).await;
        assert_fails(take(&mut watch, 1).await, Code::FailedPrecondition, "LOG_REWOUND");
        assert_fails(take(&mut feed, 1).await, Code::FailedPrecondition, "LOG_REWOUND");
        assert_fails(replica.feed(from(&lost)).await, Code::FailedPrecondition, "LOG_REWOUND");
        assert_eq!(
            replica.append(vec![match_.next([action("a1")])]).await[0].status(),
            AppendStatus::Conflict
        );
        let page = replica.read(&match_.id, match_.mark).await.unwrap();
        assert_eq!(replica.whole_feed(from(&kept)).await.0, page.events[1..]);
    }
}

#[tokio::test]
async fn a_watch_that_lost_nothing_goes_on_after_a_restore() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    Match::started(&replica, 2).await;
    let mut before = replica.watch(&match_.id, 1).await.unwrap();
    log.rewrite(BACK_TO_THE_FIRST_EVENT).await;
    let mut after = replica.watch(&match_.id, 1).await.unwrap();
    match_.play(&replica, [action("a1")]).await;
    assert_eq!(take(&mut before, 1).await.unwrap(), match_.events[1..]);
    assert_eq!(take(&mut after, 1).await.unwrap(), match_.events[1..]);
}
