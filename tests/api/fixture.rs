//! Logs that earlier builds wrote, which every later build must open. `fixtures/make` adds one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use teban_postgres::TestDatabase;
use teban_proto::EVENT_FORMAT;
use teban_proto::gateway::v1::{CreateMatchRequest, ListMatchesRequest, Match, RematchRequest};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, Seat};
use tonic::Code;

use crate::stack::*;

fn dumps() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("api/fixtures");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let dumps: Vec<_> = files.filter(|path| path.extension() == Some("sql".as_ref())).collect();
    assert!(!dumps.is_empty());
    dumps
}

/// The services on a dump, and the summary that was written with it.
async fn open(dump: &Path) -> (Stack, Value) {
    let database = TestDatabase::create().await.unwrap();
    execute(&database, fs::read_to_string(dump).unwrap()).await;
    let summary = fs::read(dump.with_extension("json")).unwrap();
    (Stack::on(database).await, serde_json::from_slice(&summary).unwrap())
}

async fn execute(database: &TestDatabase, sql: String) -> u64 {
    let mut connection = PgConnection::connect(&database.url()).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap().rows_affected()
}

async fn texts(database: &TestDatabase, query: &'static str) -> Vec<String> {
    let mut connection = PgConnection::connect(&database.url()).await.unwrap();
    sqlx::query_scalar(query).fetch_all(&mut connection).await.unwrap()
}

fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap()
}

fn outline(current: Match) -> Value {
    json!({
        "match_id": current.match_id,
        "game": current.game,
        "origin": current.origin().as_str_name(),
        "version": current.version,
        "position": current.position.unwrap().text,
        "outcome": current.outcome.map(|end| json!({"reason": end.reason, "winners": end.winners})),
    })
}

#[tokio::test]
async fn an_old_log_verifies_and_its_matches_read_as_they_did() {
    for dump in dumps() {
        let (stack, summary) = open(&dump).await;
        let host = stack.host(0);
        let listed = host.matches().list_matches(ListMatchesRequest::default()).await.unwrap();
        let mut matches = Vec::new();
        for listed in listed.into_inner().matches {
            matches.push(outline(host.get(&listed.match_id).await));
        }
        assert_eq!(json!(matches), summary["matches"], "{dump:?}");

        let verified = stack.verify().await.unwrap();
        let whole = (matches.len() as u64, stack.log().await.len() as u64, vec![]);
        assert_eq!((verified.matches, verified.events, verified.details), whole, "{dump:?}");
    }
}

#[tokio::test]
async fn an_old_log_honours_its_cursors_and_request_ids_and_play_goes_on() {
    for dump in dumps() {
        let (stack, summary) = open(&dump).await;
        let (host, log) = (stack.host(0), stack.log().await);
        let (rest, head) = host.events_after(text(&summary, "cursor")).await.unwrap();
        assert_eq!(rest, log[summary["events_before_cursor"].as_u64().unwrap() as usize..]);

        let request = &summary["request"];
        let (id, player) = (text(request, "match_id"), stack.player(1, text(request, "player")));
        let repeat = submission(id, text(request, "request_id"), text(request, "action"));
        let answer = player.submit(repeat).await.unwrap();
        let [Event { kind: Some(Kind::ActionAccepted(accepted)), time: Some(time), .. }] =
            &answer.events[..]
        else {
            panic!("{dump:?}: {answer:?}")
        };
        let digest = accepted.position_digest.to_string();
        let answer = json!({"version": answer.version, "time": time.to_string(), "digest": digest});
        assert_eq!(answer, request["answer"], "{dump:?}");

        let played = player.play(id, text(&summary, "next_action")).await.unwrap();
        assert_eq!(host.events_after(&head).await.unwrap().0, played.events, "{dump:?}");
        assert_eq!(stack.verify().await.unwrap().details, [], "{dump:?}");
    }
}

#[tokio::test]
async fn a_creation_an_import_or_a_rematch_repeated_on_an_old_log_makes_no_second_match() {
    for dump in dumps() {
        let (stack, summary) = open(&dump).await;
        let (alice, log) = (stack.player(0, "alice"), stack.log().await);
        let seat = Seat { player_id: "alice".to_owned(), ..Seat::default() };
        let creation = CreateMatchRequest {
            request_id: "active".to_owned(),
            seats: vec![seat; 2],
            options: object(json!({})),
            ..new_match("blokus", "duo", 0)
        };
        assert_eq!(alice.create(creation).await.unwrap().match_id, summary["request"]["match_id"]);

        for file in [
            "(;GM[Blokus];1[a20];OUT[2];AE[a20]PL[1];1[a20,b20])\n",
            "position startpos moves 7g7f 3c3d 8h2b+ 3a2b\n",
            "/*\njob: ember\nfight_ms: 2000\n*/\nCAST \"Firebrand\"\nELAPSE 2000\n",
        ] {
            let imported = stack.player(0, "local").import(file).await.unwrap();
            assert!(imported[0].already_imported, "{dump:?}: {file}");
        }

        let rematch_of = |event: &Event| match &event.kind {
            Some(Kind::MatchCreated(created)) => {
                Some(created.rematch_of.clone()).filter(|id| !id.is_empty())
            }
            _ => None,
        };
        let match_id = log.iter().find_map(rematch_of).unwrap();
        alice.matches().rematch(RematchRequest { match_id, ..Default::default() }).await.unwrap();
        assert_eq!(stack.log().await, log, "{dump:?}");
    }
}

