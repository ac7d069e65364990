use std::time::Duration;

use futures_util::TryStreamExt;
use teban_client::Code;
use teban_client::proto::gateway::v1::*;
use teban_client::proto::log::v1::Event;

use crate::gateway::Gateway;
use crate::gateway::Step::{self, Cut, Fail, Hang, Send};

fn events(versions: &[i32]) -> Vec<Event> {
    versions.iter().map(|&version| Event { version, ..Default::default() }).collect()
}

fn watched(versions: &[i32]) -> Step<WatchMatchResponse> {
    Send(WatchMatchResponse { events: events(versions), ..Default::default() })
}

fn fed(versions: &[i32], cursor: &str) -> ReadFeedResponse {
    ReadFeedResponse { events: events(versions), cursor: cursor.to_owned(), ..Default::default() }
}

#[tokio::test]
async fn a_watch_resumes_after_its_last_version_when_stopped_silent_or_cut() {
    let gateway = Gateway::<WatchMatchRequest>::start(vec![
        vec![watched(&[1, 2]), watched(&[]), Fail(Code::Unavailable, "SHUTTING_DOWN")],
        vec![watched(&[3]), Hang],
        vec![Cut],
        vec![watched(&[]), watched(&[4, 5])],
    ])
    .await;
    let client = gateway.client.clone().with_heartbeat_timeout(Duration::from_secs(1));
    let seen: Vec<Event> = client.watch_match(Default::default()).try_collect().await.unwrap();
    assert_eq!(seen, events(&[1, 2, 3, 4, 5]));
    let versions: Vec<i32> =
        gateway.requests().iter().map(|request| request.after_version).collect();
    assert_eq!(versions, [0, 2, 3, 3]);
}

#[tokio::test]
async fn a_feed_resumes_from_its_last_cursor_even_one_that_came_with_no_events() {
    let stopping = Fail(Code::Unavailable, "SHUTTING_DOWN");
    let gateway = Gateway::<ReadFeedRequest>::start(vec![
        vec![Send(fed(&[1], "a")), Send(fed(&[], "a")), Send(fed(&[], "b")), stopping],
        vec![Send(fed(&[], "b")), Send(fed(&[2], "c"))],
    ])
    .await;
    let request = ReadFeedRequest { game: "toy".into(), ..Default::default() };
    let seen: Vec<_> = gateway.client.read_feed(request.clone()).try_collect().await.unwrap();
    assert_eq!(seen, [fed(&[1], "a"), fed(&[], "b"), fed(&[2], "c")]);
    assert_eq!(gateway.requests()[1], ReadFeedRequest { cursor: "b".into(), ..request });
}

#[tokio::test]
async fn a_refusal_ends_a_stream() {
    let script = vec![watched(&[1]), Fail(Code::Unauthenticated, "TOKEN_EXPIRED")];
    let gateway = Gateway::<WatchMatchRequest>::start(vec![script]).await;
    let mut watch = gateway.client.watch_match(Default::default());
    assert_eq!(watch.receive().await.unwrap().unwrap().version, 1);
    assert_eq!(watch.receive().await.unwrap_err().reason, "TOKEN_EXPIRED");
    assert_eq!(watch.receive().await, Ok(None));
}

#[tokio::test]
async fn a_players_stream_resumes_from_its_last_cursor_and_leaves_heartbeats_out() {
    let page = |count, cursor: &str| WatchPlayerResponse {
        events: vec![PlayerEvent::default(); count],
        cursor: cursor.to_owned(),
        server_time: None,
    };
    let gateway = Gateway::<WatchPlayerRequest>::start(vec![
        vec![Send(page(1, "a")), Send(page(0, "b")), Fail(Code::Unavailable, "SHUTTING_DOWN")],
        vec![Send(page(2, "c"))],
    ])
    .await;
    let request = WatchPlayerRequest { player_id: "ann".into(), ..Default::default() };
    let seen: Vec<_> = gateway.client.watch_player(request.clone()).try_collect().await.unwrap();
    assert_eq!(seen, [page(1, "a"), page(2, "c")]);
    assert_eq!(gateway.requests()[1], WatchPlayerRequest { cursor: "b".into(), ..request });
}
