//! The replay jobs, as commands.

mod forward;
mod incremental;
mod locations;
mod retention;

use std::fs;
use std::time::{Duration, Instant};

use rustix::process::Signal;
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::sandbox::{Sandbox, string};

const FOOLS_MATE: [&str; 7] = ["7g7f", "6a7b", "8h3c+", "4a4b", "3c4b", "5a6a", "G*5b"];

fn create(sandbox: &Sandbox, moves: &[&str]) -> String {
    let create = ["match", "create", "shogi", "--player", "ann", "--player", "bo"];
    let id = string(&sandbox.json(0, &create)["match_id"]);
    moves.iter().for_each(|text| drop(sandbox.json(0, &["match", "act", &id, text])));
    id
}

/// Imports resigned games of four events each.
fn import(sandbox: &Sandbox, moves: &str, copies: usize) {
    sandbox.write("games.usi", format!("position startpos moves {moves} resign\n").repeat(copies));
    sandbox.json(0, &["match", "import", "games.usi"]);
}

/// So many long games have a few more events than a page of the feed.
const GAMES_IN_A_PAGE: u64 = 205;

fn fill_pages(sandbox: &Sandbox, pages: u64) {
    let pawns: Vec<_> = (1..=9).map(|file| format!("{file}g{file}f {file}c{file}d")).collect();
    import(sandbox, &pawns.join(" "), (pages * GAMES_IN_A_PAGE) as usize);
}

fn wait_until(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Changes the database of a `teban up` behind its back.
async fn alter(announcement: &Value, statements: &str) {
    let mut database = PgConnection::connect(&string(&announcement["database_url"])).await.unwrap();
    let statements = format!("SET session_replication_role = replica; {statements}");
    sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut database).await.unwrap();
}

fn table(sandbox: &Sandbox, name: &str) -> Vec<Value> {
    let files = fs::read_dir(sandbox.path("out").join(name))
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    let text = |path| fs::read_to_string(path).unwrap_or_default();
    let text: String =
        files.filter(|path| path.extension().unwrap() == "jsonl").map(text).collect();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

const EXPORT: [&str; 6] = ["replay", "export", "-o", "out", "--format", "jsonl"];

#[test]
fn an_export_grows_with_the_log_and_keeps_one_row_for_each_match() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let id = create(&sandbox, &FOOLS_MATE[..6]);
    assert_eq!(sandbox.json(0, &EXPORT), json!({"matches": 1, "events": 7, "mismatches": 0}));
    assert_eq!(table(&sandbox, "matches")[0]["finished"], false);

    sandbox.json(0, &["match", "act", &id, FOOLS_MATE[6]]);
    import(&sandbox, "2g2f 8c8d", 1);
    assert_eq!(sandbox.json(0, &EXPORT), json!({"matches": 1, "events": 6, "mismatches": 0}));
    assert_eq!(sandbox.json(0, &EXPORT)["events"], 0);
    let outline = |row: &Value| {
        json!([row["origin"], row["opening"], row["outcome"], row["board_outcome"], row["moves"]])
    };
    assert_eq!(
        table(&sandbox, "matches").iter().map(outline).collect::<Value>(),
        json!([
            ["played", "7g7f 6a7b", "CHECKMATE", "CHECKMATE", 7],
            ["imported", "2g2f 8c8d", "RESIGN", null, 2]
        ]),
    );
    assert_eq!(
        table(&sandbox, "seats")[0],
        json!({"match_id": id, "seat": 0, "player_id": "ann", "bot_level": 0, "score": 1.0, "won": true, "feed_position": 9})
    );
    assert_eq!(table(&sandbox, "events").len(), 13);
    assert_eq!(
        sandbox.json(0, &["replay", "verify"]),
        json!({"matches": 2, "events": 13, "mismatches": 0, "missing_events": 0, "details": []})
    );
    assert_eq!(
        sandbox.refusal(&[&EXPORT[..], &["--partition", "1/2"]].concat()),
        "INVALID_CHECKPOINT"
    );
}