#[tokio::test]
async fn a_player_is_erased_from_an_old_log_and_its_matches_expire() {
    for dump in dumps() {
        let (stack, summary) = open(&dump).await;
        let host = stack.host(0);
        assert!(stack.tables_with("alice").contains(&"events".to_owned()));
        host.erase("alice").await;
        assert_eq!(stack.tables_with("alice"), [""; 0], "{dump:?}");
        assert_eq!(stack.verify().await.unwrap().details, [], "{dump:?}");

        assert!(host.expire(Default::default()).await.unwrap() > 0);
        host.events_after(text(&summary, "cursor")).await.unwrap();
        let again =
            stack.player(0, "local").import("position startpos moves 7g7f 3c3d 8h2b+ 3a2b\n").await;
        assert!(again.unwrap()[0].removed, "{dump:?}");
        assert_eq!(stack.verify().await.unwrap().missing_events, 0, "{dump:?}");
    }
}

#[tokio::test]
async fn every_kind_of_event_is_in_some_fixture() {
    let mut stored = BTreeSet::new();
    for dump in dumps() {
        let (stack, _) = open(&dump).await;
        stored.extend(texts(&stack.database, "SELECT kind::text FROM events").await);
    }
    let today = Stack::start().await;
    let known = texts(&today.database, "SELECT unnest(enum_range(NULL::event_kind))::text").await;
    assert_eq!(stored, BTreeSet::from_iter(known), "add a fixture, with fixtures/make");
}

#[tokio::test]
async fn nothing_in_a_fixture_falls_due() {
    for dump in dumps() {
        let log = open(&dump).await.0.log().await;
        let newest: BTreeMap<_, _> = log.iter().map(|event| (&event.match_id, event)).collect();
        for event in newest.values() {
            assert!(event.due_time.is_none(), "{dump:?}: {event:?}");
        }
    }
}

#[tokio::test]
async fn an_event_of_a_newer_format_stops_verification_and_the_feed() {
    // Verification meets a first event in the feed, and any other only as it reads the match.
    for kind in ["match_created", "action_accepted"] {
        let (stack, _) = open(&dumps()[0]).await;
        // After its length, a body begins with the key of the field `format`, 32, and its value.
        let change = format!(
            "ALTER TABLE events DISABLE TRIGGER append_only;
             UPDATE events SET body = set_byte(body, 2, {EVENT_FORMAT} + 1)
             WHERE get_byte(body, 1) = 32
                 AND position = (SELECT max(position) FROM events WHERE kind = '{kind}')"
        );
        assert_eq!(execute(&stack.database, change).await, 1);

        assert_eq!(stack.verify().await.unwrap_err().reason(), "UNREADABLE_EVENT");
        let feed = stack.host(0).events_after("").await;
        let status = assert_refused(feed, Code::FailedPrecondition, "UNREADABLE_EVENT");
        assert!(status.message().contains(&format!("format {}", EVENT_FORMAT + 1)), "{status}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_migration_never_keeps_writers_waiting_and_builds_its_indexes_while_the_log_is_in_use() {
    const INDEXES: &str = "SELECT pg_get_indexdef(indexrelid) FROM pg_index
        WHERE indisvalid AND indrelid IN ('events'::regclass, 'matches'::regclass) ORDER BY 1";
    const WAITING: &str = "SELECT query FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock'";
    const STEPS: &str = "SELECT number::text FROM online_steps";
    let database = TestDatabase::create().await.unwrap();
    execute(&database, include_str!("fixtures/format-1.sql").to_owned()).await;
    let url = database.url();
    // As pg_dump does, one holds a table and the other a snapshot.
    let mut holders = Vec::new();
    for hold in ["BEGIN; SELECT FROM matches", "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1"] {
        let mut holder = PgConnection::connect(&url).await.unwrap();
        sqlx::raw_sql(hold).execute(&mut holder).await.unwrap();
        holders.push(holder);
    }
    let write_meanwhile = async {
        while texts(&database, WAITING).await.is_empty() {}
        let write = "SET lock_timeout = '30s'; UPDATE matches SET status = status";
        assert!(execute(&database, write.to_owned()).await > 0);
        holders.remove(0).close().await.unwrap();
    };
    let (stack, ()) = tokio::join!(Stack::at(&url, ()), write_meanwhile);

    let player = stack.player(0, "p0");
    let request = submission(&player.classic().await, "first", "a20");
    let answer = player.submit(request.clone()).await.unwrap();
    assert_eq!(stack.player(1, "p0").submit(request.clone()).await.unwrap(), answer);
    assert_eq!(texts(&database, STEPS).await.len(), 4);

    holders.remove(0).close().await.unwrap();
    while !texts(&database, STEPS).await.is_empty() {
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }
    assert_eq!(player.submit(request).await.unwrap(), answer);
    assert_eq!(
        texts(&database, INDEXES).await,
        texts(&Stack::start().await.database, INDEXES).await
    );
}
