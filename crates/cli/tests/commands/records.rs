use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{SHOGI_SAMPLE, SHORT_GAME, Sandbox, string};

const TWO_GAMES: &str = "position startpos moves 7g7f\nposition startpos moves 2g2f 8c8d\n";

fn actions(sandbox: &Sandbox, file: &str) -> Value {
    let checked = sandbox.json(0, &["record", "check", file]);
    checked["games"].as_array().unwrap().iter().map(|game| game["actions"].clone()).collect()
}

#[test]
fn a_record_is_the_same_game_in_the_format_of_each_extension() {
    let sandbox = Sandbox::new();
    for format in ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "usi"] {
        let out = format!("game.{}", format.to_uppercase());
        let converted = sandbox.json(0, &["record", "convert", SHOGI_SAMPLE, "--out", &out]);
        assert_eq!(converted["games"][0]["format"], format);
        assert_eq!(actions(&sandbox, &out), actions(&sandbox, SHOGI_SAMPLE));
    }
    let unknown = ["record", "convert", SHOGI_SAMPLE, "--out", "game.pdf"];
    assert_eq!(sandbox.refusal(&unknown), "UNKNOWN_FORMAT");
    assert!(!sandbox.path("game.pdf").exists());
}

#[test]
fn standard_output_has_the_record_alone_and_json_has_it_as_text() {
    let sandbox = Sandbox::new();
    let (record, warnings) = sandbox.text(0, &["record", "convert", SHOGI_SAMPLE, "--to", "usi"]);
    assert!(record.starts_with("position startpos moves 7g7f 3c3d"), "{record}");
    assert!(warnings.contains("variation"), "{warnings}");
    let converted = sandbox.json(0, &["record", "convert", SHOGI_SAMPLE, "--format", "kif"]);
    assert!(string(&converted["games"][0]["content"]).contains("７六歩(77)"), "{converted}");
}

#[test]
fn several_games_go_to_numbered_files_or_to_one_that_holds_them() {
    let sandbox = Sandbox::new();
    sandbox.write("two.usi", TWO_GAMES);
    sandbox.json(0, &["record", "convert", "two.usi", "--out", "a.b.kif"]);
    assert_eq!(actions(&sandbox, "a.b-1.kif"), json!([["7g7f"]]));
    assert_eq!(actions(&sandbox, "a.b-2.kif"), json!([["2g2f", "8c8d"]]));
    for format in ["kifu", "csa", "jkf", "usi"] {
        sandbox.write("both", sandbox.text(0, &["record", "convert", "two.usi", "--to", format]).0);
        assert_eq!(actions(&sandbox, "both"), actions(&sandbox, "two.usi"));
    }
}

#[test]
fn the_input_is_never_overwritten_under_any_name() {
    let sandbox = Sandbox::new();
    sandbox.write("game-2.usi", TWO_GAMES);
    fs::hard_link(sandbox.path("game-2.usi"), sandbox.path("link-1.csa")).unwrap();
    for out in ["./game.usi", "link.csa"] {
        let refusal = sandbox.refusal(&["record", "convert", "game-2.usi", "--out", out]);
        assert_eq!(refusal, "WOULD_OVERWRITE_INPUT");
    }
    assert_eq!(fs::read_to_string(sandbox.path("game-2.usi")).unwrap(), TWO_GAMES);
    assert!(!sandbox.path("game-1.usi").exists());
}

#[test]
fn only_an_unrelated_file_in_a_folder_is_skipped() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    sandbox.write("games/README.md", "Games of the club.");
    assert_eq!(sandbox.refusal(&["record", "check", "games"]), "NO_FILES");
    sandbox.write("games/game.txt", SHORT_GAME);
    sandbox.write("broken/game.KIF", "Not a game.");
    for command in [&["record", "check"][..], &["match", "import"]] {
        assert_eq!(sandbox.json(0, &[command, &["games"]].concat())["skipped"], 1);
        for path in ["games/README.md", "broken"] {
            assert_eq!(sandbox.refusal(&[command, &[path]].concat()), "UNKNOWN_FORMAT");
        }
    }
}

#[test]
fn a_file_too_large_for_one_call_is_stored_whole_and_once() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    // The kings walk rounds of 14 and 16 steps, so a position comes back only after 224 moves.
    let round = |files: u8, ranks: [char; 2]| -> Vec<String> {
        let there = (1..=files).map(|file| format!("{file}{}", ranks[0]));
        there.chain((1..=files).rev().map(|file| format!("{file}{}", ranks[1]))).collect()
    };
    let rounds = [round(7, ['i', 'h']), round(8, ['a', 'b'])];
    let step = |ply: usize| {
        let round = &rounds[ply % 2];
        format!("{}{}", round[ply / 2 % round.len()], round[(ply / 2 + 1) % round.len()])
    };
    let game = |plies| {
        let moves: Vec<_> = (0..plies).map(step).collect();
        format!("position sfen 8k/9/9/9/9/9/9/9/8K b - 1 moves {}\n", moves.join(" "))
    };
    sandbox.write("many.usi", (500..592).chain([500]).map(game).collect::<String>());
    sandbox.write("last.usi", game(591));

    let import = |file| sandbox.json(0, &["match", "import", file])["matches"].take();
    let (first, again) = (import("many.usi"), import("many.usi"));
    let (first, again) = (first.as_array().unwrap(), again.as_array().unwrap());
    assert_eq!(first.iter().map(|row| string(&row["match_id"])).collect::<HashSet<_>>().len(), 93);
    assert!(first.iter().map(|row| &row["match_id"]).eq(again.iter().map(|row| &row["match_id"])));
    assert!(again.iter().all(|row| row["already_imported"] == true));
    assert_eq!(import("last.usi")[0]["match_id"], first[91]["match_id"]);
}