#[test]
fn an_export_writes_a_digest_as_the_commands_do() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let stored = run_match(&sandbox, &create(&sandbox, &[]), "act @ 7g7f");
    sandbox.json(0, &EXPORT);
    let digest = string(&stored["events"][0]["action_accepted"]["position_digest"]);
    assert_eq!(table(&sandbox, "events")[1]["position_digest"], digest);
}

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// The files in the tables' folders that are not parts.
fn other_files(sandbox: &Sandbox) -> Vec<String> {
    let tables = ["out/events", "out/taken_back", "out/matches", "out/seats"];
    let files = tables.into_iter().flat_map(|table| names(sandbox, table));
    files.filter(|name| !name.ends_with(".jsonl")).collect()
}

#[test]
fn partitions_that_are_killed_and_resumed_write_every_event_once() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    import(&sandbox, "2g2f 8c8d", 2100);
    for partition in ["0/2", "1/2"] {
        let export = [&EXPORT[..], &["--part-events", "1", "--partition", partition]].concat();
        let name = format!("out/events/p{}-000000.jsonl", &partition[..1]);
        let mut job = sandbox.spawn(&export);
        wait_until(|| sandbox.path(&name).exists());
        job.signal(Signal::KILL);
        job.wait();
        // Readers such as pandas take every file in a table's folder.
        assert_eq!(other_files(&sandbox), [""; 0]);
        // Release 1 left its drafts there.
        fs::write(sandbox.path(&format!("{name}.draft")), "{").unwrap();
        // Release 1 could die between naming a part and saving its checkpoint.
        fs::copy(sandbox.path(&name), sandbox.path(&name.replace("000000", "000009"))).unwrap();
        let users_own = sandbox.path(&format!("out/p{}-active.jsonl", &partition[..1]));
        fs::write(&users_own, "").unwrap();
        sandbox.json(0, &export);
        assert!(users_own.exists());
    }
    assert_eq!(other_files(&sandbox), [""; 0]);
    assert!(!names(&sandbox, "out").iter().any(|name| name.ends_with(".draft")));
    let mut events: Vec<_> = table(&sandbox, "events")
        .iter()
        .map(|row| json!([row["match_id"], row["version"]]).to_string())
        .collect();
    let written = events.len();
    events.sort();
    events.dedup();
    assert_eq!((written, events.len(), table(&sandbox, "matches").len()), (8400, 8400, 2100));
}

#[test]
fn stats_go_on_from_their_checkpoint_and_rate_the_players() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let resuming = ["replay", "stats", "--checkpoint", "stats.json"];
    create(&sandbox, &FOOLS_MATE);
    create(&sandbox, &FOOLS_MATE[..2]);
    assert_eq!(sandbox.json(0, &resuming)["matches"], 1);
    import(&sandbox, "2g2f 8c8d", 2);
    let stats = sandbox.json(0, &resuming);
    assert_eq!(stats, sandbox.json(0, &["replay", "stats"]));

    let shogi = &stats["games"]["shogi"];
    assert_eq!(shogi["outcomes"], json!({"CHECKMATE": 1, "RESIGN": 2}));
    assert_eq!(shogi["variants"]["even"]["results"]["wins"], json!([1.0, 2.0]));
    assert_eq!(shogi["variants"]["even"]["openings"]["2g2f 8c8d"]["wins"], json!([0.0, 2.0]));
    assert_eq!(
        ["ann", "bo"].map(|id| shogi["ratings"][id]["rating"].as_f64().unwrap().round()),
        [1662.0, 1338.0]
    );
    assert_eq!(sandbox.json(0, &["replay", "stats", "--game", "blokus"])["matches"], 0);
}

#[test]
fn a_misspelt_game_is_refused_and_one_with_no_matches_is_not() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    for job in [&["replay", "verify"][..], &["replay", "stats"], &EXPORT] {
        assert_eq!(sandbox.refusal(&[job, &["--game", "shgi"]].concat()), "UNKNOWN_GAME");
        assert_eq!(sandbox.json(0, &[job, &["--game", "Shogi"]].concat())["matches"], 0);
    }
}

