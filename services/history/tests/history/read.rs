use prost::Message;
use teban_proto::game::v1::Action;
use teban_proto::history::v1::{KnownMatch, Mark, ReadMatchRequest, ReadMissedRequest, Receipt};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{ActionAccepted, PositionSet};
use tonic::Code;

use crate::log::Log;
use crate::script::{Match, action, ended};
use crate::streams::{assert_fails, from, take};

#[tokio::test]
async fn every_kind_of_event_is_read_as_it_was_written() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    let detailed = Action { text: "５五歩".into(), detail: Some(Default::default()) };
    let kinds = [
        action("a1"),
        Kind::ActionAccepted(ActionAccepted {
            seat: 1,
            action: Some(detailed),
            ..Default::default()
        }),
        Kind::PositionSet(PositionSet { position: "a\0b".into() }),
        ended(),
    ];
    match_.play(&replica, kinds).await;
    let page = log.replica().await.read(&match_.id.to_uppercase(), None).await.unwrap();
    assert_eq!((page.from_start, page.more, page.mark), (true, false, match_.mark));
    assert_eq!(page.events, match_.events);
}

#[tokio::test]
async fn a_read_goes_on_from_a_known_mark_and_starts_over_from_another() {
    let replica = Log::new().await.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    let known = match_.mark.unwrap();
    match_.play(&replica, [action("a1")]).await;
    let page = replica.read(&match_.id, Some(known)).await.unwrap();
    assert_eq!((page.from_start, &page.events[..]), (false, &match_.events[1..]));
    let page = replica.read(&match_.id, match_.mark).await.unwrap();
    assert_eq!((page.from_start, page.events.len(), page.mark), (false, 0, match_.mark));
    for unknown in [Mark { tag: known.tag ^ 1, ..known }, Mark { version: i32::MAX, ..known }] {
        let page = replica.read(&match_.id, Some(unknown)).await.unwrap();
        assert_eq!((page.from_start, &page.events), (true, &match_.events));
    }
}

#[tokio::test]
async fn a_receipt_tells_what_a_request_stored() {
    let replica = Log::new().await.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    let mut append = match_.next([action("a1"), action("b2")]);
    append.request_id = "mine".into();
    match_.store(&replica, append).await;
    match_.play(&replica, [action("c3")]).await;
    let stored = Receipt { fingerprint: u64::MAX, first_version: 2, last_version: 3 };
    for (id, receipt) in [("mine", Some(stored)), ("Mine", None), ("mine\0", None), ("", None)] {
        let (match_id, request_id) = (match_.id.clone(), id.into());
        let request =
            ReadMatchRequest { match_id, request_id, after: match_.mark, ..Default::default() };
        assert_eq!(replica.client().read_match(request).await.unwrap().get_ref().receipt, receipt);
    }
}

#[tokio::test]
async fn pages_are_bounded_by_count_and_by_bytes() {
    let replica = Log::new().await.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    match_.play(&replica, vec![action("a1"); 1500]).await;
    match_.play(&replica, vec![action(&"a".repeat(400_000)); 5]).await;
    match_.play(&replica, [action(&"a".repeat(2 << 20))]).await;
    let (mut events, mut after, mut sizes) = (Vec::new(), None, Vec::new());
    loop {
        let page = replica.read(&match_.id, after).await.unwrap();
        assert!(page.encoded_len() <= 1 << 20 || page.events.len() == 1);
        sizes.push(page.events.len());
        events.extend(page.events);
        after = page.mark;
        if !page.more {
            break;
        }
    }
    assert_eq!(sizes, [1000, 501, 1, 1, 1, 1, 1, 1]);
    assert!(events == match_.events);
}

#[tokio::test]
async fn a_bad_or_unknown_match_is_refused_by_name() {
    let replica = Log::new().await.replica().await;
    let id = Match::numbered(1).id;
    let negative = Some(Mark { version: -1, tag: 0 });
    assert_fails(replica.read("seven", None).await, Code::InvalidArgument, "INVALID_MATCH_ID");
    assert_fails(replica.read(&id, negative).await, Code::InvalidArgument, "INVALID_VERSION");
    assert_fails(replica.read(&id, None).await, Code::NotFound, "MATCH_NOT_FOUND");
}

#[tokio::test]
async fn the_action_column_is_the_only_copy_of_the_text() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    match_.play(&replica, [action("7g7f")]).await;
    let copies = "SELECT count(*) FROM events WHERE encode(body, 'escape') ~ '7g7f|blokus|ffff'";
    assert_eq!(log.number(copies).await, 0);
    log.rewrite("UPDATE events SET action = '2g2f' WHERE action = '7g7f'").await;
    assert_eq!(replica.read(&match_.id, None).await.unwrap().events[1].kind, Some(action("2g2f")));
}

#[tokio::test]
async fn a_corrupt_or_newer_event_stops_a_reader_there() {
    // The second body is an event of format 127.
    for body in [r"\xff", r"\x02207f"] {
        let log = Log::new().await;
        let replica = log.replica().await;
        let (intact, broken) =
            (Match::started(&replica, 1).await, Match::started(&replica, 2).await);
        log.rewrite(&format!("UPDATE events SET body = '{body}' WHERE position = 2")).await;
        assert_fails(
            replica.read(&broken.id, None).await,
            Code::FailedPrecondition,
            "UNREADABLE_EVENT",
        );
        let mut feed = replica.feed(from("")).await.unwrap();
        assert_eq!(take(&mut feed, 1).await.unwrap(), intact.events);
        assert_fails(take(&mut feed, 1).await, Code::FailedPrecondition, "UNREADABLE_EVENT");
    }
}

#[tokio::test]
async fn what_was_missed_runs_unbroken_from_a_mark_that_the_log_has() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let large = action(&"a".repeat(2000));
    let cases = [
        (vec![action("a1"), ended()], 0, 2),
        (vec![action("a1")], 1, 0),
        (vec![action("a1"), large, action("b2")], 0, 1),
        (vec![action("a1"), action("spoilt"), action("b2")], 0, 1),
        (vec![action("a1"); 40], 0, 32),
    ];
    let (mut matches, mut expected) = (Vec::new(), Vec::new());
    for ((kinds, tag_error, count), number) in cases.into_iter().zip(1..) {
        let mut match_ = Match::started(&replica, number).await;
        let after = match_.mark.map(|mark| Mark { tag: mark.tag ^ tag_error, ..mark });
        match_.play(&replica, kinds).await;
        matches.push(KnownMatch { match_id: match_.id, after });
        let last = match_.mark.map(|mark| Mark { version: count as i32 + 1, ..mark });
        expected
            .push((match_.events[1..][..count].to_vec(), if count == 0 { after } else { last }));
    }
    log.rewrite(r"UPDATE events SET body = '\xff' WHERE action = 'spoilt'").await;
    let read = replica.client().read_missed(ReadMissedRequest { matches }).await.unwrap();
    let found = read.into_inner().results.into_iter().map(|missed| (missed.events, missed.mark));
    assert_eq!(found.collect::<Vec<_>>(), expected);
}
