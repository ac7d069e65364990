//! Verification, on logs that are sound and on logs altered behind the services' backs.

use std::cell::RefCell;
use std::path::Path;

use sqlx::{AssertSqlSafe, Connection, PgConnection};
use teban_client::Client;
use teban_gateway::Scope;
use teban_proto::gateway::v1::VerifyMatchesRequest;
use teban_replay::{Error, Job, Partition, Progress, Verified};
use tonic::Code;

use crate::stack::*;

const MATE: &str = "position sfen 8k/9/7G1/9/9/9/9/9/K8 b G 1 moves 9i9h 1a2a 9h9i 2a1a G*1b";

async fn verify_with(
    stack: &Stack,
    partition: &str,
    checkpoint: Option<&Path>,
    progress: &dyn Fn(Progress),
) -> Result<Verified, Error> {
    let client = Client::new(&stack.gateways[1].url(), &token("job", &[Scope::Feed])).unwrap();
    let job = Job {
        client: &client,
        game: String::new(),
        partition: partition.parse().unwrap(),
        progress,
    };
    let checkpoint = checkpoint.map(|path| path.to_owned().into());
    teban_replay::verify(&job, checkpoint.as_ref(), &|_| {}).await
}

async fn alter(stack: &Stack, change: String) {
    let mut database = PgConnection::connect(&stack.database.url()).await.unwrap();
    let change = AssertSqlSafe(format!("ALTER TABLE events DISABLE TRIGGER append_only; {change}"));
    assert_eq!(sqlx::raw_sql(change).execute(&mut database).await.unwrap().rows_affected(), 1);
}

/// Imports copies of one short game, each of seven events.
async fn mates(stack: &Stack, copies: usize) -> Vec<String> {
    let imported = stack.host(0).import(format!("{MATE}\n").repeat(copies)).await.unwrap();
    imported.into_iter().map(|imported| imported.match_id).collect()
}

#[tokio::test]
async fn a_sound_log_has_no_mismatch_and_partitions_share_it_out() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    host.play_out(&host.create(new_match("blokus", "duo", 2)).await.unwrap().match_id).await;
    host.play(&host.classic().await, "a20").await.unwrap();
    host.classic().await;
    host.import("(;GM[Blokus];1[a20];OUT[2];AE[a20]PL[1];1[a20,b20])").await.unwrap();
    mates(&stack, 70).await;
    let whole = stack.verify().await.unwrap();
    assert_eq!(
        whole,
        Verified { matches: 74, events: stack.log().await.len() as u64, ..Verified::default() }
    );

    let mut shared = (0, 0);
    for partition in ["0/3", "1/3", "2/3"] {
        let share = verify_with(&stack, partition, None, &|_| {}).await.unwrap();
        assert!(share.matches > 0);
        shared = (shared.0 + share.matches, shared.1 + share.events);
    }
    assert_eq!(shared, (whole.matches, whole.events));
}

