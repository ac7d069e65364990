//! Erasure, a player's export, and expiry.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::sandbox::{Sandbox, string, words};

/// Ann beats Bo in a rated match.
fn play(sandbox: &Sandbox) -> String {
    let id =
        string(&sandbox.json(0, &words("match create shogi --player ann --player bo"))["match_id"]);
    sandbox.json(0, &words(&format!("match resign {id} --as bo")));
    id
}

/// What a command prints on a terminal, where someone types an answer.
fn on_a_terminal(sandbox: &Sandbox, line: &str, answer: &str) -> String {
    let teban = sandbox.command(&[]);
    let mut script = Command::new("script");
    let line = format!("'{}' {line}", teban.get_program().display());
    script
        .args(["--quiet", "--command", &line, "/dev/null"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    for (name, value) in teban.get_envs() {
        match value {
            Some(value) => script.env(name, value),
            None => script.env_remove(name),
        };
    }
    let child = script.spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{answer}").unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn a_receipt_erases_a_player_again_from_a_restored_log() {
    let [first, restored] = [Sandbox::new(), Sandbox::new()];
    let _up = [first.up(), restored.up()];
    let (_, id) = (play(&first), play(&restored));
    let exported = first.text(0, &words("player export ann")).0;
    let key = |line| {
        serde_json::from_str::<Value>(line).unwrap().as_object().unwrap().keys().cloned().collect()
    };
    assert_eq!(Vec::<String>::from_iter(exported.lines().map(key)), ["player", "rating", "match"]);
    assert_eq!(first.refusal(&words("player erase ann --as bo")), "SCOPE_REQUIRED");
    assert!(on_a_terminal(&first, "player erase ann", "").contains("CANCELLED"));

    let receipt = first.text(0, &words("player erase ann")).0;
    assert_eq!(first.text(0, &words("player export ann")).0.lines().count(), 1);
    for (content, problem) in [("", "no receipt"), ("ann", "line 1"), ("{}", "has no player_id")] {
        restored.write(
            "receipts",
            if content == "{}" { receipt.clone() + content } else { content.to_owned() },
        );
        assert!(restored.text(1, &words("player erase --receipts receipts")).1.contains(problem));
    }
    assert_eq!(restored.json(0, &["match", "show", &id])["seats"][0]["player_id"], "ann");
    let (again, warning) = first.text(0, &words("player erase ann"));
    assert!(warning.contains("no match names this id"), "{warning}");
    restored.write("receipts", format!("\u{feff}{}\r\n\r\n{again}", receipt.trim()));
    restored.text(0, &words("player erase --receipts receipts"));
    let pseudonym = &serde_json::from_str::<Value>(&receipt).unwrap()["pseudonym"];
    assert_eq!(&restored.json(0, &["match", "show", &id])["seats"][0]["player_id"], pseudonym);

    let later = play(&restored);
    restored.text(0, &words("player erase --receipts receipts"));
    assert_eq!(restored.json(0, &["match", "show", &later])["seats"][0]["player_id"], "ann");
}

#[test]
fn expiry_has_a_dry_run_and_asks_only_on_a_terminal() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let expire =
        |flags: &str| sandbox.json(0, &words(&format!("match expire --finished-before {flags}")));
    let id = play(&sandbox);
    while expire("0s --dry-run")["events"] != 3 {}
    assert_eq!(
        ["2y", "0s --guests", "0s --label a=b"].map(|flags| expire(flags)["matches"].clone()),
        [0; 3]
    );
    assert_eq!(
        sandbox.refusal(&words("match expire --finished-before 0s --game shoggi")),
        "UNKNOWN_GAME"
    );
    let declined = on_a_terminal(&sandbox, "match expire --finished-before 0s", "n");
    assert!(
        declined.contains("Remove 1 match with 3 events") && declined.contains("CANCELLED"),
        "{declined}"
    );
    assert!(
        on_a_terminal(&sandbox, "match expire --finished-before 0s", "y")
            .contains("Removed 1 match")
    );
    assert_eq!(sandbox.refusal(&["match", "show", &id]), "MATCH_REMOVED");

    let id = play(&sandbox);
    while expire("0s")["matches"] == 0 {}
    assert_eq!(sandbox.refusal(&["match", "show", &id]), "MATCH_REMOVED");
}
