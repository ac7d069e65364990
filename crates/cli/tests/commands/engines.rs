//! `bot` and `arena`, with scripted engines.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, string};

/// Each script logs its input to the file `$1`, and runs its next argument for each move.
const USI: &str = r#"log=$1; while read -r line; do echo "$line" >>"$log"; case $line in
  usi) echo usiok;; isready) echo readyok;; go*) shift; eval "$1";; stop) echo bestmove resign;;
  quit) exit;; esac; done"#;
const GTP: &str = r#"log=$1; while read -r line; do echo "$line" >>"$log"; case $line in
  genmove*) shift; printf '= %s\n\n' "$1";; quit) exit;; *) printf '=\n\n';; esac; done"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("usi", USI);
    sandbox.write("gtp", GTP);
    sandbox
}

fn received(sandbox: &Sandbox, log: &str) -> String {
    std::fs::read_to_string(sandbox.path(log)).unwrap_or_default().replace('\n', "|")
}

fn wait_for_thinking(sandbox: &Sandbox) {
    while !sandbox.path("thinking").exists() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

fn each(report: &Value, field: &str) -> Value {
    report["games"].as_array().unwrap().iter().map(|game| game[field].clone()).collect()
}

#[test]
fn an_engine_that_misbehaves_loses_that_game_and_the_run_goes_on() {
    let sandbox = sandbox();
    let _up = sandbox.up();
    for (act, flags, reason) in [
        ("exit 3", &[][..], "ENGINE_CRASHED"),
        ("cat /dev/zero", &[], "ENGINE_FLOODED"),
        ("echo bestmove 5e5d", &[], "ILLEGAL_MOVE"),
        ("echo bestmove nonsense", &[], "ILLEGAL_MOVE"),
        ("echo bestmove win", &[], "DECLARATION_FAILED"),
        ("sleep 600", &["--move-time", "0", "--engine-timeout", "2s"], "ENGINE_HUNG"),
    ] {
        let engine = format!("sh usi log '{act}' '{act}'");
        let report = sandbox.json(0, &[&["arena", "shogi", &engine, "bot:1"], flags].concat());
        assert_eq!(report["first"]["fouls"], json!({reason: 2}), "{report}");
        assert_eq!(report["second"]["fouls"], json!({}));
        assert_eq!(report["endings"], json!({reason: 2}));
        assert_eq!((&report["losses"], &report["elo"]["low"]), (&json!(2), &Value::Null));
        let logged = sandbox.json(0, &["match", "show", &string(&report["games"][1]["match_id"])]);
        assert_eq!(logged["outcome"]["winners"], json!([0]));
    }
    let stuck = ["arena", "shogi", "sh usi log 'sleep 600'", "bot:1", "--clock=100ms", "--games=1"];
    assert_eq!(sandbox.json(0, &stuck)["first"]["fouls"], json!({"TIME_UP": 1}));
    assert_eq!(sandbox.refusal(&["arena", "shogi", "./missing", "bot:1"]), "ENGINE_UNUSABLE");
    assert_eq!(sandbox.refusal(&["arena", "shogi", "bot:99", "bot:1"]), "INVALID_BOT_LEVEL");
}

#[test]
fn an_engine_that_cannot_start_fails_the_run_and_loses_no_game() {
    let sandbox = sandbox();
    let _up = sandbox.up();
    for game in ["blokus", "shogi"] {
        let arguments = ["arena", game, "bot:1", "sh -c 'echo no book >&2; exit 1'"];
        assert_eq!(sandbox.refusal(&arguments), "ENGINE_UNUSABLE");
        let (report, error) = sandbox.text(1, &arguments);
        assert!(report.is_empty() && error.contains("no book"), "{report}{error}");
    }
    assert_eq!(sandbox.json(0, &["match", "list"])["matches"], json!([]));

    let any = ["blokus", "--option=start=any"];
    let arena = [&["arena"], &any[..], &["sh gtp log", "bot:1"]].concat();
    assert_eq!(sandbox.refusal(&arena), "UNSUPPORTED_OPTION");
    let open = sandbox.json(0, &[&["match", "create"], &any[..], &["--no-seat"]].concat());
    assert_eq!(
        sandbox.refusal(&["bot", &string(&open["match_id"]), "sh gtp log"]),
        "UNSUPPORTED_OPTION"
    );
    assert_eq!(received(&sandbox, "log"), "");
    sandbox.text(2, &["arena", "blokus", "sh gtp log", "bot:1", "--nodes=5"]);
    sandbox.text(2, &["arena", "shogi", "bot:1", "bot:1", "--first-depth=5"]);
}

#[test]
fn two_settings_of_one_engine_get_their_own_limits_and_names() {
    let sandbox = sandbox();
    sandbox.write("usi", USI.replace("echo usiok", "echo id name Fake; echo usiok"));
    let engines = ["sh usi one 'echo bestmove 7g7f'", "sh usi two 'echo bestmove resign'"];
    let flags = ["--games=1", "--nodes=500", "--second-nodes=9", "--second-depth=2"];
    let report = sandbox.json(0, &[&["arena", "shogi"], &engines[..], &flags].concat());
    assert_eq!(report["first"]["name"], "Fake (sh usi one echo bestmove 7g7f, nodes 500)");
    assert_eq!(
        report["second"]["name"],
        "Fake (sh usi two echo bestmove resign, nodes 9, depth 2)"
    );
    assert!(received(&sandbox, "one").contains("|go nodes 500|"));
    assert!(received(&sandbox, "two").contains("|go nodes 9 depth 2|"));
}

#[test]
fn with_no_server_each_opening_is_played_with_both_colours_up_to_the_cap() {
    let sandbox = sandbox();
    let sfen = "4k4/9/9/9/9/9/9/9/4K4 w Pp 1";
    let lines =
        format!("\u{feff}# two\r\n\r\nposition startpos moves 7g7f resign // a\r\nsfen {sfen}");
    sandbox.write("book", lines);
    let flags = ["--openings=book", "--games=4", "--concurrency=2", "--max-moves=4"];
    let report = sandbox.json(0, &[&["arena", "shogi", "bot:1", "bot:1"], &flags[..]].concat());
    assert_eq!(each(&report, "opening_line"), json!([3, 3, 4, 4]));
    assert_eq!(each(&report, "first_seats"), json!([[0], [1], [0], [1]]));
    assert_eq!(each(&report, "moves"), json!([4, 4, 4, 4]));
    assert_eq!(report["endings"], json!({"MOVE_LIMIT": 4}));
    assert!(!sandbox.has_a_cluster_running());
}

#[test]
fn a_bad_opening_is_named_by_its_line_before_any_game() {
    let sandbox = sandbox();
    for (bad, location) in [("7g7f 7f7e", "book:2: action 2"), ("7g7f;3c3d", "book:2: action 1")] {
        sandbox.write("book", format!("7g7f 3c3d ; good\n{bad}\n"));
        let (_, error) = sandbox.text(1, &["arena", "shogi", "bot:1", "bot:1", "--openings=book"]);
        assert!(error.contains(location), "{error}");
    }
}

#[test]
fn a_gtp_engine_plays_its_colours_and_a_foul_forfeits_them_all() {
    let sandbox = sandbox();
    sandbox.write("book", "A20, b20 2:t20\n");
    let engines = ["sh gtp first T1 pass", "sh gtp second a1"];
    let flags = ["--openings=book", "--games=1", "--first-option=set_random_seed=7"];
    let report = sandbox.json(0, &[&["arena", "blokus"], &engines[..], &flags].concat());
    assert_eq!(report["first"]["fouls"], json!({"ILLEGAL_MOVE": 1}), "{report}");
    assert_eq!(each(&report, "winner"), json!(["second"]));
    assert_eq!(
        received(&sandbox, "first"),
        "name|version|set_random_seed 7|set_game Blokus|clear_board|\
         play 1 a20,b20|play 2 t20|genmove 3|play 4 a1|genmove 1|"
    );
}

#[test]
fn a_seated_engine_plays_on_across_a_takeback_a_pause_and_a_restart() {
    let sandbox = sandbox();
    let (mut up, _) = sandbox.up();
    let created = sandbox.json(0, &["match", "create", "shogi", "--open", "--as=ann"]);
    let id = string(&created["match_id"]);
    let run_match =
        |words: &[&str]| sandbox.json(0, &[&["match", words[0], &id], &words[1..]].concat());
    let engine = "sh usi log 'echo bestmove 3c3d' 'touch thinking' 'echo bestmove 8c8d' \
                  'echo bestmove resign'";
    let mut bot = sandbox.spawn(&["bot", &id, engine, "--as=bo", "--json"]);
    let mut watch = sandbox.spawn(&["match", "watch", &id, "--json"]);
    watch.read_until("seat_taken");
    run_match(&["act", "7g7f", "--as=ann"]);
    watch.read_until("3c3d");
    run_match(&["takeback", "--as=ann"]);
    watch.read_until("taken_back");
    run_match(&["act", "2g2f", "--as=ann"]);
    wait_for_thinking(&sandbox);
    run_match(&["pause"]);
    run_match(&["resume"]);
    watch.read_until("8c8d");
    drop(watch);
    up.signal(Signal::TERM);
    up.wait();
    let _up = sandbox.up();
    run_match(&["act", "2f2e", "--as=ann"]);
    assert_eq!(bot.next_json()["outcome"], json!({"reason": "RESIGN", "winners": [0]}));
    assert_eq!(bot.wait(), Some(0));
    let received = received(&sandbox, "log");
    let end = "startpos moves 2g2f 8c8d 2f2e|go btime 0 wtime 0 byoyomi 1000|gameover lose|quit|";
    assert!(received.contains("|stop|") && received.ends_with(end), "{received}");
}

#[test]
fn a_game_that_a_stopped_arena_cuts_short_rates_nobody() {
    let sandbox = sandbox();
    let _up = sandbox.up();
    let engine = "sh usi log 'echo bestmove 7g7f' 'touch thinking'";
    let mut arena = sandbox.spawn(&["arena", "shogi", engine, "bot:1"]);
    wait_for_thinking(&sandbox);
    arena.signal(Signal::INT);
    assert_eq!(arena.wait(), Some(1));
    let shogi = &sandbox.json(0, &["replay", "stats"])["games"]["shogi"];
    assert_eq!((&shogi["outcomes"], &shogi["ratings"]), (&json!({"ADJUDICATION": 1}), &json!({})));
}

#[test]
fn only_play_becomes_a_guest_by_default() {
    let (server, sandbox) = (Sandbox::new(), sandbox());
    let (_up, announced) = server.up();
    let url = &format!("--url={}", string(&announced["url"]));
    let id = &string(&server.json(0, &["match", "create", "shogi", "--no-seat"])["match_id"]);
    assert_eq!(sandbox.refusal(&["bot", id, "sh usi log", url]), "TOKEN_REQUIRED");
    assert_eq!(sandbox.refusal(&["arena", "shogi", "bot:1", "bot:1", url]), "TOKEN_REQUIRED");
    assert!(sandbox.text(0, &["play", id, url]).0.contains("You play black"));
}
