//! The commands, with a game that has chance and secrets.

use serde_json::json;

use crate::sandbox::{Sandbox, string};

#[test]
fn judge_takes_draws_as_arguments_or_from_its_seed() {
    let sandbox = Sandbox::new();
    let judge = |status, arguments: &[&str]| {
        sandbox.json(status, &[&["judge", "liars_dice", "--option", "dice=1"], arguments].concat())
    };
    let given = judge(0, &["Chance: 0, 3", "1x4", "liar"]);
    assert_eq!((&given["chance"], &given["outcome"]["winners"]), (&json!([[0, 3]]), &json!([0])));
    assert_eq!(judge(0, &["--seat", "1", "chance:0,3"])["position"], "?/4 0 -");
    let drawn = |seed| judge(0, &["--seed", seed])["chance"].clone();
    assert!(drawn("1") == drawn("1") && drawn("1") != drawn("2"));
    for wrong in [&["chance:0,6"][..], &["chance:0"], &["chance:a"], &["1x1", "chance:0,0"]] {
        assert_eq!(judge(1, wrong)["violation"]["reason"], "INVALID_CHANCE", "{wrong:?}");
    }
}

#[test]
fn a_player_sees_one_cup_and_anyone_can_check_the_match_once_it_is_over() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let mut game = sandbox.spawn(&["play", "liars_dice", "--player", "local", "--player", "bob"]);
    let hash = game.read_until("seed hash: ");
    let hash = hash.split_once("seed hash: ").unwrap().1.trim();
    assert!(!game.read_until("; to red: ").contains("to blue"));
    game.read_until("blue    ? ? ? ? ?");
    game.type_in("1x1");
    game.read_until("red: 1x1");

    let id = &string(&sandbox.json(0, &["match", "list"])["matches"][0]["match_id"]);
    let verify = ["match", "verify", id, "--as", "eve"];
    assert_eq!(sandbox.refusal(&verify), "SECRET");
    sandbox.json(0, &["match", "act", id, "liar", "--as", "bob"]);
    sandbox.json(0, &["match", "resign", id, "--as", "bob"]);
    let verified = sandbox.json(0, &[&verify[..], &["--seed-hash", hash]].concat());
    assert_eq!(verified, json!({"events": 7, "draws": 2, "judged": true, "seed_hash": hash}));
    assert_eq!(sandbox.refusal(&[&verify[..], &["--seed-hash", "other"]].concat()), "MISMATCHES");

    sandbox.json(0, &["replay", "export", "--out", "out", "--format", "jsonl"]);
    let rows = std::fs::read_to_string(sandbox.path("out/events/p0-000000.jsonl")).unwrap();
    let roll: serde_json::Value = rows.lines().nth(1).unwrap().parse().unwrap();
    assert_eq!(
        (&roll["kind"], &roll["public_text"]),
        (&json!("chance_drawn"), &json!("the dice are rolled"))
    );
    assert!(
        ["chance", "notes", "position_digest"].iter().all(|column| roll[column].is_null()),
        "{roll}"
    );
}
