//! Watches, which share one stream from history.

use std::time::Duration;

use sqlx::{Connection, Executor, PgConnection};
use teban_proto::gateway::v1::{WatchMatchRequest, WatchMatchResponse};
use tokio::time::timeout;
use tonic::Streaming;

use crate::stack::*;

async fn watch(caller: &Caller, id: &str) -> Streaming<WatchMatchResponse> {
    let request = WatchMatchRequest { match_id: id.to_owned(), ..Default::default() };
    caller.matches().watch_match(request).await.unwrap().into_inner()
}

/// The versions of the next message that has events.
async fn next_versions(watch: &mut Streaming<WatchMatchResponse>) -> Vec<i32> {
    loop {
        let message = timeout(Duration::from_secs(60), watch.message()).await.unwrap();
        let events = message.unwrap().unwrap().events;
        if !events.is_empty() {
            return events.iter().map(|event| event.version).collect();
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn watchers_who_come_and_go_during_play_each_get_every_event_once() {
    let stack = Stack::start().await;
    let (hosts, mut watches) = ([stack.host(0), stack.host(1)], Vec::new());
    let id = hosts[0].classic().await;
    for turn in 0..24 {
        let (mover, watcher) = (&hosts[turn % 2], &hosts[turn / 2 % 2]);
        drop(watch(watcher, &id).await);
        let text = mover.legal(&id).await.remove(0);
        let (opened, moved) =
            tokio::join!(watch(watcher, &id), mover.submit(submission(&id, "", &text)));
        moved.unwrap();
        watches.push(opened);
    }
    for mut watch in watches {
        let mut versions = Vec::new();
        while versions.len() < 25 {
            versions.extend(next_versions(&mut watch).await);
        }
        assert_eq!(versions, Vec::from_iter(1..=25));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn players_who_watch_on_their_own_gateways_move_with_no_read_of_their_match() {
    let stack = Stack::start().await;
    let hosts = [stack.host(0), stack.host(1)];
    let id = hosts[0].create(new_match("shogi", "", 2)).await.unwrap().match_id;
    let mut watches = [watch(&hosts[0], &id).await, watch(&hosts[1], &id).await];
    hosts[1].legal(&id).await;
    let mut database = PgConnection::connect(&stack.database.url()).await.unwrap();
    database.execute("DROP FUNCTION match_page, missed_events, short_matches").await.unwrap();
    for (turn, text) in ["7g7f", "3c3d", "2g2f", "8c8d"].into_iter().enumerate() {
        for watch in &mut watches {
            assert_eq!(next_versions(watch).await, [turn as i32 + 1]);
        }
        hosts[turn % 2].submit(submission(&id, "", text)).await.unwrap();
    }
}