/// Runs a `teban match` command, in which `@` is a match's id.
fn run_match(sandbox: &Sandbox, id: &str, line: &str) -> Value {
    let line = format!("match {}", line.replace('@', id));
    sandbox.json(0, &line.split(' ').collect::<Vec<_>>())
}

/// Some columns of a match's rows, in the order of their text.
fn columns(sandbox: &Sandbox, name: &str, id: &str, columns: &str) -> Value {
    let pick = |row: Value| columns.split(' ').map(|column| row[column].clone()).collect();
    let rows = table(sandbox, name).into_iter().filter(|row| row["match_id"] == id);
    let mut rows: Vec<Value> = rows.map(pick).collect();
    rows.sort_by_key(Value::to_string);
    rows.into()
}

#[test]
fn an_export_marks_moves_taken_back_after_their_part_and_moves_that_a_fork_copied() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let id = create(&sandbox, &["2g2f", "8c8d", "2f2e"]);
    let run = |lines: &[&str]| lines.iter().for_each(|line| drop(run_match(&sandbox, &id, line)));
    sandbox.json(0, &EXPORT);
    run(&["takeback @ --seat 0", "accept @ --seat 1"]);
    sandbox.json(0, &EXPORT);
    run(&["takeback @ --seat 1", "accept @ --seat 0", "act @ 3c3d", "resign @ --seat 0"]);
    let fork = run_match(&sandbox, &id, "fork @ --player ann --player bo --private --clock 1h+5s");
    let fork = string(&fork["match_id"]);
    run_match(&sandbox, &fork, "act @ 7g7f");
    run_match(&sandbox, &fork, "pause @");
    sandbox.json(0, &EXPORT);

    let undone = columns(&sandbox, "taken_back", &id, "version takeback_version");
    assert_eq!(undone, json!([[3, 10], [4, 7]]));
    assert_eq!(columns(&sandbox, "matches", &id, "moves opening"), json!([[2, "2g2f 3c3d"]]));
    assert_eq!(
        columns(&sandbox, "matches", &fork, "origin fork_of visibility main_ms increment_ms"),
        json!([["forked", id, "private", 3_600_000, 5000]])
    );
    assert_eq!(
        columns(&sandbox, "events", &fork, "version copied status"),
        json!([
            [1, false, "active"],
            [2, true, "active"],
            [3, true, "active"],
            [4, false, "active"],
            [5, false, "paused"]
        ])
    );
    assert_eq!(columns(&sandbox, "events", &fork, "version main_ms")[0][1], "[3600000,3600000]");
}

#[test]
fn stats_pass_over_aborted_matches_and_neither_rate_a_fork_nor_count_its_opening() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    run_match(&sandbox, &create(&sandbox, &[]), "abort @");
    let drawn = create(&sandbox, &FOOLS_MATE[..6]);
    run_match(&sandbox, &drawn, "adjudicate @ --draw");
    let fork = run_match(&sandbox, &drawn, "fork @ --player ann --player bo");
    run_match(&sandbox, &string(&fork["match_id"]), "act @ G*5b");

    let shogi = &sandbox.json(0, &["replay", "stats"])["games"]["shogi"];
    assert_eq!(shogi["outcomes"], json!({"ADJUDICATION": 1, "CHECKMATE": 1}));
    assert_eq!(shogi["variants"]["even"]["openings"]["7g7f 6a7b"]["matches"], 1);
    let ann = &shogi["ratings"]["ann"];
    assert_eq!((&ann["rating"], &ann["matches"]), (&json!(1500.0), &json!(1)));
}

#[test]
fn a_leaver_is_rated_last_and_an_adjudication_does_not_rank_the_others_by_score() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let id = run_match(&sandbox, "", "create blokus --player a --player b --player c --player d");
    for line in ["act @ a20", "resign @ --seat 3", "adjudicate @ --winner 2"] {
        run_match(&sandbox, &string(&id["match_id"]), line);
    }
    let ratings = &sandbox.json(0, &["replay", "stats"])["games"]["blokus"]["ratings"];
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|id| ratings[id]["rating"].as_f64().unwrap());
    assert!(c > a && a == b && b > d, "{ratings}");
}
