//! The jobs, on a log from which matches are removed and players erased.

use std::cell::Cell;

use teban_client::Client;
use teban_replay::{Format, Job, Partition};

use super::*;

const STATS: [&str; 3] = ["replay", "stats", "--checkpoint=saved"];

/// A rated match that its second player wins, with the label `age`.
fn play(sandbox: &Sandbox, loser: &str, winner: &str, age: &str) -> String {
    let create = format!("create shogi --player {loser} --player {winner} --label age={age}");
    let id = string(&run_match(sandbox, "", &create)["match_id"]);
    for line in ["act @ 7g7f", "act @ 3c3d", "resign @ --seat 0"] {
        run_match(sandbox, &id, line);
    }
    id
}

fn expire(sandbox: &Sandbox, flags: &str) -> Value {
    run_match(sandbox, "", &format!("expire --finished-before 0s {flags}"))["matches"].take()
}

fn erase(sandbox: &Sandbox, player: &str) -> String {
    string(&sandbox.json(0, &["player", "erase", player])["pseudonym"])
}

#[track_caller]
fn assert_live_ratings(sandbox: &Sandbox, stats: &Value) {
    let board = std::iter::repeat_with(|| sandbox.json(0, &["leaderboard", "shogi"]))
        .find(|board| board["backlog"] == 0)
        .unwrap();
    let figures = |rated: &Value| ["rating", "deviation", "matches"].map(|key| rated[key].as_f64());
    let live = board["entries"].as_array().unwrap().iter();
    let mut live: Vec<_> = live.map(|one| (string(&one["player_id"]), figures(one))).collect();
    live.sort_by(|one, other| one.0.cmp(&other.0));
    let ratings = stats["games"]["shogi"]["ratings"].as_object().unwrap();
    assert_eq!(Vec::from_iter(ratings.iter().map(|(id, one)| (id.clone(), figures(one)))), live);
}

#[test]
fn stats_agree_with_the_live_ratings_after_expiry_and_erasure() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    play(&sandbox, "erased-1", "bo", "old");
    play(&sandbox, "bo", "erased-2", "new");
    sandbox.json(0, &STATS);
    play(&sandbox, "erased-2", "erased-1", "new");
    play(&sandbox, "bo", "erased-1", "old");
    play(&sandbox, "bo", "erased-3", "new");
    assert_eq!(expire(&sandbox, "--label age=old"), 2);
    for player in ["erased-1", "erased-2", "erased-3"] {
        erase(&sandbox, player);
    }
    // The same id is a new player now.
    play(&sandbox, "erased-2", "bo", "new");

    let [mut resumed, mut fresh] = [&STATS[..], &STATS[..2]].map(|job| sandbox.json(0, job));
    assert_live_ratings(&sandbox, &fresh);
    let openings = [&mut resumed, &mut fresh].map(|stats| {
        stats["games"]["shogi"]["variants"]["even"]["openings"].take()["7g7f 3c3d"]["matches"]
            .take()
    });
    assert_eq!(
        (&resumed, &fresh["matches"], openings),
        (&fresh, &json!(6), [5, 4].map(Value::from))
    );
    let saved = fs::read_to_string(sandbox.path("saved")).unwrap();
    assert!(!saved.contains("\"erased-1") && !saved.contains("\"erased-3"), "{saved}");
    assert_eq!(sandbox.json(0, &["replay", "verify"])["matches"], 4);
}

#[test]
fn a_checkpoint_of_an_older_rating_rule_counts_each_kept_result_once() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    play(&sandbox, "ann", "bo", "old");
    play(&sandbox, "bo", "ann", "new");
    sandbox.json(0, &STATS);
    let mut saved: Value =
        serde_json::from_slice(&fs::read(sandbox.path("saved")).unwrap()).unwrap();
    let state = saved["state"].as_object_mut().unwrap();
    state.retain(|key, _| ["matches", "mismatches", "games"].contains(&key.as_str()));
    sandbox.write("saved", saved.to_string());
    play(&sandbox, "ann", "bo", "old");
    play(&sandbox, "ann", "bo", "new");
    expire(&sandbox, "--label age=old");
    erase(&sandbox, "ann");

    let stats = sandbox.json(0, &STATS);
    assert_live_ratings(&sandbox, &stats);
    assert_eq!(stats["matches"], 4);
}