#[tokio::test]
async fn each_kind_of_altered_row_is_caught_where_it_is() {
    let stack = Stack::start().await;
    let replace = |from: &str, to: &str| {
        format!(
            "UPDATE events SET body = overlay(body PLACING '{to}' FROM position('{from}' IN body))"
        )
    };
    let cases = [
        ("UPDATE events SET action = '9i7i'".to_owned(), 2, "LEGALITY"),
        (replace("K-9h", "K-9z"), 2, "EFFECTS"),
        // The move is legal and looks the same, but the position was another.
        (replace("K8 b G 1", "K8 b G 3"), 1, "DIGEST"),
        (replace("CHECKMATE", "CHECKMATS"), 7, "RESULT"),
        ("DELETE FROM events".to_owned(), 7, "RESULT"),
        ("DELETE FROM events".to_owned(), 3, "SEQUENCE"),
    ];
    // The sound one comes last, so that the head of the log is still there.
    let ids = mates(&stack, cases.len() + 1).await;
    for ((change, version, _), id) in cases.iter().zip(&ids) {
        alter(&stack, format!("{change} WHERE match_id = '{id}' AND version = {version}")).await;
    }
    let verified = stack.verify().await.unwrap();
    let found: Vec<_> =
        verified.details.iter().map(|bad| (&bad.match_id, bad.version, &*bad.reason)).collect();
    let expected =
        cases.iter().zip(&ids).zip([2, 2, 2, 7, 6, 3]).map(|((case, id), at)| (id, at, case.2));
    assert_eq!(found, expected.collect::<Vec<_>>());
    assert_eq!((verified.matches, verified.mismatches), (7, 6));

    let client = Client::new(&stack.gateways[0].url(), &token("job", &[Scope::Feed])).unwrap();
    let job = Job {
        client: &client,
        game: String::new(),
        partition: Partition::WHOLE,
        progress: &|_| {},
    };
    let statistics = teban_replay::stats(&job, None, 2).await.unwrap();
    assert_eq!((statistics.matches, statistics.mismatches), (5, 1));
}

#[tokio::test]
async fn a_run_that_is_cut_short_resumes_with_nothing_lost_or_doubled() {
    let stack = Stack::start().await;
    let ids = mates(&stack, 1300).await;
    alter(
        &stack,
        format!("UPDATE events SET action = '9i7i' WHERE match_id = '{}' AND version = 2", ids[0]),
    )
    .await;
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = folder.path().join("verify.json");

    let (first_page, saved) = tokio::sync::oneshot::channel();
    let first_page = RefCell::new(Some(first_page));
    let progress = |_| first_page.take().into_iter().for_each(|sender| sender.send(()).unwrap());
    tokio::select! {
        biased;
        _ = saved => {}
        _ = verify_with(&stack, "0/1", Some(&checkpoint), &progress) => panic!("it was not cut short"),
    }
    let other = verify_with(&stack, "1/2", Some(&checkpoint), &|_| {}).await.unwrap_err();
    assert_eq!(other.reason(), "INVALID_CHECKPOINT");

    let pages = RefCell::new(0);
    let resumed =
        verify_with(&stack, "0/1", Some(&checkpoint), &|_| *pages.borrow_mut() += 1).await.unwrap();
    assert_eq!((resumed.matches, resumed.events, resumed.mismatches), (1300, 9100, 1));
    assert!(pages.take() < 3 && !checkpoint.exists());
}

#[tokio::test]
async fn verifying_needs_the_feed_scope_and_a_bounded_request() {
    let stack = Stack::start().await;
    let id = stack.host(0).classic().await;
    let request = |count| VerifyMatchesRequest { match_ids: vec![id.clone(); count] };
    let refused = stack.player(0, "p0").feed().verify_matches(request(1)).await;
    assert_refused(refused, Code::PermissionDenied, "SCOPE_REQUIRED");
    assert_refused(
        stack.host(0).feed().verify_matches(request(101)).await,
        Code::InvalidArgument,
        "TOO_MANY_MATCHES",
    );
}

#[tokio::test]
async fn a_lost_first_or_last_event_is_counted_and_a_corrupt_one_stops_nothing() {
    let stack = Stack::start().await;
    let active = stack.host(0).classic().await;
    stack.host(0).play(&active, "a20").await.unwrap();
    let ids = mates(&stack, 3).await;
    for (change, id, version) in [
        ("DELETE FROM events", &active, 2),
        ("DELETE FROM events", &ids[0], 1),
        ("UPDATE events SET body = '\\xffff'", &ids[1], 4),
    ] {
        alter(&stack, format!("{change} WHERE match_id = '{id}' AND version = {version}")).await;
    }
    let Verified { matches, missing_events, details, .. } = stack.verify().await.unwrap();
    assert_eq!((matches, missing_events, details.len()), (3, 2, 1));
    assert_eq!((&details[0].match_id, details[0].version), (&ids[1], 4));
}
