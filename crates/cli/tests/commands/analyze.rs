//! `teban analyze` and `teban mate`.

use serde_json::json;

use crate::sandbox::*;

const MATE_IN_ONE: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
const LONG_MATE: &str =
    "k3r+P1+P1/4sP1LP/b3lg1n1/1g5Nl/P2N2bPp/3Ppp3/nP+rG2G2/3p+s+p3/K3P1P+s1 w SPl2p 274";
/// Black's third move gives a bishop away.
const BLUNDER: &str = "position startpos moves 7g7f 3c3d 8h3c+ 2b3c\n";

#[test]
fn mate_tells_a_mate_from_no_mate_and_from_a_spent_budget() {
    let sandbox = Sandbox::new();
    let answer = |arguments: &[&str]| {
        let json = sandbox.json(0, &[&["mate"], arguments].concat());
        json!([json["result"], json["plies"], json["line"]])
    };
    assert_eq!(answer(&[MATE_IN_ONE]), json!(["mate", 1, ["G*5b"]]));
    assert_eq!(answer(&["4k4/9/9/9/9/9/9/9/4K4 b - 1"]), json!(["no_mate", null, []]));
    let open = "9/9/9/9/4k4/9/9/9/K8 b 2R2B4G4S 1";
    assert_eq!(answer(&[open, "--nodes", "1"]), json!(["budget_spent", null, []]));
    assert_eq!(sandbox.refusal(&["mate", "9/9 b"]), "INVALID_POSITION");
    assert_eq!(sandbox.refusal(&["mate", " "]), "INVALID_POSITION");
}

#[test]
fn a_mate_is_shown_at_the_composers_length_and_says_if_it_is_not_proved_shortest() {
    let (sandbox, futile) = (Sandbox::new(), "8k/6+Ppp/9/9/9/9/9/9/5R3 b l 1");
    let json = sandbox.json(0, &["mate", futile]);
    let lengths = json!([json["plies"], json["composer_plies"], json["proved_shortest"]]);
    assert_eq!(lengths, json!([3, 1, true]));
    let (text, _) = sandbox.text(0, &["mate", futile]);
    assert!(text.starts_with("mate in 1 ply (3 with futile interpositions): 4i4a"), "{text}");
    let (text, _) = sandbox.text(0, &["mate", LONG_MATE, "--nodes=20000"]);
    assert!(text.starts_with("mate in ") && text.contains("not proved shortest"), "{text}");
}

#[test]
fn an_analysis_names_a_mate_and_shows_its_whole_line() {
    let (sandbox, flags) = (Sandbox::new(), ["--nodes=100000", "--lines=1"]);
    let mate_in_11 =
        "pn+N5s/1sn2+B2p/l1p1r4/1pPkS3b/1g1ppPSp1/1G1PP1P1P/+pG3GN1L/L4Kp1L/5R3 b 3p 167";
    let arguments = [&["analyze", "shogi", "--position", mate_in_11], &flags[..]].concat();
    let best = &sandbox.json(0, &arguments)["candidates"][0];
    let line: Vec<_> = best["line"].as_array().unwrap().iter().map(string).collect();
    assert_eq!((&best["is_mate"], &best["ends_in"]), (&json!(true), &json!(line.len())));
    let (text, _) = sandbox.text(0, &arguments);
    assert!(text.contains(&format!("(mate in {})", line.len())), "{text}");
    assert!(line.len() >= 11 && text.contains(&line.join(" ")), "{text}");
}

#[test]
fn a_match_that_was_resigned_is_analysed_in_its_last_position() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    sandbox.write("shogi.usi", BLUNDER.replace('\n', " resign"));
    let imported = sandbox.json(0, &["match", "import", "shogi.usi"]);
    let blokus = sandbox.json(0, &["match", "create", "blokus", "--variant=duo", "--bot=1"]);
    let ids = [&imported["matches"][0], &blokus].map(|created| string(&created["match_id"]));
    sandbox.json(0, &["match", "resign", &ids[1]]);
    for id in ids {
        let found = sandbox.json(0, &["analyze", &id, "--nodes=500"]);
        assert_eq!((&found["seat"], found["candidates"].as_array().unwrap().len()), (&json!(0), 3));
    }
}

#[test]
fn a_position_gets_as_many_lines_as_asked_in_the_notation_asked() {
    let arguments = ["analyze", "shogi", "--position", MATE_IN_ONE, "--nodes=5000", "--lines=2"];
    let found = Sandbox::new().json(0, &[&arguments[..], &["--notation=japanese"]].concat());
    let [best, _] = &found["candidates"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!((&best["action"], &best["ends_in"]), (&json!("G*5b"), &json!(1)));
    assert!(string(&best["notation"][0]).contains("５二金"), "{best}");
}

#[test]
fn a_review_marks_the_blunder_and_is_the_same_for_a_file_and_its_match() {
    let sandbox = Sandbox::new();
    sandbox.write("game.usi", BLUNDER);
    let review = sandbox.json(0, &["analyze", "game.usi", "--nodes=80000"]);
    assert_eq!(review["moves"].as_array().unwrap().len(), 4);
    assert_eq!(review["costliest"][0], 3, "{review}");

    let _up = sandbox.up();
    let imported = sandbox.json(0, &["match", "import", "game.usi"]);
    let id = string(&imported["matches"][0]["match_id"]);
    assert_eq!(sandbox.json(0, &["analyze", &id, "--review", "--nodes=80000"]), review);
    assert_eq!(
        sandbox.json(0, &["analyze", &id, "--version=3", "--nodes=2000"]),
        sandbox.json(0, &["analyze", "game.usi", "--after=2", "--nodes=2000"]),
    );
}

#[test]
fn what_cannot_be_analysed_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("game.usi", BLUNDER);
    for (arguments, reason) in [
        (&["chess"][..], "UNKNOWN_GAME"),
        (&["skills"], "NOT_SEARCHABLE"),
        (&["missing.kif"], "IO_ERROR"),
        (&["game.usi", "--after=5"], "INVALID_SUBJECT"),
        (&["game.usi", "--number=2"], "INVALID_SUBJECT"),
        (&["game.usi", "--notation=morse"], "UNKNOWN_NOTATION"),
    ] {
        assert_eq!(sandbox.refusal(&[&["analyze"], arguments].concat()), reason);
    }
    for flag in ["--version=1", "--after=1", "--seconds=0", "--seconds=nan", "--lines=33"] {
        sandbox.text(2, &["analyze", "shogi", flag]);
    }
}

#[test]
fn a_review_too_short_to_look_ahead_blames_no_move() {
    let review = Sandbox::new().json(0, &["analyze", SHOGI_SAMPLE, "--nodes=1"]);
    assert_eq!(review["costliest"], json!([]), "{review}");
}

#[test]
fn a_review_whose_time_has_gone_still_finds_the_blunder() {
    let sandbox = Sandbox::new();
    sandbox.write("game.usi", BLUNDER);
    assert_eq!(sandbox.json(0, &["analyze", "game.usi", "--seconds=0.001"])["costliest"][0], 3);
}