#[tokio::test]
async fn stats_wait_for_a_stalled_erasure_and_lose_nothing_when_they_give_up() {
    let sandbox = Sandbox::new();
    let (_up, server) = sandbox.up();
    play(&sandbox, "ann", "bo", "new");
    sandbox.json(0, &STATS);
    play(&sandbox, "bo", "ann", "new");
    alter(&server, "ALTER PROCEDURE finish_erasure RENAME TO stalled").await;
    let mut erasure = sandbox.spawn(&["player", "erase", "ann"]);
    wait_until(|| sandbox.text(0, &["match", "list", "--json"]).0.contains("teban:erased-"));
    erasure.signal(Signal::KILL);
    erasure.wait();
    assert_eq!(sandbox.refusal(&STATS), "ERASURE_UNDER_WAY");

    let mut waiting = sandbox.spawn(&[&STATS[..], &["--json"]].concat());
    alter(&server, "ALTER PROCEDURE stalled RENAME TO finish_erasure").await;
    erase(&sandbox, "ann");
    let stats = waiting.next_json();
    assert_live_ratings(&sandbox, &stats);
    assert_eq!(stats["matches"], 2);
}

/// Runs a job on a log of two pages. Once it has dealt with the first, and the gateway has sent the
/// second, a match of the second is removed and a player of both is erased.
async fn overtaken<T>(sandbox: &Sandbox, server: &Value, run: impl AsyncFnOnce(&Job) -> T) -> T {
    let token = string(&sandbox.json(0, &["token", "job", "--scope=feed"])["token"]);
    let client = Client::new(&string(&server["url"]), &token).unwrap();
    play(sandbox, "ann", "bo", "new");
    fill_pages(sandbox, 1);
    play(sandbox, "bo", "ann", "old");
    play(sandbox, "ann", "bo", "new");
    let is_first = Cell::new(true);
    let progress = |_| {
        if is_first.replace(false) {
            assert_eq!(expire(sandbox, "--label age=old"), 1);
            erase(sandbox, "ann");
        }
    };
    run(&Job {
        client: &client,
        game: String::new(),
        partition: Partition::WHOLE,
        progress: &progress,
    })
    .await
}

