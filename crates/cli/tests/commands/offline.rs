use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{ILLEGAL_GAME, SAMPLE, SHORT_GAME, Sandbox, string};

#[test]
fn judge_gives_the_position_and_what_may_follow() {
    let sandbox = Sandbox::new();
    let judged = sandbox.json(0, &["judge", "blokus", "--variant", "duo", "e10"]);
    assert_eq!((&judged["scores"], &judged["outcome"]), (&json!([1, 0]), &json!(null)));
    assert!(judged["legal"].as_array().unwrap().contains(&json!("j5")));

    let position = string(&judged["position"]);
    let resumed =
        sandbox.json(0, &["judge", "blokus", "--variant", "duo", "--position", &position]);
    assert_eq!(resumed["legal"], judged["legal"]);
}

#[test]
fn judge_names_a_refused_action_by_its_index_beside_the_position_before_it() {
    let sandbox = Sandbox::new();
    let before = sandbox.json(0, &["judge", "blokus", "a20"]);
    for action in ["a20", "nonsense", "{\"cells\":", "{}", ""] {
        let refused = sandbox.json(1, &["judge", "blokus", "a20", action]);
        assert_eq!(refused["violation"]["index"], 1, "{action}");
        assert_eq!(string(&refused["violation"]["reason"]), refused["error"]["reason"]);
        assert_eq!(refused["position"], before["position"]);
    }
}

#[test]
fn a_bad_setup_is_refused_with_its_reason() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.refusal(&["judge", "go"]), "UNKNOWN_GAME");
    assert_eq!(sandbox.refusal(&["judge", "blokus", "--variant", "x"]), "UNKNOWN_VARIANT");
    assert_eq!(sandbox.refusal(&["perft", "blokus", "1", "--option", "x=y"]), "INVALID_OPTION");
    assert_eq!(sandbox.refusal(&["judge", "blokus", "--position", "x"]), "INVALID_POSITION");
}

#[test]
fn wrong_usage_ends_with_status_two_and_help_with_zero() {
    let sandbox = Sandbox::new();
    let wrong: [&[&str]; 4] = [
        &["perft", "blokus"],
        &["judge", "blokus", "--option", "x"],
        &["token", "a", "--scope", "x"],
        &["playouts"],
    ];
    for arguments in wrong {
        assert_eq!(sandbox.json(2, arguments)["error"]["reason"], "WRONG_USAGE");
    }
    assert!(sandbox.text(0, &["--help"]).0.contains("demo"));
}

#[test]
fn perft_counts_sequences_and_divide_adds_up() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json(0, &["perft", "blokus", "0"])["nodes"], 1);
    let counted = sandbox.json(0, &["perft", "blokus", "2", "--divide"]);
    assert_eq!(counted["nodes"], 58 * 58);
    assert!(counted["seconds"].is_number());
    let rows = counted["divide"].as_array().unwrap();
    assert!(rows.len() == 58 && rows.iter().all(|row| row["nodes"] == 58));
}

#[test]
fn the_actions_of_a_checked_record_lead_to_its_final_position() {
    let sandbox = Sandbox::new();
    let game = &sandbox.json(0, &["record", "check", SAMPLE])["games"][0];
    let start = string(&game["start_position"]);
    let mut arguments = vec!["judge", "blokus", "--position", &start];
    arguments
        .extend(game["actions"].as_array().unwrap().iter().map(|action| action.as_str().unwrap()));
    let judged = sandbox.json(0, &arguments);
    assert_eq!(judged["position"], game["final_position"]);
    assert_eq!(
        judged["outcome"]["winners"].as_array().unwrap(),
        game["outcome"]["winners"].as_array().unwrap()
    );
}

#[test]
fn a_bad_file_is_reported_with_its_line_and_stops_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("games/a.blksgf", ILLEGAL_GAME);
    sandbox.write("games/b.blksgf", vec![b' '; 4_000_001]);
    sandbox.write("games/deeper/c.blksgf", SHORT_GAME);
    sandbox.write("games/.hidden", "not a record");
    std::os::unix::fs::symlink("..", sandbox.path("games/deeper/loop")).unwrap();

    let checked = sandbox.json(1, &["record", "check", "games", "missing"]);
    assert_eq!(checked["games"].as_array().unwrap().len(), 1);
    assert_eq!(checked["games"][0]["players"], json!(["Ann", "Bo"]));
    assert_eq!(checked["error"]["message"], "3 of 4 files failed");
    assert_eq!(checked["failures"][1]["reason"], "RECORD_TOO_LARGE");
    assert_eq!(checked["failures"][2]["reason"], "IO_ERROR");
    let (_, errors) = sandbox.text(1, &["record", "check", "games"]);
    assert!(errors.starts_with("games/a.blksgf:3: "), "{errors}");
}

#[test]
fn an_unrelated_file_is_skipped_however_large() {
    let sandbox = Sandbox::new();
    sandbox.write("games/a.blksgf", SHORT_GAME);
    sandbox.write("games/all.zip", vec![0; 4_000_001]);
    assert_eq!(sandbox.json(0, &["record", "check", "games"])["skipped"], 1);
    assert_eq!(sandbox.refusal(&["record", "check", "games/all.zip"]), "RECORD_TOO_LARGE");
}

#[test]
fn actions_that_start_with_a_hyphen_follow_two_hyphens() {
    for command in
        [&["judge", "shogi"][..], &["perft", "shogi", "1"], &["analyze", "shogi", "--nodes=1"]]
    {
        Sandbox::new().text(0, &[command, &["--", "+7776FU", "-3334FU"]].concat());
    }
}

#[test]
fn an_endless_file_and_an_empty_folder_are_refused() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.refusal(&["record", "check", "/dev/zero"]), "RECORD_TOO_LARGE");
    assert_eq!(sandbox.refusal(&["record", "check", "tmp"]), "NO_FILES");
}

#[test]
fn users_text_cannot_drive_the_terminal() {
    let sandbox = Sandbox::new();
    let name = "a\u{1b}]0;title\u{7}\u{9b}2J";
    sandbox.write(name, SHORT_GAME);
    let flag = format!("--{name}");
    let runs: [(i32, &[&str]); 4] = [
        (0, &["record", "check", name]),
        (0, &["record", "check", name, "--json"]),
        (1, &["judge", name]),
        (2, &["judge", &flag]),
    ];
    for (status, arguments) in runs {
        let output = sandbox.command(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !printed.contains("\u{1b}]") && !printed.contains(['\u{7}', '\u{9b}']),
            "{printed:?}"
        );
    }
}

#[test]
fn a_board_has_colour_only_where_it_is_wanted() {
    let sandbox = Sandbox::new();
    let has_blue = |variables: &[&str]| {
        let mut command = sandbox.command(&["judge", "blokus", "a20"]);
        let output = command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap();
        String::from_utf8(output.stdout).unwrap().contains("\u{1b}[94mB")
    };
    assert!(has_blue(&["CLICOLOR_FORCE"]));
    assert!(!has_blue(&[]) && !has_blue(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let sandbox = Sandbox::new();
    for arguments in [&["judge", "blokus"][..], &["record", "check", SAMPLE, "--json"], &["--help"]]
    {
        let (_, writer) = std::io::pipe().unwrap();
        let output =
            sandbox.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
    }
}
