//! These tests take the kinds from event.proto, so they cover a new kind without an edit.

use futures_util::future::join_all;
use prost::Message;
use teban_proto::log::v1::event::Kind;

use crate::list::list;
use crate::log::Log;
use crate::script::{Match, action, seats};
use crate::streams::from;

/// A valid event of each kind that can follow a match's creation.
fn later_kinds() -> impl Iterator<Item = Kind> {
    Kind::NAMES.iter().filter_map(|name| match Kind::decode_message(name, &[])?.unwrap() {
        Kind::MatchCreated(_) => None,
        Kind::ActionAccepted(_) => Some(action("a1")),
        kind if kind.seat_change().is_none() => Some(kind),
        _ => Kind::decode_message(name, &seats(&[name]).encode_to_vec()).map(Result::unwrap),
    })
}

#[tokio::test]
async fn every_kind_is_stored_read_filtered_and_listed() {
    let replica = Log::new().await.replica().await;
    for (kind, number) in later_kinds().zip(1..) {
        let mut match_ = Match::started(&replica, number).await;
        match_.play(&replica, [kind.clone()]).await;
        assert_eq!(replica.read(&match_.id, None).await.unwrap().events, match_.events);

        let mut request = from("");
        request.kinds.push(kind.name().into());
        assert_eq!(replica.whole_feed(request).await.0, match_.events[1..]);

        let listed = list(&replica, |_| {}).await.unwrap().matches.remove(0);
        assert_eq!((listed.version, listed.status), (2, match_.events[1].status));
        if let Some(change) = kind.seat_change() {
            let advice = "a migration must add this kind to events_of_seats and latest_events";
            assert_eq!(listed.seats, change.seats, "{}: {advice}", kind.name());
        }
    }
}

#[tokio::test]
async fn starting_replicas_add_a_missing_kind_while_another_replica_runs() {
    let log = Log::new().await;
    let running = log.replica().await;
    log.execute("ALTER TYPE event_kind RENAME VALUE 'time_added' TO 'other'").await.unwrap();
    let mut match_ = Match::started(&running, 1).await;
    let started = join_all((0..3).map(|_| log.replica())).await;
    match_.play(&started[0], [Kind::TimeAdded(Default::default())]).await;
    match_.play(&running, [action("a1")]).await;
    assert_eq!(running.read(&match_.id, None).await.unwrap().events, match_.events);
}