#[tokio::test(flavor = "multi_thread")]
async fn stats_read_a_page_again_that_an_expiry_and_an_erasure_overtake() {
    let sandbox = Sandbox::new();
    let (_up, server) = sandbox.up();
    let stats = overtaken(&sandbox, &server, async |job| teban_replay::stats(job, None, 2).await);
    let stats = json!(stats.await.unwrap());
    assert_live_ratings(&sandbox, &stats);
    assert_eq!([&stats["matches"], &stats["mismatches"]], [GAMES_IN_A_PAGE + 3, 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_export_that_an_expiry_overtakes_gets_the_kept_result_and_the_notices() {
    let sandbox = Sandbox::new();
    let (_up, server) = sandbox.up();
    let out = sandbox.path("out").into();
    let export = async |job: &Job<'_>| teban_replay::export(job, &out, Format::JsonLines, 1).await;
    assert_eq!(overtaken(&sandbox, &server, export).await.unwrap().mismatches, 0);
    sandbox.json(0, &EXPORT);

    let removed = string(&table(&sandbox, "removed")[0]["match_id"]);
    assert_eq!(
        columns(&sandbox, "kept_results", &removed, "seat outcome won seats_ahead"),
        json!([[0, "RESIGN", false, 1], [1, "RESIGN", true, 0]])
    );
    assert_eq!(table(&sandbox, "matches").len() as u64, GAMES_IN_A_PAGE + 2);
    assert_eq!(columns(&sandbox, "erased", &removed, "seat done"), json!([[1, false]]));
    assert_eq!(table(&sandbox, "erased").iter().filter(|row| row["done"] == true).count(), 1);
}

#[test]
fn an_export_has_the_feeds_order_the_rules_version_and_the_labels() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let id = play(&sandbox, "ann", "bo", "new");
    sandbox.json(0, &EXPORT);
    let events = table(&sandbox, "events");
    assert_eq!(Vec::from_iter(events.iter().map(|row| &row["feed_position"])), [1, 2, 3, 4, 5]);
    let (labels, rules) = (r#"{"age":"new"}"#, string(&events[0]["rules_version"]));
    assert_eq!(events[0]["labels"], labels);
    let row = columns(&sandbox, "matches", &id, "feed_position rules_version labels");
    assert_eq!(row, json!([[5, rules, labels]]));
}

#[test]
fn an_expiry_removes_only_what_the_export_holds() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    import(&sandbox, "2g2f 8c8d", 40);
    sandbox.json(0, &["match", "import", crate::sandbox::SAMPLE]);
    let export = |partition| {
        let flags = ["--game=Shogi", "--partition", partition];
        sandbox.json(0, &[&EXPORT[..], &flags].concat())["matches"].as_u64().unwrap()
    };
    let held = export("1/2");
    import(&sandbox, "7g7f 8c8d", 10);
    assert_eq!(expire(&sandbox, "--exported-to out --game shogi"), held);
    export("0/2");
    export("1/2");
    assert_eq!(expire(&sandbox, "--exported-to out"), 50 - held);
    assert_eq!(table(&sandbox, "matches").len(), 50);
    assert_eq!(expire(&sandbox, "--dry-run"), 1);
}

#[test]
fn an_expiry_removes_nothing_on_the_word_of_a_doubtful_export() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    import(&sandbox, "2g2f 8c8d", 1);
    sandbox.json(0, &[&EXPORT[..], &["--game=shogi"]].concat());
    let refused = |flags: &[&str]| {
        let command =
            [&["match", "expire", "--finished-before=0s", "--exported-to"], flags].concat();
        assert_eq!(sandbox.refusal(&command), "INVALID_EXPORT", "{flags:?}");
    };
    refused(&["nowhere"]);
    refused(&["out/events"]);
    refused(&["out", "--game=blokus"]);
    fs::remove_file(sandbox.path("out/seats/p0-000000.jsonl")).unwrap();
    refused(&["out"]);
    sandbox.write("out/p0-checkpoint.json", "{");
    refused(&["out"]);
    assert!(!sandbox.path("nowhere").exists());
    assert_eq!(expire(&sandbox, "--dry-run"), 1);
}

#[test]
fn an_export_that_release_1_took_past_a_newer_match_covers_nothing() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let expire = ["match", "expire", "--finished-before=0s", "--dry-run", "--exported-to=out"];
    let export_as_release_1 = || {
        sandbox.json(0, &EXPORT);
        let saved = fs::read(sandbox.path("out/p0-checkpoint.json")).unwrap();
        let mut saved: Value = serde_json::from_slice(&saved).unwrap();
        saved["state"].as_object_mut().unwrap().remove("left_out").unwrap();
        sandbox.write("out/p0-checkpoint.json", saved.to_string());
    };
    play(&sandbox, "ann", "bo", "old");
    export_as_release_1();
    run_match(&sandbox, "", "create liars_dice --player ann --player bo");
    sandbox.json(0, &EXPORT);
    assert_eq!(sandbox.json(0, &expire)["matches"], 1);
    export_as_release_1();
    sandbox.json(0, &EXPORT);
    assert!(sandbox.text(1, &expire).1.contains("too new"));
}
