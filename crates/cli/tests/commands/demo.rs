use std::fs;

use rustix::process::{Pid, Signal, test_kill_process};
use serde_json::json;

use crate::sandbox::{ILLEGAL_GAME, SAMPLE, SHORT_GAME, Sandbox, string};

#[track_caller]
fn assert_nothing_is_left(sandbox: &Sandbox) {
    assert_eq!(fs::read_dir(sandbox.path("tmp")).unwrap().count(), 0);
    assert!(!sandbox.path("data").exists());
}

#[test]
fn the_demo_shows_a_refusal_verifies_its_samples_and_ignores_a_deployments_variables() {
    let sandbox = Sandbox::new();
    let variables = [
        "DATABASE_URL",
        "PGHOSTADDR",
        "PGOPTIONS",
        "PGREQUIREAUTH",
        "PGSERVICE",
        "PGSSLMODE",
        "TEBAN_DATABASE_URL",
        "TEBAN_DIRECT_DATABASE_URL",
        "TEBAN_EXTRA_RULES_URL",
        "TEBAN_JWKS_URL",
        "TEBAN_JWT_ISSUER",
        "TEBAN_MAX_PLAYER_RATE",
        "TEBAN_METRICS_LISTEN",
        "TEBAN_OTLP_URL",
        "TEBAN_TRACE_RATIO",
        "OTEL_EXPORTER_OTLP_ENDPOINT",
        "OTEL_TRACES_EXPORTER",
    ];
    let variables = variables.map(|name| (name, "not valid"));
    let output = sandbox.command(&["demo"]).envs(variables).output().unwrap();
    let story = String::from_utf8(output.stdout).unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !log.contains("OTEL_"), "{story}{log}");
    for part in ["refused: ", "black wins (CHECKMATE)", "Restarting", "Verified: ", "Try next"] {
        assert!(story.contains(part), "{part} in {story}");
    }
    for part in ["is not ready: 29700 ms left (SKILL_NOT_READY)", "(FIGHT_OVER)", "4 matches"] {
        assert!(story.contains(part), "{part} in {story}");
    }
    for part in ["a spectator sees  ???/???", "(SECRET)", "(LAST_WITH_DICE)", "checked all"] {
        assert!(story.contains(part), "{part} in {story}");
    }
    assert_nothing_is_left(&sandbox);
}

#[test]
fn unfinished_empty_and_edited_records_are_verified_too() {
    let sandbox = Sandbox::new();
    sandbox.write("short", SHORT_GAME);
    sandbox.write("empty", "(;GM[Blokus Duo])");
    sandbox.write("edited", "(;GM[Blokus Duo];B[e10];W[j5];AE[j5]PL[W];W[j5,j6])");
    let result = sandbox.json(0, &["demo", "short", "empty", "edited", "edited"]);
    let totals = json!([result["matches"], result["events"], result["verified"]]);
    assert_eq!(totals, json!([3, 3 + 1 + 6, true]));
}

#[test]
fn an_interrupted_demo_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    // So much to print that the demo cannot end while no one reads it.
    let mut demo = sandbox.spawn(&[&["demo"][..], &[SAMPLE; 200]].concat());
    while !demo.next_line().starts_with("Playing") {}
    let folder = fs::read_dir(sandbox.path("tmp")).unwrap().next().unwrap().unwrap().path();
    let pid_file = fs::read_to_string(folder.join("postgres/data/postmaster.pid")).unwrap();
    let postgres = Pid::from_raw(pid_file.lines().next().unwrap().parse().unwrap()).unwrap();
    assert!(test_kill_process(postgres).is_ok());

    demo.signal(Signal::INT);
    assert_eq!(demo.wait(), Some(1));
    assert!(test_kill_process(postgres).is_err());
    assert_nothing_is_left(&sandbox);
}

#[test]
fn a_bad_file_ends_the_demo_with_its_name_and_line() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.blksgf", ILLEGAL_GAME);
    let failed = sandbox.json(1, &["demo", "bad.blksgf"]);
    assert!(string(&failed["error"]["message"]).starts_with("bad.blksgf:3: "), "{failed}");
    assert_nothing_is_left(&sandbox);
}
