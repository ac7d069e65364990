//! The figures depend on the machine, so these ask only for what must hold on any.

use serde_json::Value;
use sqlx::{Connection, PgConnection};

use crate::sandbox::{ILLEGAL_GAME, SAMPLE, SHOGI_SAMPLE, Sandbox, string};

const BRIEFLY: [&str; 6] = ["bench", "moves", "--seconds", "0.3", "--matches", "4"];

fn is_positive(figure: &Value) -> bool {
    figure.as_f64().is_some_and(|number| number > 0.0)
}

#[tokio::test]
async fn the_moves_counted_are_those_in_the_events_table() {
    let sandbox = Sandbox::new();
    let (_up, server) = sandbox.up();
    let url = string(&server["url"]);
    let report = sandbox.json(0, &[&BRIEFLY[..], &["--url", &url, "--rate", "10"]].concat());

    let mut database = PgConnection::connect(&string(&server["database_url"])).await.unwrap();
    let count = sqlx::query_scalar("SELECT count(*) FROM events WHERE kind = 'action_accepted'");
    let stored: i64 = count.fetch_one(&mut database).await.unwrap();
    assert_eq!([&report["acknowledged"], &report["logged"]], [stored, stored], "{report}");
    assert!(report["fixed"]["moves"].as_i64().unwrap() <= 3, "{report}");
    assert!(is_positive(&report["per_second"]) && is_positive(&report["fixed"]["p99_ms"]));
    assert_eq!(sandbox.json(0, &["replay", "verify"])["mismatches"], 0);
}

#[test]
fn moves_that_fell_due_but_were_never_sent_are_counted() {
    let sandbox = Sandbox::new();
    let (_up, server) = sandbox.up();
    let flags = ["--url", &string(&server["url"]), "--rate", "10000000"];
    let fixed = &sandbox.json(0, &[&BRIEFLY[..], &flags].concat())["fixed"];
    let count = |key: &str| fixed[key].as_u64().unwrap();
    assert!(count("unsent") > count("moves"), "{fixed}");
    assert_eq!(count("moves") + count("refused") + count("unsent"), 3_000_000);
}

#[test]
fn installed_alone_it_runs_the_four_programs_itself_and_leaves_nothing() {
    let sandbox = Sandbox::new();
    let alone = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = alone.path().join("teban");
    std::fs::hard_link(env!("CARGO_BIN_EXE_teban"), &program).unwrap();
    let mut command = std::process::Command::new(program);
    command.env_remove("TEBAN_URL").env("TMPDIR", sandbox.path("tmp"));
    let output = command.args(BRIEFLY).args(["--gateways", "2", "--json"]).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(is_positive(&report["logged"]), "{report}");
    assert_eq!(report["cpu_microseconds"]["postgres"].is_number(), cfg!(target_os = "linux"));
    assert_eq!(std::fs::read_dir(sandbox.path("tmp")).unwrap().count(), 0);
}

#[tokio::test]
async fn only_the_live_workload_has_clocks() {
    for (flags, has_clocks) in [(&[][..], true), (&["--workload", "bare"], false)] {
        let sandbox = Sandbox::new();
        let (_up, server) = sandbox.up();
        sandbox.json(0, &[&BRIEFLY[..], &["--url", &string(&server["url"])], flags].concat());
        let mut database = PgConnection::connect(&string(&server["database_url"])).await.unwrap();
        let timed = sqlx::query_scalar(
            "SELECT DISTINCT due_time IS NOT NULL FROM events WHERE version = 1",
        );
        let timed: Vec<bool> = timed.fetch_all(&mut database).await.unwrap();
        assert_eq!(timed, [has_clocks]);
    }
}

#[test]
fn each_offline_workload_gives_a_rate() {
    let sandbox = Sandbox::new();
    sandbox.write("wait.plan", "ELAPSE 1000\n");
    for workload in [
        &["playouts", "--threads", "2"][..],
        &["skills"],
        &["skills", "--plan", "ember", "wait.plan"],
        &["records", SAMPLE, SHOGI_SAMPLE],
    ] {
        let report = sandbox.json(0, &[&["bench"], workload, &["--seconds", "0.01"]].concat());
        assert!(is_positive(&report["per_second"]), "{workload:?}: {report}");
    }
}

#[test]
fn a_record_with_an_illegal_move_is_not_timed() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.blksgf", ILLEGAL_GAME);
    let failure = sandbox.json(1, &["bench", "records", "bad.blksgf"]);
    assert!(string(&failure["error"]["message"]).starts_with("bad.blksgf:3"), "{failure}");
}

#[test]
fn a_plan_with_no_command_is_not_timed() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.plan", "");
    let command = ["bench", "skills", "--plan", "ember", "empty.plan", "--seconds", "0.01"];
    assert_eq!(sandbox.json(1, &command)["error"]["reason"], "INVALID_PLAN");
}
