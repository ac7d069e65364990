//! CSA, JKF and USI records.

use serde_json::{Value, json};
use teban_game::{Export, Game, Record, RecordError, Seat, Step};
use teban_shogi::Shogi;

fn try_read(text: &str) -> Result<Vec<Record>, RecordError> {
    Ok(Shogi.read_records(text.as_bytes()).expect("a shogi record")?.records)
}

fn read(text: &str) -> Record {
    let [record] = try_read(text).unwrap().try_into().unwrap();
    record
}

fn moves(record: &Record) -> String {
    let texts = record.line.steps.iter().map(|step| match step {
        Step::Action { text, .. } => text.as_str(),
        other => panic!("{other:?} is no move"),
    });
    texts.collect::<Vec<_>>().join(" ")
}

fn winners(record: &Record) -> Vec<Seat> {
    record.stated_outcome.clone().unwrap().winners
}

fn convert(text: &str, format: &str) -> (String, Vec<String>) {
    let mut export = Export::default();
    (export.format, export.source) = (format.to_owned(), Some(read(text).source));
    let written = Shogi.write_record(&export).unwrap();
    (String::from_utf8(written.content).unwrap(), written.warnings)
}

#[track_caller]
fn assert_refused(text: &str, line: u32, reason: &str, words: &str) {
    let error = try_read(text).unwrap_err();
    assert_eq!((error.line, &*error.violation.reason), (Some(line), reason), "{error}");
    assert!(error.violation.message.contains(words), "{error}");
}

fn step(from: [u8; 2], to: [u8; 2], piece: &str) -> Value {
    let place = |[x, y]: [u8; 2]| json!({ "x": x, "y": y });
    json!({ "move": { "from": place(from), "to": place(to), "piece": piece } })
}

