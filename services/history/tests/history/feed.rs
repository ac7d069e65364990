use futures_util::future::join_all;
use teban_proto::history::v1::ReadFeedRequest;
use tonic::Code;

use crate::log::Log;
use crate::script::{Match, action, created, ended};
use crate::streams::{assert_fails, following, from, take};

#[tokio::test]
async fn a_feed_ends_at_the_head_with_a_cursor_that_resumes_on_any_replica() {
    let log = Log::new().await;
    let (one, other) = (log.replica().await, log.replica().await);
    let (events, start) = one.whole_feed(from("")).await;
    assert_eq!(events, []);
    let mut match_ = Match::started(&one, 1).await;
    let (events, middle) = other.whole_feed(from(&start)).await;
    assert_eq!(events, match_.events);
    assert_eq!(one.whole_feed(from(&middle)).await, (vec![], middle.clone()));
    match_.play(&other, [action("a1")]).await;
    assert_eq!(one.whole_feed(from(&middle)).await.0, match_.events[1..]);
}

#[tokio::test]
async fn a_follower_sees_the_commit_order_of_concurrent_writers() {
    let log = Log::new().await;
    let replicas = [log.replica().await, log.replica().await];
    let play = async |number: u32| {
        let mut match_ = Match::started(&replicas[0], number).await;
        for turn in 0..20 {
            match_.play(&replicas[turn % 2], [action("a1")]).await;
        }
        (match_, replicas[1].feed(following()).await.unwrap())
    };
    let mut early = replicas[0].feed(following()).await.unwrap();
    let played = join_all((0..8).map(play)).await;
    let (stored, _) = replicas[1].whole_feed(from("")).await;
    assert_eq!(take(&mut early, 8 * 21).await.unwrap(), stored);
    for (match_, mut late) in played {
        assert!(stored.iter().filter(|event| event.match_id == match_.id).eq(&match_.events));
        assert_eq!(take(&mut late, 8 * 21).await.unwrap(), stored);
    }
}

#[tokio::test]
async fn filters_choose_the_same_events_stored_and_live() {
    let replica = Log::new().await.replica().await;
    let filtered = |follow| ReadFeedRequest {
        game: "shogi".into(),
        partition: 2,
        partition_count: 3,
        follow,
        ..from("")
    };
    let mut live = replica.feed(filtered(true)).await.unwrap();
    let games = [(2, "shogi"), (3, "shogi"), (5, "blokus"), (u32::MAX - 1, "shogi"), (4, "shogi")];
    let appends = games.map(|(number, game)| {
        Match { game: game.into(), ..Match::numbered(number) }.next([created(&[])])
    });
    let expected = [appends[0].events.clone(), appends[3].events.clone()].concat();
    replica.append(appends.into()).await;
    assert_eq!(take(&mut live, 2).await.unwrap(), expected);
    let (_, head) = replica.whole_feed(from("")).await;
    assert_eq!(replica.whole_feed(filtered(false)).await, (expected, head));
}

#[tokio::test]
async fn bad_cursors_and_partitions_are_refused_by_name() {
    let (replica, other_log) = (Log::new().await.replica().await, Log::new().await.replica().await);
    let (_, foreign) = other_log.whole_feed(from("")).await;
    let refusal = replica.feed(from(&foreign)).await;
    assert_fails(refusal, Code::FailedPrecondition, "CURSOR_FROM_ANOTHER_LOG");
    for cursor in ["12", &foreign[1..], &"é".repeat(24), &"f".repeat(48)] {
        assert_fails(replica.feed(from(cursor)).await, Code::InvalidArgument, "INVALID_CURSOR");
    }
    for (partition, partition_count) in [(1, 0), (2, 2), (-1, 2), (0, -1)] {
        let request = ReadFeedRequest { partition, partition_count, ..from("") };
        assert_fails(replica.feed(request).await, Code::InvalidArgument, "INVALID_PARTITION");
    }
}

#[tokio::test]
async fn only_the_kinds_asked_for_are_given_stored_and_live() {
    let replica = Log::new().await.replica().await;
    let only = |kinds: [&str; 2], follow| ReadFeedRequest {
        kinds: kinds.map(String::from).into(),
        follow,
        ..from("")
    };
    let kinds = ["match_ended", "match_created"];
    let mut live = replica.feed(only(kinds, true)).await.unwrap();
    let mut match_ = Match::started(&replica, 1).await;
    match_.play(&replica, [action("a1"), ended()]).await;
    let mut other = Match::started(&replica, 2).await;
    other.play(&replica, [action("a1")]).await;

    let expected = [&match_.events[0], &match_.events[2], &other.events[0]].map(Clone::clone);
    assert_eq!(take(&mut live, 3).await.unwrap(), expected);
    let (_, head) = replica.whole_feed(from("")).await;
    assert_eq!(replica.whole_feed(only(kinds, false)).await, (expected.into(), head));
    let refusal = replica.feed(only(["match_ended", "match_begun"], false)).await;
    assert_fails(refusal, Code::InvalidArgument, "INVALID_FILTER");
}

#[tokio::test]
async fn the_backlog_counts_the_events_after_the_cursor() {
    let replica = Log::new().await.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    match_.play(&replica, vec![action(&"a".repeat(600_000)); 3]).await;
    for request in [from(""), following()] {
        let mut feed = replica.feed(request).await.unwrap();
        for expected in [(2, 2), (1, 1), (1, 0)] {
            let page = feed.message().await.unwrap().unwrap();
            assert_eq!((page.events.len(), page.backlog), expected);
        }
    }
}
