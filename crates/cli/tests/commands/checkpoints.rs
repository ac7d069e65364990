//! The files in `checkpoints/` are real ones of format 1. Never change them: users have such files.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Runs a job from a frozen checkpoint on an empty log, so that all it gives comes from the file.
fn resume(sandbox: &Sandbox, job: &str, path: &str, flags: &[&str], status: i32) -> Value {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/commands/checkpoints");
    let frozen = fs::read(format!("{folder}/{job}-1.json")).unwrap();
    let command = [&["replay", job], flags].concat();
    sandbox.write(path, &frozen);
    assert_eq!(sandbox.refusal(&command), "CURSOR_FROM_ANOTHER_LOG");

    let mut rewound: Value = serde_json::from_slice(&frozen).unwrap();
    rewound["cursor"] = "".into();
    sandbox.write(path, rewound.to_string());
    sandbox.json(status, &command)
}

#[test]
fn a_verify_checkpoint_of_format_1_keeps_its_findings() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let found = resume(&sandbox, "verify", "saved", &["--checkpoint=saved"], 1);
    let counts = ["matches", "events", "mismatches", "missing_events"].map(|key| &found[key]);
    assert_eq!(counts, [84, 4124, 1, 1]);
    let first = &found["details"][0];
    assert_eq!(
        json!([first["match_id"], first["version"], first["reason"]]),
        json!(["619ae1a4-a29a-8415-b342-fa95f65c2f69", 3, "SEQUENCE"])
    );
}

#[test]
fn a_stats_checkpoint_of_format_1_keeps_its_sums_but_takes_its_ratings_from_the_log() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let stats = resume(&sandbox, "stats", "saved", &["--checkpoint=saved"], 0);
    let shogi = &stats["games"]["shogi"];
    let even = &shogi["variants"]["even"];
    assert_eq!([&stats["matches"], &shogi["matches"]], [2, 2]);
    assert_eq!(shogi["outcomes"], json!({"ADJUDICATION": 1, "CHECKMATE": 1}));
    assert_eq!([&even["results"]["wins"], &even["results"]["scores"]], [&json!([1.0, 0.0]); 2]);
    assert_eq!(even["openings"]["2g2f 8c8d"]["no_winner"], 1);
    assert_eq!(shogi["ratings"], json!({}));
}

#[test]
fn an_export_checkpoint_of_format_1_keeps_its_parts_and_its_half_written_fork() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let (covered, stale) = ("out/events/p0-000000.parquet", "out/events/p0-000001.parquet");
    for file in ["out/.layout-parquet-1-", covered, stale] {
        sandbox.write(file, "");
    }
    resume(&sandbox, "export", "out/p0-checkpoint.json", &["--out=out"], 0);
    assert!(sandbox.path(covered).exists() && !sandbox.path(stale).exists());
    let saved = fs::read(sandbox.path("out/p0-checkpoint.json")).unwrap();
    let state = &serde_json::from_slice::<Value>(&saved).unwrap()["state"];
    assert_eq!(state["copying"], json!({"9942f3bb-f525-8c7f-9818-432a77ebbfbe": 50}));
}