fn jkf(entries: &[&Value]) -> String {
    let entries: String = entries.iter().map(|entry| format!(",\n{entry}")).collect();
    format!(r#"{{"header":{{}},"moves":[{{}}{entries}]}}"#)
}

/// Both rooks shuffle, and each move but the first of a line has a fork.
fn nested_forks(depth: usize) -> String {
    let shuffle = [([2, 8], [3, 8]), ([8, 2], [7, 2]), ([3, 8], [2, 8]), ([7, 2], [8, 2])];
    let rook = |ply: usize| step(shuffle[ply % 4].0, shuffle[ply % 4].1, "HI")["move"].to_string();
    let fork = |ply| format!(r#"{{"move":{}}},{{"move":{},"forks":[["#, rook(ply), rook(ply + 1));
    let (opening, closing) = ((0..depth).map(fork).collect::<String>(), "]]}".repeat(depth));
    format!(r#"{{"moves":[{{}},{opening}{{"move":{}}}{closing}]}}"#, rook(depth))
}

#[test]
fn a_file_may_hold_several_games() {
    let game = jkf(&[&step([7, 7], [7, 6], "FU")]);
    for text in [
        "PI\n+\n+7776FU\n/\nV2.2\nPI\n+\n+7776FU\n/\n",
        "position startpos moves 7g7f\n\n# second\nstartpos moves 7g7f",
        &format!("[{game},{game}]"),
        &format!("{game}\n{game}\n"),
    ] {
        let games = try_read(text).unwrap();
        assert_eq!(games.iter().map(moves).collect::<Vec<_>>(), ["7g7f"; 2], "{text}");
        assert_eq!(read(&games[1].source).line, games[1].line);
    }
}

#[test]
fn a_game_reads_the_same_however_it_was_typed() {
    let even = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b -";
    for text in [
        "My game\r\n\r\nPI\r\n+\r\n +7776fu , T3\r\n-3334FU",
        "PI,+7776FU,-3334FU",
        "My game\nPosition  Startpos Moves 7G7F 3C3D",
        "7g7f 3c3d",
        &format!("sfen {even} 1 moves 7g7f 3c3d"),
        &format!("{even} moves 7g7f 3c3d"),
    ] {
        assert_eq!(read(text).line, read("position startpos moves 7g7f 3c3d").line, "{text}");
    }
}

#[test]
fn a_piece_list_gives_the_rest_to_one_hand_in_every_format() {
    let problem = "P-51OU\nP+53FU00KI\nP-00AL\n+\n+0052KI\n%TSUMI\n";
    let usi = "position sfen 4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1 moves G*5b\n";
    for format in ["csa", "jkf", "usi"] {
        assert_eq!(convert(&convert(problem, format).0, "usi").0, usi);
    }
}

#[test]
fn a_damaged_csa_position_is_refused() {
    assert_refused("PI82KA\n-\n", 1, "MALFORMED_RECORD", "not there");
    assert_refused("P1 *  *  *  * -OU *  *  *  * \n+\n", 2, "MALFORMED_RECORD", "row P2");
    assert_refused("P-51OU51KI\n+\n", 1, "MALFORMED_RECORD", "one square");
    assert_refused("V2.2\n+7776FU\n", 2, "MALFORMED_RECORD", "no start position");
    assert_refused("PI\n+\n+7776FU\nPI\n+\n", 4, "MALFORMED_RECORD", "new game");
}

#[test]
fn a_piece_or_side_that_contradicts_the_board_is_refused() {
    assert_refused("PI\n+\n+7776KY\n", 3, "MALFORMED_RECORD", "move 1, +7776KY: the piece on 7g");
    assert_refused("PI\n+\n-7776FU\n-3334FU\n", 3, "INVALID_PIECE_COLOR", "move 1, -7776FU");
    assert_refused(&jkf(&[&step([7, 7], [7, 6], "KY")]), 2, "MALFORMED_RECORD", "not a lance");
    let mut white = step([7, 7], [7, 6], "FU");
    white["move"]["color"] = 1.into();
    assert_refused(
        &jkf(&[&white, &step([3, 3], [3, 4], "FU")]),
        2,
        "INVALID_PIECE_COLOR",
        "move 1",
    );
}

#[test]
fn a_jkf_handicap_may_stand_in_the_header_but_must_agree_with_the_preset() {
    let named = r#"{"header":{"手合割":"香落ち"},"moves":[{}]"#;
    assert_eq!(read(&format!("{named}}}")).line, read("PI11KY\n-").line);
    let both = format!(r#"{named},"initial":{{"preset":"HIRATE"}}}}"#);
    assert_refused(&both, 1, "MALFORMED_RECORD", "contradicts");
}

#[test]
fn a_broken_line_is_named() {
    assert_refused("PI\n+\n+7776FU\n-33\n", 4, "MALFORMED_RECORD", "move 2, -33");
    assert_refused("startpos\nstartpos moves 7g7f 3c3x", 2, "MALFORMED_RECORD", "move 2, 3c3x");
    assert_refused("startpos moves 7g7e 3c3d", 1, "ILLEGAL_ATTACK", "move 1, 7g7e");
    assert_refused("{\"moves\":[{},\n{\"move\":", 2, "MALFORMED_RECORD", "EOF");
    assert_refused(&jkf(&[&json!({ "mvoe": {} })]), 1, "MALFORMED_RECORD", "neither");
}

#[test]
fn a_five_by_five_board_is_refused_by_name() {
    let data = json!({ "color": 0, "board": vec![vec![json!({}); 5]; 5], "hands": [{}, {}] });
    for text in [
        "P1-HI-KA-GI-KI-OU\nP2 *  *  *  * -FU\n",
        "position sfen rbsgk/4p/5/P4/KGSBR b - 1",
        r#"{"header":{"手合割":"5五将棋"},"moves":[{}]}"#,
        &json!({ "initial": { "preset": "OTHER", "data": data }, "moves": [{}] }).to_string(),
    ] {
        assert_refused(text, 1, "UNSUPPORTED_VARIANT", "5五将棋");
    }
}

#[test]
fn the_side_whose_illegal_move_is_left_out_loses() {
    let black_wins = winners(&read("PI\n+\n+7776FU\n%TORYO"));
    for foul in ["+7776FU\n-3335FU", "+7776FU\n-3334FU\n-8384FU"] {
        let record = read(&format!("PI\n+\n{foul}\n%ILLEGAL_MOVE\n"));
        assert_eq!((winners(&record), record.warnings.len()), (black_wins.clone(), 1));
    }
}

#[test]
fn csa_comes_back_whole_through_jkf() {
    let endings = "TORYO TSUMI TIME_UP ILLEGAL_MOVE +ILLEGAL_ACTION KACHI SENNICHITE JISHOGI \
        HIKIWAKE MAX_MOVES CHUDAN FUZUMI ERROR";
    for ending in endings.split(' ') {
        let csa = format!(
            "'CSA encoding=UTF-8\nV3.0\nN+Doe, J.\nN-羽生\n$EVENT:a,b\n$TIME:600+0+10\n\
             $NOTE:one\\ntwo\\\\n\n$表題：x:題\nPI\n+\n'*before\n+7776FU\nT75\n'** 30,+x\n%{ending}\nT2\n"
        );
        let (jkf, warnings) = convert(&csa, "jkf");
        assert!(jkf.contains(r#""棋戦":"a,b""#) && warnings.is_empty(), "{jkf} {warnings:?}");
        assert_eq!(convert(&jkf, "csa"), (csa, vec![]));
    }
}

#[test]
fn names_and_comments_cannot_become_csa_statements() {
    let header = json!({ "先手": "a\n/\nPI", "x\n+": "y" });
    let jkf = json!({ "header": header, "moves": [{ "comments": ["b\r+7776FU,%TORYO"] }] });
    let (csa, warnings) = convert(&jkf.to_string(), "csa");
    let record = read(&csa);
    assert_eq!((moves(&record), &*record.player_names[0]), (String::new(), "a / PI"));
    assert_eq!(warnings, ["CSA cannot hold a line break in a name or header; it becomes a space."]);
}

#[test]
fn each_kind_of_loss_gets_a_warning() {
    let csa = "N+a\nPI\n+\n+7776FU,T1.5,'*good\n%CHUDAN\n";
    for (text, format, losses) in [
        (csa, "usi", &["names", "comments", "times", "ending"][..]),
        (csa, "jkf", &["fractions"]),
        (csa, "csa", &[]),
        (&nested_forks(1), "csa", &["variations"]),
        ("sfen 4k4/9/9/9/9/9/9/9/4K4 b - 9", "jkf", &["move number"]),
    ] {
        let warnings = convert(text, format).1;
        assert_eq!(warnings.len(), losses.len(), "{warnings:?}");
        assert!(warnings.iter().zip(losses).all(|(got, loss)| got.contains(loss)), "{warnings:?}");
    }
}

#[test]
fn same_alone_means_the_previous_destination() {
    let retake = json!({ "move": { "from": { "x": 3, "y": 1 }, "same": true, "piece": "GI" } });
    let opening =
        [step([7, 7], [7, 6], "FU"), step([3, 3], [3, 4], "FU"), step([8, 8], [2, 2], "KA")];
    let record = read(&jkf(&[&opening[0], &opening[1], &opening[2], &retake]));
    assert_eq!(moves(&record), "7g7f 3c3d 8h2b 3a2b");
}

#[test]
fn forks_nest_up_to_the_limit_and_no_further() {
    let written = convert(&nested_forks(200), "jkf").0;
    assert_eq!(written.matches("forks").count(), 200);
    assert_eq!(convert(&written, "jkf").0, written);
    for depth in [201, 10_000] {
        assert_refused(&nested_forks(depth), 1, "RECORD_TOO_LARGE", "200");
    }
}

#[test]
fn other_text_is_no_record() {
    for text in [r#"{"name":"x","moves":["7g7f"]}"#, "Notes\n+ one\n- two\n", "a/b/c/d/e/f", "[1]"]
    {
        assert!(Shogi.read_records(text.as_bytes()).is_none(), "{text}");
    }
}
